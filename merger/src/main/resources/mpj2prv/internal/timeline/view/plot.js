// Draws the timeline. The latest frame is stretched to the view at once, so that it never waits for the next.

import { byId, freshPen, penOf } from "./dom.js";
import { clamp, ticks } from "./format.js";
import { BAR_SHARE, channelsOf } from "./painter.js";

export const INK = "#1b1f24";
export const NAMES_WIDTH = 132;
export const RIGHT_MARGIN = 18;
const AXIS_HEIGHT = 28;
const TALLEST_ROW = 72;
const ARROW_HEAD = 7;
/** Beyond this many, arrows get fainter and lose their heads. */
export const FEW_ARROWS = 400;

export class Plot {
  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.view = view;
    this.canvas = byId("plot", HTMLCanvasElement);
    /** @type {import("./model.js").Frame | null} */
    this.frame = null;
    /** @type {{bar?: import("./model.js").Bar, arrow?: import("./model.js").Arrow}} */
    this.picked = {};
  }

  get width() {
    return Math.max(1, this.canvas.clientWidth - NAMES_WIDTH - RIGHT_MARGIN);
  }

  get height() {
    return clamp(this.canvas.clientHeight - AXIS_HEIGHT, 1, TALLEST_ROW * this.view.state.rows);
  }

  get rowHeight() {
    return this.height / this.view.state.rows;
  }

  /** @param {number} time */
  x(time) {
    const { from, to } = this.view.state;
    return NAMES_WIDTH + (this.width * (time - from)) / (to - from);
  }

  /** @param {number} x */
  timeAt(x) {
    const { from, to } = this.view.state;
    return from + ((x - NAMES_WIDTH) * (to - from)) / this.width;
  }

  /** @param {number} row */
  top(row) {
    return (row - this.view.state.firstRow) * this.rowHeight;
  }

  /** @param {number} thread */
  middleOf(thread) {
    return this.top(this.view.trace.rowOf[this.view.state.fold][thread] + 0.5);
  }

  /** @param {number} thread */
  markTip(thread) {
    return this.middleOf(thread) - (BAR_SHARE * this.rowHeight) / 2;
  }

  /**
   * x and y of both ends. An end far outside is pulled in along its line, since a canvas loses precision there.
   * @param {import("./model.js").Arrow} arrow
   */
  endsOf([sender, receiver, sent, , , flight]) {
    const ends = [
      [this.x(sent), this.middleOf(sender)],
      [this.x(sent + flight), this.middleOf(receiver)],
    ];
    return ends.flatMap(([x, y], i) => {
      const [otherX, otherY] = ends[1 - i];
      const near = clamp(x, 0, this.canvas.clientWidth);
      return [near, near === x || otherX === x ? y : y + ((near - x) / (otherX - x)) * (otherY - y)];
    });
  }

  /**
   * The pixel of the bars at a place, unless that lies between two rows.
   * @param {import("./model.js").Frame} frame
   * @param {number} x
   * @param {number} y
   * @returns {import("./model.js").Pixel | null}
   */
  pixelAt({ question, image, firstRow, rowsPerStrip, strips, stripHeight, longestBin }, x, y) {
    const strip = Math.floor((y - this.top(firstRow)) / this.rowHeight / rowsPerStrip);
    const height = Math.round(BAR_SHARE * this.rowHeight);
    const top = Math.round(this.top(firstRow + strip + 0.5) - height / 2);
    const line = stripHeight === 1 ? 0 : Math.floor(((Math.floor(y) + 0.5 - top) * stripHeight) / height);
    const span = (question.to - question.from) / image.width;
    const column = Math.floor((this.timeAt(Math.floor(x) + 0.5) - question.from) / span);
    if (strip < 0 || strip >= strips || line < 0 || line >= stripHeight || column < 0 || column >= image.width)
      return null;
    const [red, green, blue] = penOf(image).getImageData(column, strip * stripHeight + line, 1, 1).data;
    return {
      ...question,
      from: Math.floor(question.from + column * span),
      to: Math.ceil(question.from + (column + 1) * span),
      firstRow: firstRow + strip * rowsPerStrip,
      rows: rowsPerStrip,
      grain: longestBin > 1 ? longestBin : 0,
      rgb: (red << 16) | (green << 8) | blue,
    };
  }

  /** @returns {import("./model.js").Question} */
  question() {
    const { selected: _, ...state } = this.view.state;
    return {
      ...state,
      width: Math.min(8192, Math.round(this.width * devicePixelRatio)),
      height: Math.round(this.height),
    };
  }

  draw() {
    const pen = freshPen(this.canvas);
    this.drawNames(pen);
    this.drawAxis(pen);
    pen.beginPath();
    pen.rect(NAMES_WIDTH, 0, this.width, this.height);
    pen.clip();
    if (this.frame?.question.fold === this.view.state.fold) {
      this.drawBars(pen, this.frame);
      this.drawBarNames(pen, this.frame);
      this.drawMarks(pen, this.frame);
      const few = this.frame.arrows.length <= FEW_ARROWS;
      pen.globalAlpha = few ? 0.85 : 0.35;
      pen.lineWidth = few ? 1 : 0.6;
      for (const arrow of this.frame.arrows) this.drawArrow(pen, arrow, few);
      pen.globalAlpha = 1;
    }
    this.drawChosen(pen);
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawNames(pen) {
    const { fold, firstRow, rows } = this.view.state;
    const stride = 2 ** Math.max(0, Math.ceil(Math.log2(15 / this.rowHeight)));
    pen.fillStyle = INK;
    pen.textAlign = "right";
    for (let row = Math.ceil(firstRow / stride) * stride; row < firstRow + rows; row += stride) {
      const name = this.view.trace.rowName(fold, row);
      pen.fillText(
        name.length > 22 ? `…${name.slice(-21)}` : name,
        NAMES_WIDTH - 8,
        Math.max(6, this.top(row + 0.5)),
        NAMES_WIDTH - 12,
      );
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawAxis(pen) {
    pen.textAlign = "center";
    pen.fillRect(NAMES_WIDTH, this.height, this.width, 1);
    for (const [time, label] of ticks(this.view.state.from, this.view.state.to, Math.max(2, this.width / 110))) {
      const x = this.x(time);
      pen.fillRect(Math.round(x), this.height, 1, 5);
      pen.fillText(label, Math.min(x, this.canvas.clientWidth - pen.measureText(label).width / 2), this.height + 15);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {import("./model.js").Frame} frame
   */
  drawBars(pen, { question, image, firstRow, rowsPerStrip, strips, stripHeight }) {
    const left = this.x(question.from);
    const width = this.x(question.to) - left;
    if (stripHeight === 1) {
      pen.drawImage(image, left, this.top(firstRow), width, strips * rowsPerStrip * this.rowHeight);
      return;
    }
    const height = Math.round(BAR_SHARE * this.rowHeight);
    for (let strip = 0; strip < strips; strip++) {
      const top = Math.round(this.top(firstRow + strip + 0.5) - height / 2);
      pen.drawImage(image, 0, strip * stripHeight, image.width, stripHeight, left, top, width, height);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {import("./model.js").Frame} frame
   */
  drawBarNames(pen, frame) {
    const entries = new Map(frame.legend.map((entry) => [entry.key, entry]));
    for (const [row, begin, end, key] of frame.bars) {
      const entry = entries.get(key);
      if (entry && pen.measureText(entry.label).width + 6 < this.x(end) - this.x(begin)) {
        const [red, green, blue] = channelsOf(entry.colour);
        pen.fillStyle = 299 * red + 587 * green + 114 * blue < 140_000 ? "#fff" : INK;
        pen.fillText(entry.label, this.x((begin + end) / 2), this.top(row + 0.5));
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {import("./model.js").Frame} frame
   */
  drawMarks(pen, frame) {
    const height = Math.min(6, 0.2 * this.rowHeight);
    pen.fillStyle = "#59626d";
    pen.beginPath();
    for (const [thread, time] of frame.marks) {
      const [x, tip] = [this.x(time), this.markTip(thread)];
      pen.moveTo(x, tip);
      pen.lineTo(x - height / 2, tip - height);
      pen.lineTo(x + height / 2, tip - height);
    }
    pen.fill();
    pen.fillStyle = pen.strokeStyle = INK;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {import("./model.js").Arrow} arrow
   * @param {boolean} withHead
   */
  drawArrow(pen, arrow, withHead) {
    const [fromX, fromY, x, y] = this.endsOf(arrow);
    pen.beginPath();
    pen.moveTo(fromX, fromY);
    pen.lineTo(x, y);
    pen.stroke();
    if (withHead) {
      const angle = Math.atan2(fromY - y, fromX - x);
      pen.beginPath();
      pen.moveTo(x, y);
      for (const side of [-0.35, 0.35])
        pen.lineTo(x + ARROW_HEAD * Math.cos(angle + side), y + ARROW_HEAD * Math.sin(angle + side));
      pen.fill();
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawChosen(pen) {
    /** @type {(time: number) => number} */
    const nearX = (time) => clamp(this.x(time), 0, this.canvas.clientWidth);
    const { bar, arrow } = this.picked;
    pen.fillStyle = pen.strokeStyle = "#00c853";
    pen.lineWidth = 3;
    if (arrow) this.drawArrow(pen, arrow, true);
    if (bar)
      pen.strokeRect(
        nearX(bar.begin),
        this.markTip(bar.thread),
        nearX(bar.end) - nearX(bar.begin),
        BAR_SHARE * this.rowHeight,
      );
    if (this.view.state.selected.length > 0) {
      const [left, right] = this.view.state.selected.map(nearX);
      pen.fillStyle = "#ffffffa0";
      pen.fillRect(0, 0, left, this.height);
      pen.fillRect(right, 0, this.canvas.clientWidth, this.height);
      pen.fillStyle = INK;
      for (const x of [left, right]) pen.fillRect(x, 0, 1, this.height);
    }
  }
}
