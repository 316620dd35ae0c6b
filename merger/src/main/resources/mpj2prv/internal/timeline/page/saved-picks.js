// Finds records among a saved page's pieces, as the server's Picks and Search do in the index.

import { channelsOf } from "./painter.js";
import { drawnAs } from "./saved-legend.js";

const MOST_PICKED = 64;
export const MOST_RANKED = 20;

/**
 * @param {import("./painter.js").Pieces} pieces
 * @param {number} piece
 * @param {number} thread
 * @returns {import("./model.js").Bar}
 */
function barOf({ saved, begins }, piece, thread) {
  const { entries, entryOf, lengths, unfilled, summedThreads } = saved;
  const filled = (1 - unfilled[piece] / lengths[piece]) / summedThreads[piece];
  const share = summedThreads[piece] ? ` (summed: ${Math.round(100 * filled)}% of this stretch)` : "";
  return {
    thread,
    begin: begins[piece],
    end: begins[piece] + lengths[piece],
    label: entries[entryOf[piece]].label + share,
    isSum: summedThreads[piece] > 0,
  };
}

/**
 * @param {import("./painter.js").Pieces} pieces
 * @param {import("./model.js").Trace} trace
 * @param {import("./model.js").Pixel} pixel
 */
export function pickPieces(pieces, trace, pixel) {
  const { entryOf } = pieces.saved;
  const lines = drawnAs(trace.description.legend, pieces.saved, pixel.scale);
  const isShown = trace.isShownIn(pixel);
  const unlikeness = lines.map(({ colour }) =>
    Math.hypot(...channelsOf(colour).map((channel, part) => channel - ((pixel.rgb >> (16 - 8 * part)) & 255))),
  );
  /** @type {{piece: number, thread: number, unlike: number, time: number}[]} */
  const met = [];
  pieces.each(pixel.from, pixel.to, (piece, thread, begin, end, density) => {
    const unlike = unlikeness[entryOf[piece]];
    const drawn = !pixel.hidden.includes(lines[entryOf[piece]].key) && (pixel.rgb !== 0xffffff || unlike === 0);
    if (drawn && isShown(thread)) met.push({ piece, thread, unlike, time: (end - begin) * density });
  });
  met.sort((a, b) => a.unlike - b.unlike || b.time - a.time || a.thread - b.thread);
  /** @type {Map<number, import("./model.js").Bar>} */
  const best = new Map();
  for (const { piece, thread, unlike } of met) {
    if (unlike === met[0].unlike && !best.has(thread)) best.set(thread, barOf(pieces, piece, thread));
  }
  return [...best.values()].slice(0, MOST_PICKED);
}

/**
 * @param {Record<string, import("./painter.js").Pieces>} colourings
 * @param {import("./model.js").Trace} trace
 * @param {import("./model.js").Sought} sought
 * @returns {import("./model.js").Found}
 */
export function searchPieces(colourings, trace, { text, colour: shown, order, from, to, tasks, thread }) {
  /** @type {(named: {label: string}) => boolean} */
  const holds = ({ label }) => label.toLowerCase().includes(text.toLowerCase());
  const ids = trace.description.colourings.map(([id]) => id);
  const isChosen = order === "at" ? (/** @type {number} */ other) => other === thread : trace.isOfTasks(tasks);
  const colour = [shown, ...ids].find(
    (id) => !colourings[id].saved.amounts && colourings[id].saved.entries.some(holds),
  );
  if (colour === undefined) return null;
  const pieces = colourings[colour];
  const { entries, entryOf, lengths, exact, longest } = pieces.saved;
  /** @type {(named: {label: string}) => boolean} */
  const equals = ({ label }) => label.toLowerCase() === text.toLowerCase();
  const matches = entries.some(equals) ? equals : holds;
  const wanted = entries.map(matches);
  const bars = exact
    ? [...lengths.keys()]
        .filter((piece) => wanted[entryOf[piece]] && isChosen(pieces.threads[piece]))
        .map((piece) => barOf(pieces, piece, pieces.threads[piece]))
    : longest.filter((bar) => matches(bar) && isChosen(bar.thread));
  if (order === "at") return { colour, bars: bars.filter((bar) => bar.begin <= from && bar.end > from).slice(-1) };
  const isWhole = from === trace.description.from && to === trace.description.to && tasks === "";
  if (!exact && !(order === "longest" && isWhole && bars.length > 0)) {
    return {
      colour,
      bars: [],
      note: "This page holds sums of those records. Save a shorter time, or serve the trace.",
    };
  }
  /** @type {(a: {begin: number, thread: number}, b: {begin: number, thread: number}) => number} */
  const inTime = (a, b) => a.begin - b.begin || a.thread - b.thread;
  const direction = order === "previous" ? -1 : 1;
  const found =
    order === "longest"
      ? bars
          .filter((bar) => bar.begin < to && bar.end > from)
          .sort((a, b) => b.end - b.begin - (a.end - a.begin) || inTime(a, b))
          .slice(0, MOST_RANKED)
      : bars
          .filter((bar) => direction * inTime(bar, { begin: from, thread }) > 0)
          .sort((a, b) => direction * inTime(a, b))
          .slice(0, 1);
  return { colour, bars: found };
}
