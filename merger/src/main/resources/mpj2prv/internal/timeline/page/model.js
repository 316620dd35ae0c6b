// What the page knows of a trace, and the questions that it can ask. Times are nanoseconds; all else counts from 0.

/**
 * @typedef {object} Description
 * @property {string} title
 * @property {number} from
 * @property {number} to
 * @property {boolean} isPart whether the trace has more time than that
 * @property {string} arguments what names the input in a command
 * @property {{from: number, to: number, fold: string, colour: string, marks: string, arrows: boolean, thread: number}} start
 * @property {[string, string, string, string][]} colourings id, label, what white means, and the unit of amounts
 * @property {[string, string][]} configurations id and title
 * @property {LegendRules} legend
 * @property {[string, string, string][]} types id, label, and use: call, site, counter or other
 * @property {number[]} taskSteps
 * @property {Record<string, {count: number, rowSteps: number[], names: string[]}>} folds
 */

/**
 * How the server makes a legend, for a page that must do without it.
 * @typedef {object} LegendRules
 * @property {number} mostLines
 * @property {number} leastBlankShare
 * @property {number} outliers the share of time at either end of a scale that it need not fit
 * @property {Line[]} steps
 * @property {Line} blank
 * @property {Line} others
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
 * @property {string} sort number, useful or waiting
 * @property {string} colour
 * @property {string} marks
 * @property {boolean} arrows
 * @property {boolean} path
 * @property {string[]} hidden the legend's keys that are not drawn
 * @property {number[]} scale while steps of an amount are hidden, the ends of the scale that they are of; else empty
 */

/** @typedef {{key: string, label: string, colour: string, ink: string, share: number}} Line of the legend */
/** @typedef {{thread: number, begin: number, end: number, label: string, isSum?: boolean}} Bar */

/**
 * Thread, begin, length, kind, partner, and when the partner began its call, counted from the end.
 * @typedef {[number, number, number, string, number, number]} Wait
 */

/** @typedef {[number, number, number, number]} Stretch of the critical path: thread, begin, length, and its share of that */

/** @typedef {{thread: number, begin: number, end: number, colour: string, isRecord: boolean, label?: string}} Place thread may be -1 */
/** @typedef {{name: string, line: string, time: number, colour: string, place?: Place, callees: Flame[]}} Flame */
/** @typedef {{file: string, line: number, first: number, lines: string[], note: string}} Excerpt */
/** @typedef {{cells: string[], place?: Place}} Row */

/**
 * @typedef {object} Report
 * @property {{text: string, path: string[], place: Place}[]} findings
 * @property {Flame[]} flames of the useful time and of the delays
 * @property {string} noFinding
 * @property {string[]} notes
 * @property {Row[]} efficiency
 * @property {{title: string, rows: Row[]}[]} tables
 */

/**
 * @typedef {object} Explanation
 * @property {Report} report
 * @property {boolean} hasPath
 * @property {number} firstIteration
 * @property {number[]} iterationSteps
 * @property {Record<string, Record<string, number[]>>} orders the steps of each thread's row, by sort and fold
 */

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
 * @property {number[]} scale the shades at its two ends
 * @property {Line[]} legend
 * @property {Stretch[]} path
 * @property {[number, number, number, string][]} bars row, begin, end and key of those with room for a border
 * @property {Arrow[]} arrows
 * @property {[number, number][]} marks thread and time
 */

/**
 * A cell is: row, column, messages, bytes.
 * @typedef {{firstTask: number, tasksPerCell: number, side: number, cells: number[][]}} Matrix
 */

/** @typedef {{from: number, to: number, tasks: string}} Part tasks are as for -tasks, or empty for all of the page */

/**
 * A pixel's rows and time. It shows the mix of `grain` on either side or less, in the colour `rgb`.
 * @typedef {Question & {grain: number, rgb: number, scale: number[]}} Pixel
 */

/**
 * The longest are sought in the part. A step starts at a record that begins at `from` on `thread`, and the order "at"
 * asks what that thread does then.
 * @typedef {Part & {text: string, colour: string, order: string, thread: number}} Sought
 */

/** @typedef {{colour: string, bars: Bar[], note?: string} | null} Found null if no label holds the text */

/**
 * @typedef {object} Source
 * @property {Trace} trace
 * @property {(question: Question) => Promise<Frame>} frame
 * @property {(pixel: Pixel) => Promise<Bar[]>} bars
 * @property {(sought: Sought) => Promise<Found>} search
 * @property {(thread: number, time: number) => Promise<string[][]>} events pairs of type and value
 * @property {(bar: Bar) => Promise<{arrows: Arrow[], waits: Wait[]}>} links
 * @property {(part: Part) => Promise<Wait[]>} waits the longest
 * @property {(part: Part) => Promise<Matrix | null>} matrix
 * @property {(part: Part) => Promise<Report | string>} report or why there is none
 * @property {(place: string) => Promise<Excerpt[] | string>} source or why there is none
 * @property {(id: string) => Promise<Configured>} configuration
 * @property {Promise<Explanation>} explanation
 */

