// Paints a saved page's pieces, as the server's Painter does: each pixel shows its true mix of keys.

import { canvasOf } from "./dom.js";
import { addUp } from "./model.js";

/**
 * @typedef {object} SavedBars
 * @property {number} longestBin
 * @property {boolean} exact
 * @property {boolean} amounts
 * @property {import("./model.js").Entry[]} entries
 * @property {number[]} threadSteps
 * @property {number[]} beginSteps
 * @property {number[]} lengths
 * @property {number[]} unfilled
 * @property {number[]} summedThreads how many threads a summary's piece adds up; 0 for a record
 * @property {number[]} entryOf
 */

/** The part of a tall row that its bar takes. */
export const BAR_SHARE = 0.72;
const MOST_STRIPS = 512;
const TALLEST_BAR = 64;
const LEAST_STACKED_HEIGHT = 4;
const LEAST_LABELLED_HEIGHT = 12;
const LEAST_LABELLED_WIDTH = 36;

/** @param {string} colour such as #ff8800 */
export function channelsOf(colour) {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

export class Pieces {
  /** @param {SavedBars} saved */
  constructor(saved) {
    this.saved = saved;
    this.threads = addUp(saved.threadSteps);
    this.begins = addUp(saved.beginSteps);
  }

  /**
   * Visits each thread's part of each piece in a range. Density is the share of the time that its records fill.
   * @param {number} from
   * @param {number} to
   * @param {(piece: number, thread: number, begin: number, end: number, density: number) => void} visit
   */
  each(from, to, visit) {
    const { lengths, unfilled, summedThreads } = this.saved;
    for (let piece = 0; piece < lengths.length; piece++) {
      const begin = Math.max(from, this.begins[piece]);
      const end = Math.min(to, this.begins[piece] + lengths[piece]);
      const threads = summedThreads[piece] || 1;
      for (let thread = 0; begin < end && thread < threads; thread++) {
        visit(piece, this.threads[piece] + thread, begin, end, (1 - unfilled[piece] / lengths[piece]) / threads);
      }
    }
  }
}

/**
 * Stacks the shares of one strip from the bottom up. What is left over stays white.
 * @param {ImageData} image
 * @param {number} top the strip's first line
 * @param {number} height
 * @param {{colour: number[], spans: number[]}[]} keys spans are left, right and share in turn
 */
function pourStrip(image, top, height, keys) {
  const { width } = image;
  const levels = new Float32Array(width);
  const ink = new Float32Array(3 * width * height);
  const steps = new Float64Array(width + 2);
  /** @type {(x: number, amount: number) => void} */
  const step = (x, amount) => {
    steps[Math.floor(x)] += amount * (1 - (x % 1));
    steps[Math.floor(x) + 1] += amount * (x % 1);
  };
  for (const { colour, spans } of keys) {
    steps.fill(0);
    for (let i = 0; i < spans.length; i += 3) {
      step(spans[i], spans[i + 2]);
      step(spans[i + 1], -spans[i + 2]);
    }
    for (let x = 0, share = 0; x < width; x++) {
      share += steps[x];
      const level = Math.min(height, levels[x] + share * height);
      for (let line = Math.floor(levels[x]); share > 1e-4 && line < level; line++) {
        const poured = Math.min(level, line + 1) - Math.max(levels[x], line);
        const at = 3 * ((height - 1 - line) * width + x);
        for (let part = 0; part < 3; part++) ink[at + part] += poured * (255 - colour[part]);
      }
      levels[x] = Math.max(levels[x], level);
    }
  }
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let part = 0; part < 3; part++) image.data[4 * (top * width + pixel) + part] = 255 - ink[3 * pixel + part];
  }
}

/**
 * @param {Pieces} pieces
 * @param {import("./model.js").Trace} trace
 * @param {import("./model.js").Question} question
 */
export function paint(pieces, trace, question) {
  const { from, to, firstRow, rows, width, height } = question;
  const { entries, entryOf, longestBin, amounts } = pieces.saved;
  const rowsPerStrip = Math.ceil(rows / Math.min(height, MOST_STRIPS));
  const strips = Math.ceil(rows / rowsPerStrip);
  const barHeight = Math.floor(Math.min(TALLEST_BAR, (BAR_SHARE * height) / rows));
  const stripHeight = barHeight < LEAST_STACKED_HEIGHT ? 1 : barHeight;
  const stripOf = new Int32Array(trace.taskOf.length).fill(-1);
  const threadsIn = new Int32Array(strips);
  const shown = trace.threadsShown(question);
  for (const thread of shown) {
    stripOf[thread] = (trace.rowOf[question.fold][thread] - firstRow) / rowsPerStrip;
    threadsIn[stripOf[thread]]++;
  }

  const hidden = entries.map((entry) => question.hidden.includes(entry.key));
  const times = new Float64Array(entries.length);
  const scale = width / (to - from);
  /** @type {Map<number, number[]>[]} */
  const spans = Array.from({ length: strips }, () => new Map());
  /** @type {import("./model.js").Frame["bars"]} */
  const bars = [];
  pieces.each(from, to, (piece, thread, begin, end, density) => {
    const strip = stripOf[thread];
    const entry = entryOf[piece];
    if (strip < 0) return;
    times[entry] += (end - begin) * density;
    if (hidden[entry]) return;
    const own = spans[strip].get(entry) ?? [];
    if (own.length === 0) spans[strip].set(entry, own);
    own.push((begin - from) * scale, (end - from) * scale, density / threadsIn[strip]);
    const roomy = barHeight >= LEAST_LABELLED_HEIGHT && (end - begin) * scale > LEAST_LABELLED_WIDTH;
    if (roomy && density === 1 && threadsIn[strip] === 1) bars.push([firstRow + strip, begin, end, entries[entry].key]);
  });

  const image = new ImageData(width, strips * stripHeight);
  image.data.fill(255);
  spans.forEach((byEntry, strip) => {
    const keys = [...byEntry]
      .sort(([a], [b]) => a - b)
      .map(([entry, own]) => ({ colour: channelsOf(entries[entry].colour), spans: own }));
    pourStrip(image, strip * stripHeight, stripHeight, keys);
  });
  const legend = entries
    .map((entry, i) => ({ ...entry, share: times[i] / (to - from) / shown.length }))
    .filter((entry) => entry.share > 0);
  if (!amounts) legend.sort((a, b) => b.share - a.share);
  const blankShare = Math.max(0, 1 - legend.reduce((sum, entry) => sum + entry.share, 0));
  return { blankShare, image: canvasOf(image), firstRow, rowsPerStrip, strips, stripHeight, longestBin, legend, bars };
}
