// The legend, whose entries hide and show their bars, and the line that says what a frame leaves out.

import { byId, element } from "./dom.js";
import { duration, percent } from "./format.js";

const MOST_ENTRIES = 500;
const LEAST_SHARE = 0.0005;

/**
 * @param {import("./view.js").View} view
 * @param {import("./model.js").Frame} frame
 */
export function showLegend(view, frame) {
  const items = frame.legend.slice(0, MOST_ENTRIES).map(({ key, label, colour, share }) => {
    const swatch = element("span", "swatch");
    swatch.style.background = colour;
    const button = element(
      "button",
      "",
      swatch,
      element("span", "name", label),
      element("span", "share", percent(share)),
    );
    button.setAttribute("aria-pressed", String(!view.state.hidden.includes(key)));
    button.addEventListener("click", () => {
      const { hidden } = view.state;
      view.change({ hidden: hidden.includes(key) ? hidden.filter((other) => other !== key) : [...hidden, key] });
    });
    return element("li", "", button);
  });
  if (frame.blankShare >= LEAST_SHARE) {
    const [, , name = ""] = view.trace.description.colourings.find(([id]) => id === frame.question.colour) ?? [];
    const share = element("span", "share", percent(frame.blankShare));
    const blank = element("button", "", element("span", "swatch"), element("span", "name", name), share);
    blank.disabled = true;
    items.unshift(element("li", "", blank));
  }
  byId("legend", HTMLElement).replaceChildren(...items);
}

/** @param {import("./model.js").Frame} frame */
export function showStatus({ question, longestBin, rowsPerStrip, tooManyArrows, tooManyMarks }) {
  const crowded = [tooManyArrows && "messages", tooManyMarks && "event marks"].filter(Boolean);
  const parts = [
    `${duration(question.to - question.from)} on screen.`,
    longestBin > 1 && `Bars show the mix of each ${duration(longestBin)} or less.`,
    rowsPerStrip > 1 && `Each line of pixels mixes ${rowsPerStrip} rows.`,
    crowded.length > 0 && `Zoom in to see ${crowded.join(" and ")}.`,
  ];
  byId("status", HTMLElement).textContent = parts.filter(Boolean).join(" ");
}