/**
 * @typedef {object} Table
 * @property {string} statistic
 * @property {string} columnTitle
 * @property {string[]} rows
 * @property {string[]} notes
 * @property {{label: string, columns: string[], cells: number[][]}[]} planes a cell is its row, column and value, and
 *   the thread, begin and end of its longest piece
 */

/**
 * @typedef {object} Configured
 * @property {string} id
 * @property {[string, string, string, string] | null} colouring
 * @property {Table | null} table
 * @property {string} lack why there is nothing to show, or empty
 */

/** @param {number[]} steps each number's step from the one before */
export function addUp(steps) {
  let sum = 0;
  return Float64Array.from(steps, (step) => {
    sum += step;
    return sum;
  });
}

/** @typedef {{fold: string, sort: string}} Layout */

export class Trace {
  /** @param {Description} description */
  constructor(description) {
    this.description = description;
    this.taskOf = addUp(description.taskSteps);
    this.types = new Map(description.types.map(([id, label, use]) => [id, { label, use }]));
    /** @type {Explanation | null} */
    this.explanation = null;
    /** @type {Map<string, {rowOf: Float64Array, threadIn: Int32Array}>} */
    this.layouts = new Map();
  }

  /**
   * Each thread's row, or -1 if it is not shown; and each row's first thread.
   * @param {Layout} layout
   */
  rowsOf({ fold, sort }) {
    const sorted = this.explanation?.orders[sort]?.[fold];
    const key = sorted ? `${fold} ${sort}` : fold;
    let rows = this.layouts.get(key);
    if (!rows) {
      const rowOf = addUp(sorted ?? this.description.folds[fold].rowSteps);
      const threadIn = new Int32Array(this.rowCount(fold));
      for (let thread = rowOf.length - 1; thread >= 0; thread--)
        if (rowOf[thread] >= 0) threadIn[rowOf[thread]] = thread;
      rows = { rowOf, threadIn };
      this.layouts.set(key, rows);
    }
    return rows;
  }

  /** @param {string} fold */
  rowCount(fold) {
    return this.description.folds[fold].count;
  }

  /**
   * The name of a thread, or of its task or node.
   * @param {number} thread
   */
  nameOf(thread, fold = "thread") {
    const row = this.rowsOf({ fold, sort: "number" }).rowOf[thread];
    if (row < 0) return `a thread of task ${this.taskOf[thread] + 1}`;
    return this.description.folds[fold].names[row] ?? `${fold} ${row + 1}`;
  }

  /** @param {string} id */
  hasColouring(id) {
    return this.description.colourings.some(([other]) => other === id);
  }

  /**
   * @param {Layout & {firstRow: number, rows: number}} view
   * @returns {(thread: number) => boolean}
   */
  isShownIn(view) {
    const { rowOf } = this.rowsOf(view);
    return (thread) => rowOf[thread] >= view.firstRow && rowOf[thread] < view.firstRow + view.rows;
  }

  /**
   * The tasks that have a thread on screen, as for -tasks; empty if those are all of the trace.
   * @param {Layout & {firstRow: number, rows: number}} view
   */
  tasksShownIn(view) {
    /** @type {number[][]} */
    const ranges = [];
    for (const thread of [...this.taskOf.keys()].filter(this.isShownIn(view))) {
      const task = this.taskOf[thread] + 1;
      const last = ranges[ranges.length - 1];
      if (last && task <= last[1] + 1) last[1] = task;
      else ranges.push([task, task]);
    }
    if (ranges[0][0] === 1 && ranges[0][1] > this.taskOf[this.taskOf.length - 1]) return "";
    return ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join();
  }

  /**
   * @param {string} tasks as in a Part
   * @returns {(thread: number) => boolean}
   */
  isOfTasks(tasks) {
    const { rowOf } = this.rowsOf({ fold: "thread", sort: "number" });
    const chosen = new Uint8Array(this.taskOf.length + 1).fill(tasks ? 0 : 1);
    for (const [first, last = first] of tasks.split(",").map((range) => range.split("-").map(Number)))
      chosen.fill(1, first, last + 1);
    return (thread) => rowOf[thread] >= 0 && chosen[this.taskOf[thread] + 1] === 1;
  }
}
