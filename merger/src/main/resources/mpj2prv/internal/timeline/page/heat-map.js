// A configuration's table as a heat map, whose cells lead into the timeline.
import { element, freshPen, hint, INK, showError } from "./dom.js";

const HEAT_LEFT = 130;
const HEAT_BOTTOM = 46;
const HEAT_LABEL_LINES = 3;
const HEAT_HEIGHT = 220;
const TALLEST_HEAT_ROW = 20;
const HEAT_LABEL_HEIGHT = 14;

/** @param {number} value */
function cellText(value) {
  return value.toLocaleString(
    "en-US",
    Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 },
  );
}

export class HeatMap {
  /**
   * @param {import("./model.js").Table} table
   * @param {string} colour the id of its control window's colouring
   * @param {import("./details.js").Details} details
   */
  constructor(table, colour, details) {
    this.table = table;
    this.colour = colour;
    this.details = details;
    this.plane = table.planes[0];
    this.canvas = element("canvas", "heat-map");
    this.canvas.style.height = `${Math.min(HEAT_HEIGHT, TALLEST_HEAT_ROW * table.rows.length) + HEAT_BOTTOM}px`;
    this.caption = hint("");
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    this.canvas.addEventListener("pointermove", (event) => {
      const cell = this.cellAt(event);
      this.canvas.title = cell ? this.describe(cell) : "";
      this.canvas.style.cursor = cell ? "pointer" : "";
    });
    this.canvas.addEventListener("click", (event) => this.follow(this.cellAt(event)).catch(showError));
  }

  cellSize() {
    return [
      (this.canvas.clientWidth - HEAT_LEFT) / this.plane.columns.length,
      (this.canvas.clientHeight - HEAT_BOTTOM) / this.table.rows.length,
    ];
  }

  /** @param {MouseEvent} event */
  cellAt({ offsetX, offsetY }) {
    const [width, height] = this.cellSize();
    const [row, column] = [Math.floor(offsetY / height), Math.floor((offsetX - HEAT_LEFT) / width)];
    return this.plane.cells.find((cell) => cell[0] === row && cell[1] === column);
  }

  /** @param {number[]} cell */
  describe([row, column, value]) {
    return `${this.table.rows[row]}, ${this.plane.columns[column]}: ${cellText(value)}`;
  }

  /** @param {number[] | undefined} cell */
  async follow(cell) {
    if (!cell) return;
    const [, , , thread, begin, end] = cell;
    const { view } = this.details.plot;
    const whole = view.trace.description;
    const isOnPage = view.trace.rowsOf(view.state).rowOf[thread] >= 0 && begin <= whole.to && end >= whole.from;
    this.caption.textContent = `${this.describe(cell)}. Its longest piece ${isOnPage ? "is shown above" : "is not on this page"}.`;
    if (!isOnPage) return;
    view.showStretch({ begin, end }, this.colour);
    view.showThread(thread);
  }

  draw() {
    if (this.canvas.clientWidth === 0) return;
    const pen = freshPen(this.canvas);
    const [width, height] = this.cellSize();
    const { cells, columns } = this.plane;
    const { steps } = this.details.plot.view.trace.description.legend;
    const least = cells.reduce((low, cell) => Math.min(low, cell[2]), 0);
    const most = cells.reduce((high, cell) => Math.max(high, cell[2]), 0);
    pen.textAlign = "center";
    for (const [row, column, value] of cells) {
      const step =
        steps[Math.min(steps.length - 1, Math.floor((steps.length * (value - least)) / (most - least || 1)))];
      pen.fillStyle = step.colour;
      pen.fillRect(HEAT_LEFT + column * width, row * height, Math.max(1, width - 0.5), Math.max(1, height - 0.5));
      const text = most < 1 ? cellText(value) : cellText(Number(value.toFixed(2)));
      if (height >= HEAT_LABEL_HEIGHT && pen.measureText(text).width < width) {
        pen.fillStyle = step.ink;
        pen.fillText(text, HEAT_LEFT + (column + 0.5) * width, (row + 0.5) * height);
      }
    }
    pen.fillStyle = INK;
    const widest = columns.reduce((wide, label) => Math.max(wide, pen.measureText(label).width + 8), 0);
    const stride = Math.ceil(widest / width);
    // Each of a few columns may have a name of its own, so their labels take turns on several lines.
    const step = stride <= 2 * HEAT_LABEL_LINES ? 1 : stride;
    pen.textAlign = "left";
    for (let column = 0; column < columns.length; column += step) {
      const lines = step > 1 ? 1 : Math.min(stride, HEAT_LABEL_LINES);
      const [x, top] = [HEAT_LEFT + column * width, this.canvas.clientHeight - HEAT_BOTTOM];
      const below = HEAT_LABEL_HEIGHT * (1 + (column % lines));
      pen.fillRect(x, top, 0.5, below);
      pen.fillText(
        columns[column],
        x + 2,
        top + below - 4,
        Math.min(lines * step * width - 4, this.canvas.clientWidth - x - 2),
      );
    }
    pen.textAlign = "right";
    for (let row = 0; row < this.table.rows.length; row += Math.ceil(HEAT_LABEL_HEIGHT / height)) {
      pen.fillText(
        this.table.rows[row],
        HEAT_LEFT - 6,
        Math.max(HEAT_LABEL_HEIGHT / 2, (row + 0.5) * height),
        HEAT_LEFT - 8,
      );
    }
    const scale = `${this.table.statistic} by ${this.table.columnTitle}, from ${cellText(least)} to ${cellText(most)}.`;
    this.canvas.setAttribute("aria-label", scale);
    this.caption.textContent = `${scale} A click on a cell shows its longest piece.`;
  }

  parts() {
    const { planes, notes } = this.table;
    if (planes.length === 0) return [hint("The table is empty on this trace."), ...notes.map(hint)];
    const menu = element("select", "", ...planes.map(({ label }) => new Option(label)));
    menu.setAttribute("aria-label", "Plane");
    menu.selectedIndex = planes.indexOf(this.plane);
    menu.hidden = this.plane.label === "";
    menu.addEventListener("change", () => {
      this.plane = planes[menu.selectedIndex];
      this.draw();
    });
    return [menu, this.caption, this.canvas, ...notes.map(hint)];
  }
}
