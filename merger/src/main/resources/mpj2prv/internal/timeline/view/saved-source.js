// Answers the page's questions from the data inside a saved page.

import { byId, element } from "./dom.js";
import { Trace } from "./model.js";
import { Pieces, paint } from "./painter.js";

/**
 * @typedef {object} Saved
 * @property {import("./model.js").Description} description
 * @property {Record<string, import("./painter.js").SavedBars>} bars
 * @property {import("./model.js").Arrow[] | null} arrows
 * @property {[number, number, string, string][]} events thread, time, type and value
 * @property {string} report
 * @property {string[]} losses
 */

const MOST_DRAWN = 4000;
const LEAST_MARKED_HEIGHT = 8;
const MOST_PICKED = 64;
const MATRIX_SIDE = 256;
const RUNNING = "1";

class SavedSource {
  /** @param {Saved} saved */
  constructor(saved) {
    this.saved = saved;
    this.trace = new Trace(saved.description);
    this.pieces = Object.fromEntries(Object.entries(saved.bars).map(([id, bars]) => [id, new Pieces(bars)]));
  }

  /** @param {import("./model.js").Question} question */
  async frame(question) {
    const { trace } = this;
    const { from, to, fold } = question;
    const arrows = (this.saved.arrows ?? []).filter(
      ([sender, receiver, sent, , , flight]) =>
        question.arrows &&
        sent + Math.min(0, flight) <= to &&
        sent + Math.max(0, flight) >= from &&
        (trace.shows(question, sender) || trace.shows(question, receiver)) &&
        (fold === "thread" || trace.rowOf[fold][sender] !== trace.rowOf[fold][receiver]),
    );
    /** @type {Map<string, [number, number]>} */
    const marks = new Map();
    for (const [thread, time, type] of this.saved.events) {
      const wanted = question.marks === "all" || question.marks === type;
      if (wanted && time >= from && time <= to && marks.size <= MOST_DRAWN && trace.shows(question, thread)) {
        marks.set(`${thread} ${time}`, [thread, time]);
      }
    }
    const tooManyArrows = arrows.length > MOST_DRAWN;
    const tooManyMarks = marks.size > (question.height / question.rows < LEAST_MARKED_HEIGHT ? 0 : MOST_DRAWN);
    return {
      ...paint(this.pieces[question.colour], trace, question),
      question,
      tooManyArrows,
      tooManyMarks,
      arrows: tooManyArrows ? [] : arrows,
      marks: tooManyMarks ? [] : [...marks.values()],
    };
  }

  /**
   * @param {import("./model.js").Question} question
   * @param {number} row
   * @param {number} time
   */
  async bars({ fold, colour }, row, time) {
    const pieces = this.pieces[colour];
    const { entries, entryOf, lengths, summedThreads } = pieces.saved;
    /** @type {import("./model.js").Bar[]} */
    const bars = [];
    pieces.each(time, time + 1, (piece, thread, _begin, _end, density) => {
      if (this.trace.rowOf[fold][thread] !== row) return;
      const share = summedThreads[piece] ? ` (summed: ${Math.round(100 * density)}% of this stretch)` : "";
      const begin = pieces.begins[piece];
      bars.push({ thread, begin, end: begin + lengths[piece], label: entries[entryOf[piece]].label + share });
    });
    return bars.slice(0, MOST_PICKED);
  }

  /**
   * @param {number} thread
   * @param {number} time
   */
  async events(thread, time) {
    return this.saved.events
      .filter((event) => event[0] === thread && event[1] === time)
      .map((event) => [event[2], event[3]]);
  }

  /** @param {import("./model.js").Question} question */
  async selection(question) {
    const pieces = this.pieces.state;
    const { entries, entryOf, exact } = pieces.saved;
    const useful = new Float64Array(this.trace.taskOf.length);
    pieces.each(question.from, question.to, (piece, thread, begin, end, density) => {
      if (entries[entryOf[piece]].key === RUNNING) useful[thread] += (end - begin) * density;
    });
    const threads = this.trace.threadsShown(question);
    return {
      meanUseful: threads.reduce((sum, thread) => sum + useful[thread], 0) / threads.length,
      mostUseful: threads.reduce((most, thread) => Math.max(most, useful[thread]), 0),
      exact,
      matrix: this.matrix(question, threads),
    };
  }

  /**
   * @param {import("./model.js").Question} question
   * @param {number[]} threads
   */
  matrix(question, threads) {
    if (!this.saved.arrows) return null;
    const { trace } = this;
    const firstTask = trace.taskOf[threads[0]];
    const tasks = trace.taskOf[threads[threads.length - 1]] - firstTask + 1;
    const tasksPerCell = Math.ceil(tasks / MATRIX_SIDE);
    /** @type {Map<number, number[]>} */
    const cells = new Map();
    for (const [sender, receiver, sent, , , , bytes] of this.saved.arrows) {
      if (
        sent >= question.from &&
        sent < question.to &&
        trace.shows(question, sender) &&
        trace.shows(question, receiver)
      ) {
        const [row, column] = [sender, receiver].map((end) =>
          Math.floor((trace.taskOf[end] - firstTask) / tasksPerCell),
        );
        const [, , count, volume] = cells.get(row * MATRIX_SIDE + column) ?? [0, 0, 0, 0];
        cells.set(row * MATRIX_SIDE + column, [row, column, count + 1, volume + bytes]);
      }
    }
    return { firstTask, tasksPerCell, side: Math.ceil(tasks / tasksPerCell), cells: [...cells.values()] };
  }
}

/**
 * Also shows the report, and what the page lacks.
 * @param {string} packed JSON, gzipped, in base 64
 * @returns {Promise<import("./model.js").Source>}
 */
export async function savedSource(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  /** @type {Saved} */
  const saved = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const report = byId("report", HTMLElement);
  report.append(element("pre", "", saved.report));
  report.hidden = false;
  const losses = byId("losses", HTMLElement);
  losses.append(
    ...saved.losses.map((loss) => element("p", "", loss)),
    element("p", "hint", "A page saved with a narrower -from, -to or -tasks keeps more."),
  );
  losses.hidden = saved.losses.length === 0;
  return new SavedSource(saved);
}
