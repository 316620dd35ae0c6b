// The flame graph of the report: useful time, or the delay that each call path causes.
import { button, element, hint } from "./dom.js";
import { duration, percent } from "./format.js";
import { withPlaces } from "./source.js";

const FLAME_KINDS = ["Useful time", "Delay caused"];

/** @typedef {import("./model.js").Flame} Flame */

export class FlameGraph {
  /** @param {import("./report.js").ReportPanel} panel */
  constructor(panel) {
    this.panel = panel;
    this.kind = 0;
    /** The names from the root to the frame that fills the width. They outlast a new selection. @type {string[]} */
    this.path = [];
  }

  /**
   * @param {Flame} frame
   * @param {string[]} path
   * @param {Flame} root
   * @returns {HTMLElement}
   */
  tree(frame, path, root) {
    const choose = async () => {
      this.path = path;
      this.panel.draw();
      if (frame.place) await this.panel.details.goTo(frame.place, frame.name);
    };
    const bar = button("frame", choose, frame.name);
    bar.title = `${frame.name}: ${duration(frame.time)}, ${percent(frame.time / root.time)}`;
    if (frame !== root) bar.style.background = frame.colour;
    const opened = frame.callees.find(
      ({ name }) => name === this.path[path.length] && path.every((each, i) => each === this.path[i]),
    );
    const callees = (opened ? [opened] : frame.callees).map((callee) => {
      const branch = this.tree(callee, [...path, callee.name], root);
      branch.style.width = opened ? "100%" : `${(100 * callee.time) / frame.time}%`;
      return branch;
    });
    return element("div", "branch", bar, element("div", "callees", ...callees));
  }

  /** @param {Flame[]} flames */
  parts(flames) {
    const root = flames[this.kind];
    const kinds = FLAME_KINDS.map((title, kind) => {
      const choose = () => {
        this.kind = kind;
        this.path = [];
        this.panel.draw();
      };
      const choice = button("", choose, title);
      choice.setAttribute("aria-pressed", String(kind === this.kind));
      return choice;
    });
    let chosen = root;
    for (const name of this.path) chosen = chosen.callees.find((callee) => callee.name === name) ?? chosen;
    const words = `${chosen.line || chosen.name}: ${duration(chosen.time)} of all threads, ${percent(chosen.time / root.time)}`;
    const heading = element(
      "p",
      "",
      ...kinds,
      " ",
      ...(root.time > 0 ? withPlaces(words, this.panel.details.showSource) : []),
    );
    return [element("div", "flame", heading, root.time > 0 ? this.tree(root, [], root) : hint("There is none here."))];
  }
}
