// What is on screen. Every change goes through View.change, and the address keeps the result.

import { clamp } from "./format.js";

/** @typedef {Omit<import("./model.js").Question, "width" | "height"> & {selected: number[]}} ViewState */

const SHORTEST_RANGE = 10;
const READABLE_ROWS = 32;
/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 150;

export class View {
  /** @param {import("./model.js").Trace} trace */
  constructor(trace) {
    this.trace = trace;
    /** @type {(() => void)[]} */
    this.listeners = [];
    this.addressTimer = 0;
    /** Whether the address gave the view. Writing it out in full is then no step for Back to undo. */
    this.addressed = true;
    this.state = this.fromAddress();
    addEventListener("hashchange", () => {
      this.addressed = true;
      this.change(this.fromAddress());
    });
  }

  /** @returns {ViewState} */
  fromAddress() {
    const { start, colourings, types, folds } = this.trace.description;
    const given = new URLSearchParams(location.hash.slice(1));
    /** @type {(name: string, otherwise: number) => number} */
    const number = (name, otherwise) => (/^\d+$/.test(given.get(name) ?? "") ? Number(given.get(name)) : otherwise);
    /** @type {(name: "fold" | "colour" | "marks", allowed: string[]) => string} */
    const word = (name, allowed) => allowed.find((each) => each === given.get(name)) ?? start[name];
    /** @type {(name: string) => string[]} */
    const list = (name) => (given.get(name) ?? "").split(",").filter((each) => /^-?\d+$/.test(each));
    return this.fitted({
      from: number("from", start.from),
      to: number("to", start.to),
      firstRow: number("firstRow", 0),
      rows: number("rows", Number.POSITIVE_INFINITY),
      fold: word("fold", Object.keys(folds)),
      colour: word(
        "colour",
        colourings.map(([id]) => id),
      ),
      marks: word("marks", ["all", "none", ...types.map(([id]) => id)]),
      arrows: given.has("arrows") ? given.get("arrows") === "true" : start.arrows,
      hidden: list("hidden"),
      selected: list("selected").map(Number),
    });
  }

  /**
   * @param {ViewState} state
   * @returns {ViewState}
   */
  fitted(state) {
    const whole = this.trace.description;
    const length = Math.min(whole.to - whole.from, Math.max(SHORTEST_RANGE, Math.round(state.to - state.from)));
    const from = clamp(Math.round(state.from), whole.from, whole.to - length);
    const count = this.trace.rowCount(state.fold);
    const rows = clamp(Math.round(state.rows), 1, count);
    const firstRow = clamp(Math.round(state.firstRow), 0, count - rows);
    const ends = state.selected.map((time) => clamp(Math.round(time), whole.from, whole.to)).sort((a, b) => a - b);
    return {
      ...state,
      from,
      to: from + length,
      firstRow,
      rows,
      selected: ends.length === 2 && ends[0] < ends[1] ? ends : [],
    };
  }

  /** @param {Partial<ViewState>} changes */
  change(changes) {
    this.state = this.fitted({ ...this.state, ...changes });
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      const pairs = Object.entries(this.state).filter(([, value]) => String(value) !== "");
      const address = `#${pairs.map((pair) => pair.join("=")).join("&")}`;
      if (this.addressed) history.replaceState(null, "", address);
      else if (address !== location.hash) history.pushState(null, "", address);
      this.addressed = false;
    }, ADDRESS_DELAY_MS);
    for (const listener of this.listeners) listener();
  }

  /**
   * @param {number} factor above 1 shows more
   * @param {number} fixed the place that stays, from 0 to 1
   */
  zoom(factor, fixed) {
    const length = this.state.to - this.state.from;
    const wanted = Math.max(SHORTEST_RANGE, length * factor);
    const from = this.state.from + fixed * (length - wanted);
    this.change({ from, to: from + wanted });
  }

  /**
   * The same for rows.
   * @param {number} factor
   * @param {number} fixed
   */
  stretch(factor, fixed) {
    const rows = Math.max(1, (factor > 1 ? Math.ceil : Math.floor)(this.state.rows * factor));
    this.change({ rows, firstRow: this.state.firstRow + fixed * (this.state.rows - rows) });
  }

  /** @param {number} time */
  centre(time) {
    const half = (this.state.to - this.state.from) / 2;
    this.change({ from: time - half, to: time + half });
  }

  /**
   * Scrolls a thread's row to the middle, among few enough rows to read their names.
   * @param {number} thread
   */
  showThread(thread) {
    const rows = Math.min(this.state.rows, READABLE_ROWS);
    this.change({ rows, firstRow: this.trace.rowOf[this.state.fold][thread] - Math.floor(rows / 2) });
  }

  showAll() {
    const { from, to } = this.trace.description;
    this.change({ from, to, firstRow: 0, rows: Number.POSITIVE_INFINITY });
  }
}
