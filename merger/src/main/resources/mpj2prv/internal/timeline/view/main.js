// Puts the page together.

import { showControls } from "./controls.js";
import { pickAt } from "./details.js";
import { showError } from "./dom.js";
import { listenToKeys, listenToMouse } from "./gestures.js";
import { showLegend, showStatus } from "./legend.js";
import { showOverview } from "./overview.js";
import { Plot } from "./plot.js";
import { savedSource } from "./saved-source.js";
import { showSearch } from "./search.js";
import { showSelections } from "./selection.js";
import { serverSource } from "./server-source.js";
import { View } from "./view.js";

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
      plot.frame = await source.frame(plot.question());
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

async function start() {
  const saved = document.getElementById("saved");
  const source = await (saved ? savedSource(saved.textContent ?? "") : serverSource());
  const view = new View(source.trace);
  const plot = new Plot(view);
  showControls(view);
  followView(source, plot);
  showOverview(source, plot);
  showSearch(source, plot);
  showSelections(source, plot);
  listenToMouse(plot, (x, y) => pickAt(source, plot, x, y).catch(showError));
  listenToKeys(view);
  // This also draws the first frame.
  new ResizeObserver(() => view.change({})).observe(plot.canvas);
}

start().catch(showError);
