// Answers the page's questions from the data inside a saved page.

import { byId, element, hint } from "./dom.js";
import { Trace } from "./model.js";
import { Pieces, paint } from "./painter.js";

import { MOST_RANKED, pickPieces, searchPieces } from "./saved-picks.js";

/**
 * @typedef {object} Saved
 * @property {import("./model.js").Description} description
 * @property {Record<string, import("./painter.js").SavedBars>} bars
 * @property {import("./model.js").Arrow[] | null} arrows
 * @property {[number, number, string, string][]} events thread, time, type and value
 * @property {import("./model.js").Explanation} explanation
 * @property {import("./model.js").Wait[]} waits by falling length
 * @property {import("./model.js").Stretch[]} path
 * @property {Record<string, import("./model.js").Excerpt[]> | null} sources
 * @property {import("./model.js").Configured[]} configured
 * @property {string[]} losses
 * @property {string} lossOfWaits that of the losses which is about waits, or empty
 */

const MOST_DRAWN = 4000;
const LEAST_MARKED_HEIGHT = 8;
const MATRIX_SIDE = 256;

class SavedSource {
  /** @param {Saved} saved */
  constructor(saved) {
    this.saved = saved;
    this.trace = new Trace(saved.description);
    this.explanation = Promise.resolve(saved.explanation);
    this.pieces = Object.fromEntries(Object.entries(saved.bars).map(([id, bars]) => [id, new Pieces(bars)]));
  }

  /** @param {import("./model.js").Question} question */
  async frame(question) {
    const { trace } = this;
    const { from, to, fold } = question;
    const isShown = trace.isShownIn(question);
    const { rowOf } = trace.rowsOf(question);
    const arrows = (this.saved.arrows ?? []).filter(
      ([sender, receiver, sent, , , flight]) =>
        question.arrows &&
        sent + Math.min(0, flight) <= to &&
        sent + Math.max(0, flight) >= from &&
        (isShown(sender) || isShown(receiver)) &&
        (fold === "thread" || rowOf[sender] !== rowOf[receiver]),
    );
    /** @type {Map<string, [number, number]>} */
    const marks = new Map();
    for (const [thread, time, type] of this.saved.events) {
      const wanted = question.marks === "all" || question.marks === type;
      if (wanted && time >= from && time <= to && marks.size <= MOST_DRAWN && isShown(thread)) {
        marks.set(`${thread} ${time}`, [thread, time]);
      }
    }
    const tooManyArrows = arrows.length > MOST_DRAWN;
    const tooManyMarks = marks.size > (question.height / question.rows < LEAST_MARKED_HEIGHT ? 0 : MOST_DRAWN);
    return {
      ...paint(this.pieces[question.colour], trace, question),
      question,
      path: this.saved.path.filter(([, begin, length]) => question.path && begin < to && begin + length > from),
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
    return searchPieces(this.pieces, this.trace, sought);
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

  /** @param {import("./model.js").Bar} bar */
  async links({ thread, begin, end }) {
    const arrows = (this.saved.arrows ?? []).filter(
      ([sender, receiver, sent, , , flight]) =>
        (sender === thread && sent >= begin && sent < end) ||
        (receiver === thread && sent + flight > begin && sent + flight <= end),
    );
    const waits = this.saved.waits.filter(
      ([waiter, from, length]) => waiter === thread && from < end && from + length > begin,
    );
    return { arrows, waits };
  }

  /** @param {import("./model.js").Part} part */
  async waits({ from, to, tasks }) {
    const isChosen = this.trace.isOfTasks(tasks);
    const waits = this.saved.waits.filter(
      ([thread, begin, length]) => isChosen(thread) && begin < to && begin + length > from,
    );
    if (waits.length === 0 && this.saved.lossOfWaits)
      throw new Error(`This page has none here. ${this.saved.lossOfWaits}`);
    return waits.slice(0, MOST_RANKED);
  }

  /** @param {string} place */
  async source(place) {
    if (!this.saved.sources) return "A saved page holds source only if it was saved with -save-sources.";
    return this.saved.sources[place] ?? `The source of ${place} was not at hand when this page was saved.`;
  }

  /** @param {string} id */
  async configuration(id) {
    return this.saved.configured.filter((one) => one.id === id)[0];
  }

  async report() {
    return "A saved page has no figures of a selection. The report command below gives them.";
  }

  /** @param {import("./model.js").Part} part */
  async matrix({ from, to, tasks: list }) {
    if (!this.saved.arrows) return null;
    const { trace } = this;
    const isChosen = trace.isOfTasks(list);
    const threads = [...trace.taskOf.keys()].filter(isChosen);
    const firstTask = trace.taskOf[threads[0]];
    const tasks = trace.taskOf[threads[threads.length - 1]] - firstTask + 1;
    const tasksPerCell = Math.ceil(tasks / MATRIX_SIDE);
    /** @type {Map<number, number[]>} */
    const cells = new Map();
    for (const [sender, receiver, sent, , , , bytes] of this.saved.arrows) {
      if (
        sent >= from &&
        sent < to &&
        isChosen(sender) &&
        isChosen(receiver) &&
        trace.taskOf[sender] !== trace.taskOf[receiver]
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
 * Also shows what the page lacks.
 * @param {string} packed JSON, gzipped, in base 64
 * @returns {Promise<import("./model.js").Source>}
 */
export async function savedSource(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  /** @type {Saved} */
  const saved = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();

  const losses = byId("losses", HTMLElement);
  losses.append(
    ...saved.losses.map((loss) => element("p", "", loss)),
    hint("A page saved with a narrower -from, -to or -tasks keeps more."),
  );
  losses.hidden = saved.losses.length === 0;
  return new SavedSource(saved);
}
