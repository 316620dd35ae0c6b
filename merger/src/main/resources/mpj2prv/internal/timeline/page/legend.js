// The legend, whose entries hide and show their bars, and the line that says what a frame leaves out.

import { button, byId, element } from "./dom.js";
import { duration, percent } from "./format.js";

/**
 * @param {import("./view.js").View} view
 * @param {import("./model.js").Frame} frame
 */
export function showLegend(view, frame) {
  const items = frame.legend.map(({ key, label, colour, share }) => {
    const swatch = element("span", "swatch");
    swatch.style.background = colour;
    const toggle = () => {
      const { hidden } = view.state;
      view.change({
        scale: frame.scale,
        hidden: hidden.includes(key) ? hidden.filter((other) => other !== key) : [...hidden, key],
      });
    };
    const line = button(
      "line",
      toggle,
      swatch,
      element("span", "name", label),
      element("span", "share", percent(share)),
    );
    line.setAttribute("aria-pressed", String(!view.state.hidden.includes(key)));
    line.disabled = key === "";
    return element("li", "", line);
  });
  const [, , , unit = ""] = view.trace.description.colourings.find(([id]) => id === frame.question.colour) ?? [];
  const isBlank = frame.legend.every(({ key }) => key === "");
  byId("unit", HTMLElement).textContent = unit && isBlank ? `${unit}: nothing but 0 here` : unit;
  byId("legend", HTMLElement).classList.remove("outdated");
  byId("legend", HTMLElement).replaceChildren(...items);
}

/** Until the next legend and status. */
export function showWaiting() {
  byId("status", HTMLElement).textContent =
    "Waiting for this view. The bars and the legend are still those of the one before.";
  byId("legend", HTMLElement).classList.add("outdated");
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
