// A selected range: its efficiency, who sends to whom, and the commands that cut it and report on it.

import { element, facts, hint, messageOf, showError } from "./dom.js";
import { duration, instant } from "./format.js";
import { matrixParts } from "./matrix.js";
import { FINDINGS, FLAME_GRAPH, SELECTION } from "./report.js";

/** A selection that is still being dragged is not asked about. */
export const SETTLE_MS = 120;

/**
 * @param {import("./report.js").ReportPanel} panel
 * @param {import("./model.js").Part} part
 * @param {import("./model.js").Report | string} report or why there is none
 * @param {import("./model.js").Matrix | null} matrix
 */
function selectionParts(panel, part, report, matrix) {
  const { efficiency, notes } = typeof report === "string" ? { efficiency: [], notes: [report] } : report;
  const words = `${panel.details.trace.description.arguments} -from ${part.from}ns -to ${part.to}ns${part.tasks && ` -tasks ${part.tasks}`}`;
  const summary = facts([
    ["From", instant(part.from)],
    ["Length", duration(part.to - part.from)],
    ["Tasks", part.tasks || "All"],
  ]);
  const commands = [`mpj2prv ${words} -o cut.prv`, `mpj2prv report ${words}`].map((command) =>
    element("code", "", command),
  );
  const prose = element("div", "prose", summary, ...notes.map(hint), ...commands);
  return [panel.efficiencies(efficiency), ...(matrix ? matrixParts(matrix) : []), prose];
}

/**
 * Asks about one selection at a time, since the ranks make one report at a time.
 * @param {import("./report.js").ReportPanel} panel
 */
export function showSelections(panel) {
  const { source, plot } = panel.details;
  const { view } = plot;
  const wanted = () => (view.state.selected.length > 0 ? JSON.stringify(view.part()) : "");
  let known = "";
  let timer = 0;
  let work = Promise.resolve();

  /** @param {string} key */
  const answer = async (key) => {
    const asked = view.part();
    const matrix = await source.matrix(asked);
    /** @param {import("./model.js").Report | string} answered */
    const show = (answered) => {
      if (key !== wanted()) return;
      const report = typeof answered === "string" ? undefined : answered;
      panel.selection = { parts: selectionParts(panel, asked, answered, matrix), report };
      panel.draw();
    };
    show("Working out its report…");
    work = work.then(async () => {
      if (key === wanted()) show(await source.report(asked).catch(messageOf));
    });
  };

  view.listeners.push(() => {
    if (known === wanted()) return;
    known = wanted();
    clearTimeout(timer);
    panel.selection = known ? { parts: [hint("Adding up…")] } : null;
    // A flame graph follows the selection.
    panel.open(panel.tab === FLAME_GRAPH ? FLAME_GRAPH : known ? SELECTION : FINDINGS);
    if (known) timer = setTimeout(() => answer(known).catch(showError), SETTLE_MS);
  });
}
