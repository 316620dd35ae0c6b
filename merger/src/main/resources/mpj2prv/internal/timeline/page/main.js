// Puts the page together.

import { showConfigurations } from "./configurations.js";
import { showControls } from "./controls.js";
import { Details } from "./details.js";
import { messageOf, showError } from "./dom.js";
import { listenToKeys, listenToMouse } from "./gestures.js";
import { showLegend, showStatus, showWaiting } from "./legend.js";
import { showOverview } from "./overview.js";
import { pickAt } from "./picks.js";
import { Plot } from "./plot.js";
import { ReportPanel } from "./report.js";
import { savedSource } from "./saved-source.js";
import { showScrollBar } from "./scroll-bar.js";
import { showSearch } from "./search.js";
import { showSelections } from "./selection.js";
import { serverSource } from "./server-source.js";
import { View } from "./view.js";

/** A quicker answer needs no sign, which would only flicker. */
const LATE_MS = 300;

/**
 * Asks for one frame at a time, so a fast gesture skips the views that it only passes through.
 * @param {import("./model.js").Source} source
 * @param {Plot} plot
 */
function followView(source, plot) {
  const isCurrent = () => JSON.stringify(plot.frame?.question) === JSON.stringify(plot.question());
  const catchUp = async () => {
    while (!isCurrent()) {
      await new Promise(requestAnimationFrame);
      const late = setTimeout(showWaiting, LATE_MS);
      plot.frame = await source.frame(plot.question()).finally(() => clearTimeout(late));
      plot.draw();
      showLegend(plot.view, plot.frame);
      showStatus(plot.frame);
    }
  };
  plot.view.listeners.push(() => {
    plot.draw();
    if (plot.canvas.getAttribute("aria-busy") === "true") return;
    plot.canvas.setAttribute("aria-busy", "true");
    catchUp()
      .catch(showError)
      .finally(() => plot.canvas.setAttribute("aria-busy", "false"));
  });
}

/**
 * The timeline does not wait for the analysis. What needs it comes when it is done.
 * @param {ReportPanel} panel
 */
async function awaitExplanation(panel) {
  const { source, plot } = panel.details;
  try {
    source.trace.explanation = await source.explanation;
    panel.whole = source.trace.explanation.report;
  } catch (error) {
    panel.whole = `There is no report: ${messageOf(error)}`;
  }
  panel.draw();
  plot.view.change({});
  await panel.details.refresh();
}

async function start() {
  const saved = document.getElementById("saved");
  const source = await (saved ? savedSource(saved.textContent ?? "") : serverSource());
  const view = new View(source.trace);
  const plot = new Plot(view);
  showControls(view);
  followView(source, plot);
  showOverview(source, plot);
  showScrollBar(plot);
  const details = new Details(source, plot);
  const panel = new ReportPanel(details);
  panel.draw();
  showSearch(details);
  showSelections(panel);
  showConfigurations(panel);
  awaitExplanation(panel).catch(showError);
  listenToMouse(plot, (x, y) => pickAt(details, x, y).catch(showError));
  listenToKeys(view);
  const { thread } = source.trace.description.start;
  if (thread >= 0 && location.hash === "") {
    plot.draw();
    view.showThread(thread);
  }
  // This also draws the first frame.
  new ResizeObserver(() => view.change({})).observe(plot.canvas);
}

start().catch(showError);
