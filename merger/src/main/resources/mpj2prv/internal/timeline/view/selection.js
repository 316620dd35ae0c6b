// A selected range: its efficiency, who sends to whom, and the command that cuts it.

import { byId, element, facts, penOf, showError } from "./dom.js";
import { duration, instant, percent, size } from "./format.js";

const SETTLE_MS = 120;

/**
 * @param {import("./model.js").Trace} trace
 * @param {import("./model.js").Question} question
 */
function cutCommand(trace, question) {
  /** @type {number[][]} */
  const ranges = [];
  const threads = trace.threadsOfTasksShown(question);
  for (const thread of threads) {
    const task = trace.taskOf[thread] + 1;
    const last = ranges[ranges.length - 1];
    if (last && task <= last[1] + 1) last[1] = task;
    else ranges.push([task, task]);
  }
  const list = ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`));
  const tasks = threads.length < trace.taskOf.length ? ` -tasks ${list.join(",")}` : "";
  return `mpj2prv ${trace.description.arguments} -from ${question.from}ns -to ${question.to}ns${tasks} -o cut.prv`;
}

/** @param {import("./model.js").Matrix} matrix */
function matrixParts({ firstTask, tasksPerCell, side, cells }) {
  if (cells.length === 0) return [element("p", "hint", "No message is sent here.")];
  const canvas = element("canvas", "");
  canvas.id = "matrix";
  canvas.width = canvas.height = side;
  const pen = penOf(canvas);
  const heaviest = cells.reduce((most, cell) => Math.max(most, cell[3]), 1);
  for (const [row, column, , bytes] of cells) {
    pen.fillStyle = `hsl(213 60% ${85 - (65 * bytes) / heaviest}%)`;
    pen.fillRect(column, row, 1, 1);
  }
  const caption = element("p", "hint", `Senders down, receivers across. The darkest is ${size(heaviest)}.`);
  /** @type {(cell: number) => string} */
  const tasksOf = (cell) =>
    `${firstTask + cell * tasksPerCell + 1}${tasksPerCell > 1 ? `-${firstTask + (cell + 1) * tasksPerCell}` : ""}`;
  canvas.addEventListener("pointermove", (event) => {
    const [row, column] = [event.offsetY, event.offsetX].map((at) => Math.floor((side * at) / canvas.clientWidth));
    const [, , count, bytes] = cells.find((cell) => cell[0] === row && cell[1] === column) ?? [0, 0, 0, 0];
    canvas.title = `Task ${tasksOf(row)} to ${tasksOf(column)}: ${count} messages, ${size(bytes)}`;
  });
  /** @type {(field: number) => number} */
  const total = (field) => cells.reduce((sum, cell) => sum + cell[field], 0);
  return [
    facts([
      ["Messages", String(total(2))],
      ["Volume", size(total(3))],
    ]),
    canvas,
    caption,
  ];
}

/**
 * @param {import("./model.js").Trace} trace
 * @param {import("./model.js").Question} question
 * @param {import("./model.js").Figures} figures
 */
function selectionParts(trace, question, { from, to, meanUseful, mostUseful, matrix }) {
  const elapsed = to - from;
  const widened = elapsed > question.to - question.from;
  return [
    facts([
      ["Length", duration(elapsed)],
      ["Parallel efficiency", percent(meanUseful / elapsed)],
      ["Load balance", percent(meanUseful / mostUseful)],
      ["Communication", percent(mostUseful / elapsed)],
    ]),
    ...(widened
      ? [
          element(
            "p",
            "hint",
            `Widened to the nearest times that this page has figures for: ${instant(from)} to ${instant(to)}.`,
          ),
        ]
      : []),
    ...(matrix ? matrixParts(matrix) : []),
    element("code", "", cutCommand(trace, { ...question, from, to })),
  ];
}

/**
 * @param {import("./model.js").Source} source
 * @param {import("./plot.js").Plot} plot
 */
export function showSelections(source, plot) {
  const panel = byId("selection", HTMLElement);
  let shown = "";
  let timer = 0;
  plot.view.listeners.push(() => {
    const { selected, fold, firstRow, rows } = plot.view.state;
    const wanted = [selected, fold, firstRow, rows].join();
    if (wanted === shown) return;
    shown = wanted;
    clearTimeout(timer);
    const hint = selected.length === 0 ? "Shift+drag selects a range of the tasks on screen." : "Adding up…";
    panel.replaceChildren(element("p", "hint", hint));
    if (selected.length === 0) return;
    const question = { ...plot.question(), from: selected[0], to: selected[1] };
    timer = setTimeout(
      () =>
        source.selection(question).then((figures) => {
          if (wanted === shown) panel.replaceChildren(...selectionParts(source.trace, question, figures));
        }, showError),
      SETTLE_MS,
    );
  });
}
