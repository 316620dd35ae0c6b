// What the page knows of a trace, and the questions that it can ask. Times are nanoseconds; all else counts from 0.

/**
 * @typedef {object} Description
 * @property {string} title
 * @property {number} from
 * @property {number} to
 * @property {string} arguments what names the input in a command
 * @property {{from: number, to: number, fold: string, colour: string, marks: string, arrows: boolean}} start
 * @property {[string, string, string][]} colourings id, label, and what white means
 * @property {[string, string][]} types id and label
 * @property {number[]} taskSteps
 * @property {Record<string, {count: number, rowSteps: number[], names: string[]}>} folds
 */

/**
 * @typedef {object} Question
 * @property {number} from
 * @property {number} to
 * @property {number} firstRow
 * @property {number} rows
 * @property {number} width
 * @property {number} height
 * @property {string} fold
 * @property {string} colour
 * @property {string} marks
 * @property {boolean} arrows
 * @property {string[]} hidden the legend's keys that are not drawn
 */

/** @typedef {{key: string, label: string, colour: string}} Entry */
/** @typedef {{thread: number, begin: number, end: number, label: string}} Bar */

/**
 * Sender, receiver, logical send; physical send, logical receive and physical receive counted from that; bytes, tag.
 * @typedef {[number, number, number, number, number, number, number, number]} Arrow
 */

/**
 * @typedef {object} Frame
 * @property {Question} question
 * @property {HTMLCanvasElement} image the strips, one under the other
 * @property {number} firstRow
 * @property {number} rowsPerStrip
 * @property {number} strips
 * @property {number} stripHeight
 * @property {number} longestBin
 * @property {boolean} tooManyArrows
 * @property {boolean} tooManyMarks
 * @property {number} blankShare
 * @property {(Entry & {share: number})[]} legend
 * @property {[number, number, number, string][]} bars row, begin, end and key of those with room for a name
 * @property {Arrow[]} arrows
 * @property {[number, number][]} marks thread and time
 */

/**
 * A cell is: row, column, messages, bytes.
 * @typedef {{firstTask: number, tasksPerCell: number, side: number, cells: number[][]}} Matrix
 */

/** @typedef {{from: number, to: number, meanUseful: number, mostUseful: number, matrix: Matrix | null}} Figures */

/**
 * A pixel's rows and time. It shows the mix of `grain` on either side or less, in the colour `rgb`.
 * @typedef {Question & {grain: number, rgb: number}} Pixel
 */

/**
 * The longest are sought between `from` and `to`. A step starts at a record that begins at `from` on `thread`.
 * @typedef {{text: string, colour: string, order: string, from: number, to: number, thread: number}} Sought
 */

/** @typedef {{colour: string, bars: Bar[], note?: string} | null} Found null if no label holds the text */

/**
 * @typedef {object} Source
 * @property {Trace} trace
 * @property {(question: Question) => Promise<Frame>} frame
 * @property {(pixel: Pixel) => Promise<Bar[]>} bars
 * @property {(sought: Sought) => Promise<Found>} search
 * @property {(thread: number, time: number) => Promise<string[][]>} events pairs of type and value
 * @property {(question: Question) => Promise<Figures>} selection
 */

/** @param {number[]} steps each number's step from the one before */
export function addUp(steps) {
  let sum = 0;
  return Float64Array.from(steps, (step) => {
    sum += step;
    return sum;
  });
}

export class Trace {
  /** @param {Description} description */
  constructor(description) {
    this.description = description;
    this.taskOf = addUp(description.taskSteps);
    this.typeNames = new Map(description.types);
    /** By fold and thread; -1 for a thread that is not shown. */
    this.rowOf = Object.fromEntries(
      Object.entries(description.folds).map(([fold, rows]) => [fold, addUp(rows.rowSteps)]),
    );
  }

  /** @param {string} fold */
  rowCount(fold) {
    return this.description.folds[fold].count;
  }

  /**
   * @param {string} fold
   * @param {number} row
   */
  rowName(fold, row) {
    return this.description.folds[fold].names[row] ?? `${fold} ${row + 1}`;
  }

  /** @param {number} thread */
  threadName(thread) {
    return this.rowName("thread", this.rowOf.thread[thread]);
  }

  /**
   * @param {Question} question
   * @param {number} thread
   */
  shows(question, thread) {
    const row = this.rowOf[question.fold][thread];
    return row >= question.firstRow && row < question.firstRow + question.rows;
  }

  /**
   * All threads of the tasks that have one on screen.
   * @param {Question} question
   */
  threadsOfTasksShown(question) {
    const tasks = new Set(this.threadsShown(question).map((thread) => this.taskOf[thread]));
    return [...this.taskOf.keys()].filter((thread) => tasks.has(this.taskOf[thread]));
  }

  /** @param {Question} question */
  threadsShown(question) {
    return [...this.taskOf.keys()].filter((thread) => this.shows(question, thread));
  }
}
