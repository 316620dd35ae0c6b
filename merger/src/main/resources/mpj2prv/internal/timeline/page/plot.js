// Draws the timeline. The latest frame is stretched to the view at once, so that it never waits for the next.

import { byId, freshPen, INK, penOf } from "./dom.js";
import { clamp, ticks } from "./format.js";
import { CHOSEN, drawChosen, drawPath } from "./overlays.js";
import { BAR_SHARE } from "./painter.js";

export const NAMES_WIDTH = 132;
export const RIGHT_MARGIN = 18;
const AXIS_HEIGHT = 28;
const NAME_HEIGHT = 15;
const LEAST_NAMED_HEIGHT = 12;
const LEAST_NAMED_WIDTH = 24;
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
    /** @type {{bar?: import("./model.js").Bar, stretch?: import("./model.js").Place, arrow?: import("./model.js").Arrow, waits?: import("./model.js").Wait[]}} */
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

  /**
   * A canvas loses precision far outside itself.
   * @param {number} time
   */
  nearX(time) {
    return clamp(this.x(time), 0, this.canvas.clientWidth);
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
    return this.top(this.view.trace.rowsOf(this.view.state).rowOf[thread] + 0.5);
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
   * The strip that a line of the screen shows.
   * @param {number} y
   * @param {number} firstRow
   * @param {number} rowsPerStrip
   */
  stripAt(y, firstRow, rowsPerStrip) {
    return Math.floor((y + 0.5 - this.top(firstRow)) / this.rowHeight / rowsPerStrip);
  }

  /**
   * The pixel of the bars at a place, unless that lies between two rows.
   * @param {import("./model.js").Frame} frame
   * @param {number} x
   * @param {number} y
   * @returns {import("./model.js").Pixel | null}
   */
  pixelAt({ question, image, firstRow, rowsPerStrip, strips, stripHeight, longestBin, scale }, x, y) {
    const strip = this.stripAt(Math.floor(y), firstRow, rowsPerStrip);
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
      scale,
      grain: longestBin > 1 ? longestBin : 0,
      rgb: (red << 16) | (green << 8) | blue,
    };
  }

  /** @returns {import("./model.js").Question} */
  question() {
    const { selected: _, tasks: __, ...state } = this.view.state;
    const { explanation } = this.view.trace;
    return {
      ...state,
      // These two have to wait for the analysis.
      sort: explanation?.orders[state.sort] ? state.sort : "number",
      path: state.path && explanation?.hasPath === true,
      width: Math.min(8192, Math.round(this.width * devicePixelRatio)),
      height: Math.round(this.height),
    };
  }

  draw() {
    this.view.readableRows = Math.max(1, Math.floor((this.canvas.clientHeight - AXIS_HEIGHT) / NAME_HEIGHT));
    const pen = freshPen(this.canvas);
    this.drawNames(pen);
    this.drawAxis(pen);
    pen.beginPath();
    pen.rect(NAMES_WIDTH, 0, this.width, this.height);
    pen.clip();
    if (this.frame?.question.fold === this.view.state.fold && this.frame.question.sort === this.question().sort) {
      this.drawBars(pen, this.frame);
      this.drawBordersAndNames(pen, this.frame);
      this.drawMarks(pen, this.frame);
      const few = this.frame.arrows.length <= FEW_ARROWS;
      pen.globalAlpha = few ? 0.85 : 0.35;
      pen.lineWidth = few ? 1 : 0.6;
      for (const arrow of this.frame.arrows) this.drawArrow(pen, arrow, few);
      pen.globalAlpha = 1;
      drawPath(pen, this, this.frame.path);
    }
    drawChosen(pen, this);
  }

  /** @param {CanvasRenderingContext2D} pen */
  drawNames(pen) {
    const { fold, firstRow, rows } = this.view.state;
    const stride = 2 ** Math.max(0, Math.ceil(Math.log2(NAME_HEIGHT / this.rowHeight)));
    const { rowOf, threadIn } = this.view.trace.rowsOf(this.view.state);
    pen.textAlign = "right";
    for (let row = Math.ceil(firstRow / stride) * stride; row < firstRow + rows; row += stride) {
      const name = this.view.trace.nameOf(threadIn[row], fold);
      pen.fillStyle = row === rowOf[this.view.markedThread] ? CHOSEN : INK;
      pen.fillText(
        name.length > 22 ? `…${name.slice(-21)}` : name,
        NAMES_WIDTH - 8,
        Math.max(6, this.top(row + 0.5)),
        NAMES_WIDTH - 12,
      );
    }
    pen.fillStyle = INK;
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
      // Line by line, since browsers round a stretched picture each in its own way, and a pick must know what is where.
      for (let y = 0; y < this.height; y++)
        pen.drawImage(image, 0, this.stripAt(y, firstRow, rowsPerStrip), image.width, 1, left, y, width, 1);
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
  drawBordersAndNames(pen, frame) {
    const lines = new Map(frame.legend.map((line) => [line.key, line]));
    const height = Math.round(BAR_SHARE * this.rowHeight);
    for (const [row, begin, end, key] of frame.bars) {
      const [left, right, middle] = [this.x(begin), this.x(end), this.top(row + 0.5)];
      pen.fillStyle = "#ffffff99";
      for (const edge of [left, right]) pen.fillRect(Math.floor(edge), Math.round(middle - height / 2), 1, height);
      const line = lines.get(key);
      const isRoomy = height >= LEAST_NAMED_HEIGHT && right - left > LEAST_NAMED_WIDTH;
      if (line && isRoomy && pen.measureText(line.label).width + 6 < right - left) {
        pen.fillStyle = line.ink;
        pen.fillText(line.label, (left + right) / 2, middle);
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
}
