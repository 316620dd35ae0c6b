// A selected range: its efficiency, who sends to whom, and the commands that cut it and report on it.

import { element, facts, hint, messageOf, showError } from "./dom.js";
import { duration, instant } from "./format.js";
import { matrixParts } from "./matrix.js";
import { FINDINGS, SELECTION } from "./report.js";

const SETTLE_MS = 120;

/**
 * @param {import("./report.js").ReportPanel} panel
 * @param {import("./model.js").Part} asked
 * @param {import("./model.js").Figures | string} figures or why there are none
 * @param {import("./model.js").Matrix | null} matrix
 */
function selectionParts(panel, asked, figures, matrix) {
  const { part, efficiency, notes } =
    typeof figures === "string" ? { part: asked, efficiency: [], notes: [figures] } : figures;
  const widened =
    part.to - part.from > asked.to - asked.from ? ["Widened to the nearest times that this page has figures for."] : [];
  const words = `${panel.details.trace.description.arguments} -from ${part.from}ns -to ${part.to}ns${part.tasks && ` -tasks ${part.tasks}`}`;
  const summary = facts([
    ["From", instant(part.from)],
    ["Length", duration(part.to - part.from)],
    ["Tasks", part.tasks || "All"],
  ]);
  const commands = [`mpj2prv ${words} -o cut.prv`, `mpj2prv report ${words}`].map((command) =>
    element("code", "", command),
  );
  const prose = element("div", "prose", summary, ...[...widened, ...notes].map(hint), ...commands);
  return [panel.efficiencies(efficiency), ...(matrix ? matrixParts(matrix) : []), prose];
}

/**
 * Asks about one selection at a time, since each takes the ranks a reading of the trace.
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
    /** @type {(figures: import("./model.js").Figures | string, matrix: import("./model.js").Matrix | null) => void} */
    const show = (figures, matrix) => {
      if (key !== wanted()) return;
      const report = typeof figures === "string" ? undefined : figures.report;
      panel.selection = { parts: selectionParts(panel, asked, figures, matrix), report };
      panel.draw();
    };
    const matrix = await source.matrix(asked);
    show("Working out its report…", matrix);
    work = work.then(async () => {
      if (key !== wanted()) return;
      const figures = await source.figures(asked).catch(messageOf);
      const isWidened = typeof figures !== "string" && JSON.stringify(figures.part) !== key;
      show(figures, isWidened ? await source.matrix(figures.part) : matrix);
    });
  };

  view.listeners.push(() => {
    if (known === wanted()) return;
    known = wanted();
    clearTimeout(timer);
    panel.selection = known ? { parts: [hint("Adding up…")] } : null;
    panel.open(known ? SELECTION : FINDINGS);
    if (known) timer = setTimeout(() => answer(known).catch(showError), SETTLE_MS);
  });
}
