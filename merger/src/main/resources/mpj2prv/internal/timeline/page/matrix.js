// Who sends how much to whom.

import { element, facts, hint, INK, penOf } from "./dom.js";
import { clamp, size } from "./format.js";

const MATRIX_PIXELS = 168;
const MATRIX_LEFT = 50;
const MATRIX_TOP = 32;
const MOST_AXIS_LABELS = 8;

/**
 * @param {import("./model.js").Matrix} matrix
 * @param {number} heaviest
 */
function drawMatrix({ firstTask, tasksPerCell, side, cells }, heaviest) {
  const canvas = element("canvas", "");
  canvas.id = "matrix";
  const [width, height] = [MATRIX_LEFT + MATRIX_PIXELS + 14, MATRIX_TOP + MATRIX_PIXELS + 6];
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  canvas.style.width = `${width}px`;
  const pen = penOf(canvas);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(MATRIX_LEFT, MATRIX_TOP);
  const cell = MATRIX_PIXELS / side;
  for (const [row, column, , bytes] of cells) {
    pen.fillStyle = `hsl(213 60% ${85 - (65 * bytes) / heaviest}%)`;
    pen.fillRect(column * cell, row * cell, Math.max(1, cell), Math.max(1, cell));
  }
  pen.strokeStyle = "#d5dae0";
  pen.strokeRect(-0.5, -0.5, MATRIX_PIXELS + 1, MATRIX_PIXELS + 1);
  pen.fillStyle = INK;
  pen.font = '11px "Liberation Sans", Helvetica, Arial, sans-serif';
  pen.textBaseline = "middle";
  const digits = String(firstTask + side * tasksPerCell).length;
  const stride = Math.ceil(side / (digits > 2 ? MOST_AXIS_LABELS / 2 : MOST_AXIS_LABELS));
  const labels = [];
  for (let place = 0; place < side; place += stride) {
    const label = String(firstTask + place * tasksPerCell + 1);
    labels.push(label);
    pen.textAlign = "right";
    pen.fillText(label, -4, (place + 0.5) * cell);
    pen.textAlign = "center";
    pen.fillText(label, (place + 0.5) * cell, -8);
  }
  pen.fillText("Receiving task", MATRIX_PIXELS / 2, -23);
  pen.rotate(-Math.PI / 2);
  pen.fillText("Sending task", -MATRIX_PIXELS / 2, 7 - MATRIX_LEFT);
  canvas.setAttribute("aria-label", `Sending tasks down, receiving tasks across: ${labels.join(", ")}`);
  return canvas;
}

/** @param {import("./model.js").Matrix} matrix */
export function matrixParts(matrix) {
  const { firstTask, tasksPerCell, side, cells } = matrix;
  if (cells.length === 0) return [hint("No task sends to another here.")];
  const heaviest = cells.reduce((most, cell) => Math.max(most, cell[3]), 1);
  const canvas = drawMatrix(matrix, heaviest);
  /** @type {(cell: number) => string} */
  const tasksOf = (cell) =>
    `${firstTask + cell * tasksPerCell + 1}${tasksPerCell > 1 ? `-${firstTask + (cell + 1) * tasksPerCell}` : ""}`;
  canvas.addEventListener("pointermove", (event) => {
    const places = [event.offsetY - MATRIX_TOP, event.offsetX - MATRIX_LEFT];
    const [row, column] = places.map((at) => clamp(Math.floor((side * at) / MATRIX_PIXELS), 0, side - 1));
    const [, , count, bytes] = cells.find((cell) => cell[0] === row && cell[1] === column) ?? [0, 0, 0, 0];
    canvas.title = `Task ${tasksOf(row)} to ${tasksOf(column)}: ${count} messages, ${size(bytes)}`;
  });
  /** @type {(field: number) => number} */
  const total = (field) => cells.reduce((sum, cell) => sum + cell[field], 0);
  return [
    canvas,
    facts([
      ["Messages", String(total(2))],
      ["Volume", size(total(3))],
      ["Darkest", size(heaviest)],
    ]),
  ];
}
