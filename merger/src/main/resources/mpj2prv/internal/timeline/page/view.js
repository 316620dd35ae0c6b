// What is on screen. Every change goes through View.change, and the address keeps the result.

import { clamp } from "./format.js";

/** @typedef {Omit<import("./model.js").Question, "width" | "height"> & {selected: number[], tasks: string}} ViewState */

const SHORTEST_RANGE = 10;

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 150;

export class View {
  /** @param {import("./model.js").Trace} trace */
  constructor(trace) {
    this.trace = trace;
    /** @type {(() => void)[]} */
    this.listeners = [];
    this.addressTimer = 0;
    /** The thread whose row was last gone to, or -1. */
    this.markedThread = -1;
    /** How many rows have room for their names. The plot keeps it current. */
    this.readableRows = 1;
    /** Whether the address gave the view. Writing it out in full is then no step for Back to undo. */
    this.addressed = true;
    this.state = this.fromAddress();
    /** While a button is down the address waits, so that a drag is one step for Back, however slow it is. */
    this.isDragging = false;
    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      addEventListener(
        type,
        (event) => {
          // A menu that opens takes the pointer, and the page never hears of its release.
          this.isDragging =
            type === "pointerdown" &&
            event.target instanceof Element &&
            event.target.matches("canvas, #scroll, #thumb");
          if (this.addressTimer && !this.isDragging) this.writeAddressSoon();
        },
        { capture: true },
      );
    }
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
    const state = this.fitted({
      from: number("from", start.from),
      to: number("to", start.to),
      firstRow: number("firstRow", 0),
      rows: number("rows", Number.POSITIVE_INFINITY),
      fold: word("fold", Object.keys(folds)),
      sort: ["useful", "waiting"].find((each) => each === given.get("sort")) ?? "number",
      path: given.get("path") === "true",
      colour: word(
        "colour",
        colourings.map(([id]) => id),
      ),
      marks: word("marks", ["all", "none", ...types.map(([id]) => id)]),
      arrows: given.has("arrows") ? given.get("arrows") === "true" : start.arrows,
      hidden: list("hidden"),
      scale: list("scale").map(Number),
      selected: list("selected").map(Number),
      tasks: "",
    });
    // Without tasks, a selection is of those on screen. "all" keeps it to the whole page, whatever is on screen.
    const tasks = given.get("tasks") ?? "";
    return { ...state, tasks: /^(all|\d+(-\d+)?(,\d+(-\d+)?)*)$/.test(tasks) ? tasks : this.tasksOnScreen(state) };
  }

  /** @param {ViewState} state */
  tasksOnScreen(state) {
    return state.selected.length === 0 ? "" : this.trace.tasksShownIn(state) || "all";
  }

  /**
   * Selects a range of the tasks on screen, or with no ends clears the selection.
   * @param {number[]} ends
   */
  select(ends) {
    this.change({ selected: ends, tasks: this.tasksOnScreen(this.fitted({ ...this.state, selected: ends })) });
  }

  /**
   * The selection, or else the whole page.
   * @returns {import("./model.js").Part}
   */
  part() {
    const { selected, tasks } = this.state;
    const { from, to } = this.trace.description;
    return { from: selected[0] ?? from, to: selected[1] ?? to, tasks: tasks === "all" ? "" : tasks };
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
      scale: state.hidden.length > 0 && state.scale[0] <= state.scale[1] ? state.scale : [],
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
    this.writeAddressSoon();
    for (const listener of this.listeners) listener();
  }

  writeAddressSoon() {
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      if (this.isDragging) return;
      this.addressTimer = 0;
      const pairs = Object.entries(this.state).filter(([, value]) => String(value) !== "");
      const address = `#${pairs.map((pair) => pair.join("=")).join("&")}`;
      if (this.addressed) history.replaceState(null, "", address);
      else if (address !== location.hash) history.pushState(null, "", address);
      this.addressed = false;
    }, ADDRESS_DELAY_MS);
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
   * The same for rows. The row that was last gone to stays in sight.
   * @param {number} factor
   * @param {number} fixed
   */
  stretch(factor, fixed) {
    const rows = Math.max(1, (factor > 1 ? Math.ceil : Math.floor)(this.state.rows * factor));
    const firstRow = this.state.firstRow + fixed * (this.state.rows - rows);
    const marked = this.markedRowOnScreen();
    this.change({ rows, firstRow: marked < 0 ? firstRow : clamp(firstRow, marked - rows + 1, marked) });
  }

  /** The row that was last gone to, or -1 if it has been scrolled away from. */
  markedRowOnScreen() {
    const isShown = this.markedThread >= 0 && this.trace.isShownIn(this.state)(this.markedThread);
    return isShown ? this.trace.rowsOf(this.state).rowOf[this.markedThread] : -1;
  }

  /**
   * Shows all rows of that level, or those around the row that was last gone to.
   * @param {string} level
   */
  fold(level) {
    const keepsMarked = this.markedRowOnScreen() >= 0;
    this.change({ fold: level, firstRow: 0, rows: Number.POSITIVE_INFINITY });
    if (keepsMarked) this.showThread(this.markedThread);
  }

  /** @param {number} time */
  centre(time) {
    const half = (this.state.to - this.state.from) / 2;
    this.change({ from: time - half, to: time + half });
  }

  /**
   * Scrolls a thread's row to the middle, among few enough rows to read their names.
   * @param {number} thread
   * @param {number} other a thread that must be on screen too
   */
  showThread(thread, other = thread) {
    const { rowOf } = this.trace.rowsOf(this.state);
    const rows = Math.max(Math.min(this.state.rows, this.readableRows), Math.abs(rowOf[thread] - rowOf[other]) + 1);
    this.markedThread = thread;
    this.change({ rows, firstRow: Math.ceil((rowOf[thread] + rowOf[other] - rows) / 2 + 0.5) });
  }

  /**
   * Shows a stretch of time with half its length on either side.
   * @param {{begin: number, end: number}} stretch
   * @param {string} colour
   */
  showStretch({ begin, end }, colour = this.state.colour) {
    const margin = (end - begin) / 2;
    const whole = this.trace.description;
    const range = { from: Math.max(whole.from, begin - margin), to: Math.min(whole.to, end + margin) };
    this.change({ ...range, colour, hidden: [] });
  }

  showAll() {
    const { from, to } = this.trace.description;
    this.change({ from, to, firstRow: 0, rows: Number.POSITIVE_INFINITY });
  }
}
