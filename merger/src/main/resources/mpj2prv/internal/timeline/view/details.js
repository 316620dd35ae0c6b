// Picking: finds the mark, arrow or bar under a click, and shows its record.

import { byId, element, facts } from "./dom.js";
import { clamp, duration, instant } from "./format.js";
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
 * @param {import("./model.js").Trace} trace
 * @param {import("./model.js").Arrow} arrow
 */
function arrowFacts(trace, [sender, receiver, sent, physicalSend, logicalReceive, flight, bytes, tag]) {
  return facts([
    ["Sender", trace.threadName(sender)],
    ["Receiver", trace.threadName(receiver)],
    ["Bytes", String(bytes)],
    ["Tag", String(tag)],
    ["Logical send", instant(sent)],
    ["Physical send", instant(sent + physicalSend)],
    ["Logical receive", instant(sent + logicalReceive)],
    ["Physical receive", instant(sent + flight)],
    ["Duration", duration(flight)],
  ]);
}

/**
 * @param {import("./model.js").Trace} trace
 * @param {import("./model.js").Bar} bar
 */
export function barFacts(trace, { thread, begin, end, label }) {
  return facts([
    ["Thread", trace.threadName(thread)],
    ["Shows", label],
    ["Begin", instant(begin)],
    ["End", instant(end)],
    ["Duration", duration(end - begin)],
  ]);
}

/**
 * @param {import("./model.js").Source} source
 * @param {import("./plot.js").Plot} plot
 * @param {number} x
 * @param {number} y
 */
export async function pickAt(source, plot, x, y) {
  const { trace } = source;
  const { frame } = plot;
  if (!frame || x < NAMES_WIDTH || x > NAMES_WIDTH + plot.width || y < 0 || y >= plot.height) return;
  const details = byId("details", HTMLElement);
  const pixel = plot.pixelAt(frame, x, y);
  // On a bar the click is the bar's, unless it hits the very line of an arrow that is drawn solid.
  const onBar = frame.arrows.length <= FEW_ARROWS ? 0.5 : -1;
  const reach = pixel && pixel.rgb !== WHITE ? onBar : REACH_PIXELS;
  const mark = nearest(frame.marks, reach, ([thread, time]) =>
    Math.hypot(x - plot.x(time), y - plot.markTip(thread) + 3),
  );
  const arrow = nearest(frame.arrows, reach, (each) => distanceToLine(x, y, plot.endsOf(each)));
  plot.picked = {};
  if (mark) {
    const events = await source.events(...mark);
    const named = events.map(([type, value]) => [trace.typeNames.get(type) ?? `Type ${type}`, value]);
    details.replaceChildren(facts([["Thread", trace.threadName(mark[0])], ["Time", instant(mark[1])], ...named]));
  } else if (arrow) {
    plot.picked = { arrow };
    details.replaceChildren(arrowFacts(trace, arrow));
  } else {
    const bars = pixel ? await source.bars(pixel) : [];
    plot.picked = { bar: bars[0] };
    details.replaceChildren(...bars.map((bar) => barFacts(trace, bar)));
    if (bars.length === 0) details.append(element("p", "hint", "Nothing is drawn there."));
  }
  plot.draw();
}
