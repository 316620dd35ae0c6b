// Answers the page's questions from the data inside a saved page.

import { byId, element } from "./dom.js";
import { Trace } from "./model.js";
import { Pieces, paint } from "./painter.js";
import { pickPieces, searchPieces } from "./saved-picks.js";

/**
 * @typedef {object} Saved
 * @property {import("./model.js").Description} description
 * @property {Record<string, import("./painter.js").SavedBars>} bars
 * @property {import("./model.js").Arrow[] | null} arrows
 * @property {[number, number, string, string][]} events thread, time, type and value
 * @property {{from: number, to: number, times: number[]}[]} useful by slice of time and thread
 * @property {string} report
 * @property {string[]} losses
 */

const MOST_DRAWN = 4000;
const LEAST_MARKED_HEIGHT = 8;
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

  /** @param {import("./model.js").Pixel} pixel */
  async bars(pixel) {
    return pickPieces(this.pieces[pixel.colour], this.trace, pixel);
  }

  /** @param {import("./model.js").Sought} sought */
  async search(sought) {
    return searchPieces(
      this.pieces,
      this.saved.description.colourings.map(([id]) => id),
      sought,
    );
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
    let { from, to } = question;
    if (exact) {
      pieces.each(from, to, (piece, thread, begin, end) => {
        if (entries[entryOf[piece]].key === RUNNING) useful[thread] += end - begin;
      });
    } else {
      const slices = this.saved.useful.filter((slice) => slice.from < to && slice.to > from);
      for (const thread of useful.keys()) useful[thread] = slices.reduce((sum, slice) => sum + slice.times[thread], 0);
      [from, to] = [slices[0].from, slices[slices.length - 1].to];
    }
    const threads = this.trace.threadsOfTasksShown(question);
    return {
      from,
      to,
      meanUseful: threads.reduce((sum, thread) => sum + useful[thread], 0) / threads.length,
      mostUseful: threads.reduce((most, thread) => Math.max(most, useful[thread]), 0),
      matrix: this.matrix(from, to, threads),
    };
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number[]} threads
   */
  matrix(from, to, threads) {
    if (!this.saved.arrows) return null;
    const { trace } = this;
    const chosen = new Set(threads);
    const firstTask = trace.taskOf[threads[0]];
    const tasks = trace.taskOf[threads[threads.length - 1]] - firstTask + 1;
    const tasksPerCell = Math.ceil(tasks / MATRIX_SIDE);
    /** @type {Map<number, number[]>} */
    const cells = new Map();
    for (const [sender, receiver, sent, , , , bytes] of this.saved.arrows) {
      if (sent >= from && sent < to && chosen.has(sender) && chosen.has(receiver)) {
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
