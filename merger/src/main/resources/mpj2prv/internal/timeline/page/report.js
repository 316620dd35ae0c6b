// The panel under the timeline: the report's findings and tables, each of which leads to its place.

import { button, byId, element, hint } from "./dom.js";

import { FlameGraph } from "./flame.js";
import { sourceParts, withPlaces } from "./source.js";

const SOURCE = "Source";
export const FINDINGS = "Findings";
export const FLAME_GRAPH = "Flame graph";
export const SELECTION = "Selection";

export class ReportPanel {
  /** @param {import("./details.js").Details} details */
  constructor(details) {
    this.details = details;
    /** Of the whole page, or why there is none. @type {import("./model.js").Report | string} */
    this.whole = "Working out the report…";
    /** @type {{parts: Node[], report?: import("./model.js").Report} | null} */
    this.selection = null;
    /** Empty while the panel is folded away. */
    this.tab = FINDINGS;
    this.flame = new FlameGraph(this);
    /** That of the line which was last asked for. @type {Node[] | null} */
    this.source = null;
    /** The table of the chosen configuration. @type {{title: string, parts: () => Node[]} | null} */
    this.configured = null;
    details.showSource = async (place) => {
      this.source = sourceParts(place, await details.source.source(place));
      this.open(SOURCE);
      const [panel, line] = [byId("report", HTMLElement), document.querySelector(".source .chosen")];
      if (line)
        panel.scrollTop +=
          line.getBoundingClientRect().top - panel.getBoundingClientRect().top - panel.clientHeight / 2;
    };
  }

  /**
   * @param {import("./model.js").Row[]} rows
   * @param {boolean} hasHeadings
   */
  table(rows, hasHeadings) {
    const lines = rows.map(({ cells: [first, ...others], place }, i) => {
      const tag = i === 0 && hasHeadings ? "th" : "td";
      const name = first.trimStart();
      const head = element(tag, "", place ? button("link", () => this.details.goTo(place, name), name) : name);
      const [, line] = withPlaces(name, this.details.showSource);
      if (line instanceof HTMLElement) {
        line.textContent = "source";
        head.append(" ", line);
      }
      head.style.paddingLeft = `${(first.length - name.length) / 2}em`;
      return element("tr", "", head, ...others.map((cell) => element(tag, "", cell)));
    });
    return element("table", "", ...lines);
  }

  /** @param {import("./model.js").Row[]} rows */
  efficiencies(rows) {
    const table = this.table(rows, true);
    table.className = "efficiency";
    return table;
  }

  /** @param {import("./model.js").Report} report */
  findings({ findings, noFinding, notes, efficiency }) {
    const items = findings.map(({ text, path, place }) => {
      const [, kind, rest] = /^([^:]*)(.*)$/s.exec(text) ?? [];
      return element(
        "li",
        "",
        button("link", () => this.details.goTo(place, kind), kind),
        ...withPlaces(rest, this.details.showSource),
        path.length > 1 ? hint(`Path: ${path.join(" > ")}`) : "",
      );
    });
    const list = items.length > 0 ? element("ol", "", ...items) : element("p", "", noFinding);
    return [element("div", "prose", list, ...notes.map(hint)), this.efficiencies(efficiency)];
  }

  draw() {
    const report = this.selection?.report ?? this.whole;
    /** @type {Map<string, () => Node[]>} */
    const tabs = new Map([[FINDINGS, () => (typeof report === "string" ? [hint(report)] : this.findings(report))]]);
    if (typeof report !== "string" && report.flames.length > 0)
      tabs.set(FLAME_GRAPH, () => this.flame.parts(report.flames));
    for (const { title, rows } of typeof report === "string" ? [] : report.tables) {
      tabs.set(title, () => [this.table(rows, true)]);
    }
    if (this.configured) tabs.set(this.configured.title, this.configured.parts);
    tabs.set(SELECTION, () => this.selection?.parts ?? [hint("Shift+drag selects a range of the tasks on screen.")]);
    if (this.source) tabs.set(SOURCE, () => this.source ?? []);
    if (this.tab && !tabs.has(this.tab)) this.tab = FINDINGS;
    const buttons = [...tabs.keys()].map((title) => {
      const tab = button("", () => this.open(this.tab === title ? "" : title), title);
      tab.setAttribute("aria-pressed", String(this.tab === title));
      return tab;
    });
    const subject = element("h2", "", this.selection?.report ? "Report of the selection" : "Report");
    byId("tabs", HTMLElement).replaceChildren(subject, ...buttons);
    const content = byId("report", HTMLElement);
    content.replaceChildren(...(tabs.get(this.tab)?.() ?? []));
    content.hidden = !this.tab;
  }

  /** @param {ReportPanel["configured"]} configured */
  showConfigured(configured) {
    this.configured = configured;
    this.open(configured?.title ?? this.tab);
  }

  /** @param {string} tab */
  open(tab) {
    this.tab = tab;
    this.draw();
  }
}
