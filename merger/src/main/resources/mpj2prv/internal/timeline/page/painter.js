// Paints a saved page's pieces, as the server's Painter does: each pixel shows its true mix of keys.

import { canvasOf } from "./dom.js";
import { addUp } from "./model.js";
import { drawnAs, legendOf } from "./saved-legend.js";

/**
 * @typedef {object} SavedBars
 * @property {number} longestBin
 * @property {boolean} exact
 * @property {boolean} amounts
 * @property {import("./model.js").Line[]} entries by rising key
 * @property {import("./model.js").Bar[]} longest of each name, if they are summed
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
const LEAST_WIDE_HEIGHT = 6;
const LEAST_WIDE_WIDTH = 6;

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
  const { entries, entryOf, longestBin } = pieces.saved;
  const rowsPerStrip = Math.ceil(rows / Math.min(height, MOST_STRIPS));
  const strips = Math.ceil(rows / rowsPerStrip);
  const barHeight = Math.floor(Math.min(TALLEST_BAR, (BAR_SHARE * height) / rows));
  const stripHeight = barHeight < LEAST_STACKED_HEIGHT ? 1 : barHeight;
  const stripOf = new Int32Array(trace.taskOf.length).fill(-1);
  const threadsIn = new Int32Array(strips);
  const { rowOf } = trace.rowsOf(question);
  const shown = [...rowOf.keys()].filter(trace.isShownIn(question));
  for (const thread of shown) {
    stripOf[thread] = (rowOf[thread] - firstRow) / rowsPerStrip;
    threadsIn[stripOf[thread]]++;
  }

  const shares = new Float64Array(entries.length);
  pieces.each(from, to, (piece, thread, begin, end, density) => {
    if (stripOf[thread] >= 0) shares[entryOf[piece]] += ((end - begin) * density) / (to - from) / shown.length;
  });
  const { scale, legend } = legendOf(trace.description, question.colour, pieces.saved, shares, question.scale);
  const lines = drawnAs(trace.description.legend, pieces.saved, scale);
  const hidden = lines.map((line) => question.hidden.includes(line.key));
  const zoom = width / (to - from);
  /** @type {Map<import("./model.js").Line, number[]>[]} */
  const spans = Array.from({ length: strips }, () => new Map());
  /** @type {import("./model.js").Frame["bars"]} */
  const bars = [];
  pieces.each(from, to, (piece, thread, begin, end, density) => {
    const strip = stripOf[thread];
    const line = lines[entryOf[piece]];
    if (strip < 0 || hidden[entryOf[piece]]) return;
    const own = spans[strip].get(line) ?? [];
    if (own.length === 0) spans[strip].set(line, own);
    own.push((begin - from) * zoom, (end - from) * zoom, density / threadsIn[strip]);
    const isWide = barHeight >= LEAST_WIDE_HEIGHT && (end - begin) * zoom > LEAST_WIDE_WIDTH;
    if (isWide && density === 1 && threadsIn[strip] === 1) bars.push([firstRow + strip, begin, end, line.key]);
  });

  const image = new ImageData(width, strips * stripHeight);
  image.data.fill(255);
  spans.forEach((byLine, strip) => {
    const keys = [...byLine]
      .sort(([a], [b]) => Number(a.key) - Number(b.key))
      .map(([line, own]) => ({ colour: channelsOf(line.colour), spans: own }));
    pourStrip(image, strip * stripHeight, stripHeight, keys);
  });
  return { image: canvasOf(image), firstRow, rowsPerStrip, strips, stripHeight, longestBin, scale, legend, bars };
}
