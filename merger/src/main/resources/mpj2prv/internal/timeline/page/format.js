// Times, sizes and shares, for people.

const TIME_UNITS = ["ns", "µs", "ms", "s"];
const SIZE_UNITS = ["B", "kB", "MB", "GB", "TB"];

/** @type {Record<string, number>} */
const NANOSECONDS = { ns: 1, us: 1e3, µs: 1e3, ms: 1e6, s: 1e9, min: 6e10, h: 3.6e12 };

/** A comma may be a decimal one, except in nanoseconds as the page prints them. */
const GROUPED = /^[1-9]\d{0,2}(,\d{3})+(?= ?ns$)/;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(amount: number, units: string[]) => number} */
const thousandsOf = (amount, units) => clamp(Math.floor(Math.log10(Math.abs(amount)) / 3), 0, units.length - 1);

/** @type {(amount: number, units: string[]) => string} */
const scaled = (amount, units) => {
  const thousands = thousandsOf(amount, units);
  return `${Number((amount / 1000 ** thousands).toPrecision(3))} ${units[thousands]}`;
};

/** @type {(nanoseconds: number) => string} */
export const duration = (nanoseconds) => scaled(nanoseconds, TIME_UNITS);

/** @type {(bytes: number) => string} */
export const size = (bytes) => scaled(bytes, SIZE_UNITS);

/** @type {(nanoseconds: number) => string} */
export const instant = (nanoseconds) => `${nanoseconds.toLocaleString("en-US")} ns`;

/** @type {(fraction: number) => string} */
export const percent = (fraction) => (Number.isFinite(fraction) ? `${(100 * fraction).toFixed(1)}%` : "-");

/**
 * NaN unless the text is a number with a unit, or 0.
 * @param {string} text
 */
export function parseTime(text) {
  const parts = /^(\d+\.?\d*|\.\d+) ?(\D*)$/.exec(text.trim().replace(GROUPED, (digits) => digits.replaceAll(",", "")));
  if (!parts) return Number.NaN;
  return Number(parts[1]) === 0 ? 0 : Math.round(Number(parts[1]) * NANOSECONDS[parts[2]]);
}

/**
 * Round times in a range, with their labels.
 * @type {(from: number, to: number, most: number) => [number, string][]}
 */
export const ticks = (from, to, most) => {
  const decades = Math.max(0, Math.floor(Math.log10((to - from) / most)));
  const step = [1, 2, 5, 10].map((factor) => factor * 10 ** decades).find((each) => (to - from) / each <= most) ?? 1;
  const thousands = thousandsOf(to, TIME_UNITS);
  const places = Math.max(0, 3 * thousands - (String(step).length - 1));
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, i) => {
    const time = (first + i) * step;
    return [time, `${(time / 1000 ** thousands).toFixed(places)} ${TIME_UNITS[thousands]}`];
  });
};
