// Mouse and keyboard on the timeline.

import { clamp } from "./format.js";
import { NAMES_WIDTH } from "./plot.js";

const CLICK_PIXELS = 4;
const WHEEL_PIXELS_PER_DOUBLING = 240;
const PIXELS_PER_WHEEL_LINE = 40;
/** A swipe fades out in small steps of any direction, which must not zoom. */
const SWIPE_PAUSE_MS = 200;

/**
 * @param {import("./plot.js").Plot} plot
 * @param {(x: number, y: number) => void} pick
 */
export function listenToMouse(plot, pick) {
  const { canvas, view } = plot;
  /** @type {{x: number, y: number, state: import("./view.js").ViewState, selects: boolean, moved: boolean} | null} */
  let drag = null;
  let swipesUntil = 0;

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
      // With Shift, some browsers turn the wheel sideways.
      const factor = 2 ** ((unit * (event.deltaY || event.deltaX)) / WHEEL_PIXELS_PER_DOUBLING);
      if (event.shiftKey || event.offsetX < NAMES_WIDTH) view.stretch(factor, clamp(event.offsetY / plot.height, 0, 1));
      else if (Math.abs(event.deltaX) >= Math.abs(event.deltaY) || event.timeStamp < swipesUntil) {
        swipesUntil = event.timeStamp + SWIPE_PAUSE_MS;
        view.centre(plot.timeAt(NAMES_WIDTH + plot.width / 2 + unit * event.deltaX));
      } else view.zoom(factor, clamp((event.offsetX - NAMES_WIDTH) / plot.width, 0, 1));
    },
    { passive: false },
  );

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    drag = { x: event.offsetX, y: event.offsetY, state: view.state, selects: event.shiftKey, moved: false };
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const [right, down] = [event.offsetX - drag.x, event.offsetY - drag.y];
    drag.moved ||= Math.hypot(right, down) > CLICK_PIXELS;
    if (drag.moved && drag.selects) {
      view.select([plot.timeAt(drag.x), plot.timeAt(event.offsetX)]);
    } else if (drag.moved) {
      const { from, to, firstRow } = drag.state;
      const shift = (right * (to - from)) / plot.width;
      view.change({ from: from - shift, to: to - shift, firstRow: firstRow - down / plot.rowHeight });
    }
  });

  canvas.addEventListener("pointerup", (event) => {
    if (drag && !drag.moved) pick(event.offsetX, event.offsetY);
    drag = null;
  });
  canvas.addEventListener("pointercancel", () => {
    drag = null;
  });
}

/** @param {import("./view.js").View} view */
export function listenToKeys(view) {
  /** @type {(share: number) => void} */
  const pan = (share) => view.centre(view.state.from + (0.5 + share) * (view.state.to - view.state.from));
  /** @type {(direction: number) => void} */
  const scroll = (direction) =>
    view.change({ firstRow: view.state.firstRow + direction * Math.ceil(view.state.rows / 4) });
  /** @type {Record<string, () => void>} */
  const actions = {
    "+": () => view.zoom(0.5, 0.5),
    "=": () => view.zoom(0.5, 0.5),
    "-": () => view.zoom(2, 0.5),
    "]": () => view.stretch(0.5, 0.5),
    "[": () => view.stretch(2, 0.5),
    arrowleft: () => pan(-0.25),
    arrowright: () => pan(0.25),
    arrowup: () => scroll(-1),
    arrowdown: () => scroll(1),
    0: () => view.showAll(),
    s: () => view.select([view.state.from, view.state.to]),
    z: () =>
      view.change({ from: view.state.selected[0] ?? view.state.from, to: view.state.selected[1] ?? view.state.to }),
    escape: () => view.select([]),
  };
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    const typing = event.target instanceof Element && event.target.matches("select, #go, #text");
    // Some keyboards need Ctrl and Alt together for a bracket.
    if (action && !typing && !event.metaKey && event.ctrlKey === event.altKey) {
      event.preventDefault();
      action();
    }
  });
}
