// Picking: finds the mark, arrow or bar under a click.

import { clamp } from "./format.js";
import { FEW_ARROWS, NAMES_WIDTH } from "./plot.js";

const REACH_PIXELS = 4;
const WHITE = 0xffffff;

/**
 * @template T
 * @param {T[]} things
 * @param {number} reach
 * @param {(thing: T) => number} distance
 * @returns {T | undefined}
 */
function nearest(things, reach, distance) {
  const near = things.filter((thing) => distance(thing) <= reach);
  return near.sort((a, b) => distance(a) - distance(b))[0];
}

/** @type {(x: number, y: number, ends: number[]) => number} */
const distanceToLine = (x, y, [fromX, fromY, toX, toY]) => {
  const [right, down] = [toX - fromX, toY - fromY];
  const along = clamp(((x - fromX) * right + (y - fromY) * down) / (right ** 2 + down ** 2 || 1), 0, 1);
  return Math.hypot(x - fromX - along * right, y - fromY - along * down);
};

/**
 * @param {import("./details.js").Details} details
 * @param {number} x
 * @param {number} y
 */
export async function pickAt(details, x, y) {
  const { source, plot } = details;
  const { frame } = plot;
  if (!frame || x < NAMES_WIDTH || x > NAMES_WIDTH + plot.width || y < 0 || y >= plot.height) return;
  const pixel = plot.pixelAt(frame, x, y);
  // On a bar the click is the bar's, unless it hits the very line of an arrow that is drawn solid.
  const onBar = frame.arrows.length <= FEW_ARROWS ? 0.5 : -1;
  const reach = pixel && pixel.rgb !== WHITE ? onBar : REACH_PIXELS;
  const mark = nearest(frame.marks, reach, ([thread, time]) =>
    Math.hypot(x - plot.x(time), y - plot.markTip(thread) + 3),
  );
  const arrow = nearest(frame.arrows, reach, (each) => distanceToLine(x, y, plot.endsOf(each)));
  if (mark) await details.showEvents(...mark);
  else if (arrow) details.showArrow(arrow);
  else await details.showBars(pixel ? await source.bars(pixel) : []);
}
