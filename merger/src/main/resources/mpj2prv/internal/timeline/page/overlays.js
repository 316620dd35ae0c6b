// What is drawn over the bars to explain them: the critical path, and what has been chosen.

import { INK } from "./dom.js";
import { clamp } from "./format.js";
import { BAR_SHARE } from "./painter.js";

export const CHOSEN = "#00a844";
/** Beyond this many stretches, the lines between them would hide the bars. */
const FEW_STRETCHES = 600;

/**
 * A dark line in a white casing, which shows on any colour.
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./plot.js").Plot} plot
 * @param {import("./model.js").Stretch[]} path
 */
export function drawPath(pen, plot, path) {
  const thickness = clamp(plot.rowHeight / 6, 2, 5);
  // Below the middle, where the bars have their names.
  const lineOf = (/** @type {number} */ thread) => plot.middleOf(thread) + plot.rowHeight / 4;
  const joined = path.length <= FEW_STRETCHES && path.every(([, , , share]) => share === 1);
  for (const [colour, casing] of /** @type {const} */ ([
    ["#fff", 1.5],
    ["#000", 0],
  ])) {
    pen.fillStyle = colour;
    path.forEach(([thread, begin, length, share], i) => {
      const [left, right, y] = [plot.nearX(begin), plot.nearX(begin + length), lineOf(thread)];
      // A summed stretch is as thick as its share.
      const half = Math.max(0.5, (thickness / 2) * Math.min(1, share)) + casing;
      pen.fillRect(left, y - half, Math.max(1, right - left), 2 * half);
      if (joined && i > 0) pen.fillRect(left - 0.5 - casing / 2, y, 1 + casing, lineOf(path[i - 1][0]) - y);
    });
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./plot.js").Plot} plot
 */
export function drawChosen(pen, plot) {
  const { bar, stretch, arrow, waits = [] } = plot.picked;
  pen.fillStyle = pen.strokeStyle = CHOSEN;
  pen.lineWidth = 3;
  if (arrow) plot.drawArrow(pen, arrow, true);
  const outlined = bar ?? stretch;
  if (outlined) {
    const [left, right] = [plot.nearX(outlined.begin), plot.nearX(outlined.end)];
    if (outlined.thread < 0) pen.strokeRect(left, 1, right - left, plot.height - 2);
    else pen.strokeRect(left, plot.markTip(outlined.thread), right - left, BAR_SHARE * plot.rowHeight);
  }
  pen.lineWidth = 2;
  pen.setLineDash([5, 3]);
  for (const [thread, begin, length, , partner, lag] of waits) {
    plot.drawArrow(pen, [partner, thread, begin + length + lag, 0, 0, -lag, 0, 0], true);
  }
  pen.setLineDash([]);
  if (plot.view.state.selected.length > 0) {
    const [left, right] = plot.view.state.selected.map((time) => plot.nearX(time));
    pen.fillStyle = "#ffffffa0";
    pen.fillRect(0, 0, left, plot.height);
    pen.fillRect(right, 0, plot.canvas.clientWidth, plot.height);
    pen.fillStyle = INK;
    for (const x of [left, right]) pen.fillRect(x, 0, 1, plot.height);
  }
}
