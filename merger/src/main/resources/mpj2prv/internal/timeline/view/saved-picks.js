// Finds records among a saved page's pieces, as the server's Picks and Search do in the index.

import { channelsOf } from "./painter.js";

const MOST_PICKED = 64;
const MOST_RANKED = 20;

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
  };
}

/**
 * @param {import("./painter.js").Pieces} pieces
 * @param {import("./model.js").Trace} trace
 * @param {import("./model.js").Pixel} pixel
 */
export function pickPieces(pieces, trace, pixel) {
  const { entries, entryOf } = pieces.saved;
  const unlikeness = entries.map(({ colour }) =>
    Math.hypot(...channelsOf(colour).map((channel, part) => channel - ((pixel.rgb >> (16 - 8 * part)) & 255))),
  );
  /** @type {{piece: number, thread: number, unlike: number, time: number}[]} */
  const met = [];
  pieces.each(pixel.from, pixel.to, (piece, thread, begin, end, density) => {
    const unlike = unlikeness[entryOf[piece]];
    const drawn = !pixel.hidden.includes(entries[entryOf[piece]].key) && (pixel.rgb !== 0xffffff || unlike === 0);
    if (drawn && trace.shows(pixel, thread)) met.push({ piece, thread, unlike, time: (end - begin) * density });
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
 * @param {string[]} ids in the order of the menu
 * @param {import("./model.js").Sought} sought
 * @returns {import("./model.js").Found}
 */
export function searchPieces(colourings, ids, { text, colour: shown, order, from, to, thread }) {
  /** @type {(entry: import("./model.js").Entry) => boolean} */
  const matches = (entry) => entry.label.toLowerCase().includes(text.toLowerCase());
  const colour = [shown, ...ids].find(
    (id) => !colourings[id].saved.amounts && colourings[id].saved.entries.some(matches),
  );
  if (colour === undefined) return null;
  const pieces = colourings[colour];
  const { entries, entryOf, lengths, exact } = pieces.saved;
  if (!exact) {
    return {
      colour,
      bars: [],
      note: "This page holds sums of those records. Save a shorter time, or serve the trace.",
    };
  }
  const { begins, threads } = pieces;
  const wanted = entries.map(matches);
  const all = [...lengths.keys()].filter((piece) => wanted[entryOf[piece]]);
  /** @type {(a: number, b: number) => number} */
  const inTime = (a, b) => begins[a] - begins[b] || threads[a] - threads[b];
  const direction = order === "previous" ? -1 : 1;
  const found =
    order === "longest"
      ? all
          .filter((piece) => begins[piece] < to && begins[piece] + lengths[piece] > from)
          .sort((a, b) => lengths[b] - lengths[a] || inTime(a, b))
          .slice(0, MOST_RANKED)
      : all
          .filter((piece) => direction * (begins[piece] - from || threads[piece] - thread) > 0)
          .sort((a, b) => direction * inTime(a, b))
          .slice(0, 1);
  return { colour, bars: found.map((piece) => barOf(pieces, piece, threads[piece])) };
}
