// The whole run in one strip, with the part that is on screen. A click or drag moves there.

import { byId, freshPen, INK, showError } from "./dom.js";
import { NAMES_WIDTH } from "./plot.js";

const OVERVIEW_TOP = 10;
const OVERVIEW_HEIGHT = 30;

/**
 * @param {import("./model.js").Source} source
 * @param {import("./plot.js").Plot} plot
 */
export function showOverview(source, plot) {
  const { view } = plot;
  const { from, to } = source.trace.description;
  const canvas = byId("overview", HTMLCanvasElement);
  /** @type {HTMLCanvasElement | null} */
  let image = null;
  let colour = "";

  const draw = () => {
    const pen = freshPen(canvas);
    pen.textAlign = "right";
    pen.fillStyle = "#59626d";
    pen.fillText("Whole run", NAMES_WIDTH - 8, OVERVIEW_TOP + OVERVIEW_HEIGHT / 2);
    if (image) pen.drawImage(image, NAMES_WIDTH, OVERVIEW_TOP, plot.width, OVERVIEW_HEIGHT);
    const [left, right] = [view.state.from, view.state.to].map(
      (time) => NAMES_WIDTH + (plot.width * (time - from)) / (to - from),
    );
    pen.fillStyle = "#ffffff90";
    pen.fillRect(NAMES_WIDTH, OVERVIEW_TOP, left - NAMES_WIDTH, OVERVIEW_HEIGHT);
    pen.fillRect(right, OVERVIEW_TOP, canvas.clientWidth, OVERVIEW_HEIGHT);
    pen.strokeStyle = INK;
    pen.lineWidth = 1.5;
    pen.strokeRect(left, OVERVIEW_TOP - 2, Math.max(1, right - left), OVERVIEW_HEIGHT + 4);
  };

  view.listeners.push(() => {
    draw();
    if (colour === view.state.colour) return;
    colour = view.state.colour;
    const rows = source.trace.rowCount("thread");
    const question = {
      ...plot.question(),
      from,
      to,
      fold: "thread",
      firstRow: 0,
      rows,
      hidden: [],
      scale: [],
      sort: "number",
      path: false,
      marks: "none",
      arrows: false,
    };
    source.frame({ ...question, height: Math.min(rows, OVERVIEW_HEIGHT) }).then((frame) => {
      if (frame.question.colour === colour) image = frame.image;
      draw();
    }, showError);
  });

  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.buttons === 1) view.centre(from + ((event.offsetX - NAMES_WIDTH) * (to - from)) / plot.width);
  };
  canvas.addEventListener("pointerdown", follow);
  canvas.addEventListener("pointermove", follow);
}
