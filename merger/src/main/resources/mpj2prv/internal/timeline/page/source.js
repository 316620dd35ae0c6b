// The source around a line: links to it in the page's texts, and the lines themselves.
import { button, element, hint } from "./dom.js";

/** A file's name and a line, as `halo.c:25`, or as `25 (halo.c` in the labels of older mergers. */
const PLACE = /([^\s(),/]+\.\w+:[1-9]\d*|\b[1-9]\d* \([^\s(),]+\.\w+(?=[,)]))/;

/**
 * A text in which each place in the source is a link.
 * @param {string} text
 * @param {(place: string) => Promise<void>} show
 * @returns {(Node | string)[]}
 */
export function withPlaces(text, show) {
  return text
    .split(PLACE)
    .map((part, i) =>
      i % 2 === 0 ? part : button("link place", () => show(part.replace(/^(\d+) \((?:.*\/)?(.*)/, "$2:$1")), part),
    );
}

/**
 * @param {string} place
 * @param {import("./model.js").Excerpt[] | string} excerpts or why there are none
 */
export function sourceParts(place, excerpts) {
  if (typeof excerpts === "string") return [hint(excerpts)];
  if (excerpts.length === 0) return [hint(`No label of the trace names ${place}.`)];
  return excerpts.map(({ file, line, first, lines, note }) => {
    const rows = lines.map((text, i) =>
      element("tr", first + i === line ? "chosen" : "", element("th", "", String(first + i)), element("td", "", text)),
    );
    return element(
      "div",
      "source",
      element("p", "", `${file}, line ${line}. `, element("span", "hint", note)),
      element("table", "", ...rows),
    );
  });
}
