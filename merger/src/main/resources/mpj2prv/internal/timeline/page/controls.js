// The bar above the timeline.

import { byId } from "./dom.js";
import { duration, parseTime } from "./format.js";
import { addUp } from "./model.js";

/** With the whole run on screen there is nowhere to move to, so going to a time zooms in by this much. */
const GO_TO_ZOOM = 100;

/**
 * Returns why it cannot go there, or nothing.
 * @param {import("./view.js").View} view
 * @param {string} level
 * @param {string} name a task's number or APPLICATION.TASK, or a node's name
 */
function goToRow(view, level, name) {
  const { trace } = view;
  const row = trace.description.folds[level].names.indexOf(level === "task" ? `TASK ${name}` : name);
  const named = trace.rowsOf({ fold: level, sort: "number" }).threadIn[row] ?? -1;
  const thread = level === "task" && /^\d+$/.test(name) ? trace.taskOf.indexOf(Number(name) - 1) : named;
  if (thread < 0 || !trace.isOfTasks("")(thread)) return `This page has no ${level} ${name}.`;
  view.showThread(thread);
  return "";
}

/**
 * @param {import("./view.js").View} view
 * @param {number} first
 * @param {number} last
 */
function goToIterations(view, first, last) {
  const { explanation } = view.trace;
  if (!explanation) return "The iterations are not worked out yet.";
  const bounds = addUp(explanation.iterationSteps);
  const [from, to] = [bounds[first - explanation.firstIteration], bounds[last + 1 - explanation.firstIteration]];
  if (bounds.length === 0) return "No iterations were found. With -marker, view takes them from an event type.";
  if (!(from < to)) {
    return `This page has the iterations ${explanation.firstIteration} to ${explanation.firstIteration + bounds.length - 2}.`;
  }
  view.change({ from, to });
  return "";
}

/**
 * @param {import("./view.js").View} view
 * @param {string} text
 */
function goTo(view, text) {
  const { trace } = view;
  const whole = trace.description;
  const [, level, name] = /^\s*(task|node)\s+(\S+)\s*$/i.exec(text) ?? [];
  if (level) return goToRow(view, level.toLowerCase(), name);
  const [, first, last = first] = /^\s*iterations?\s+(\d+)(?:\s*-\s*(\d+))?\s*$/i.exec(text) ?? [];
  if (first) return goToIterations(view, Number(first), Number(last));
  const times = text.split("-").map(parseTime);
  if (times.length > 2 || times.some(Number.isNaN) || times[1] <= times[0]) {
    return "Give a time with its unit, such as 1.5s, a range such as 20ms-30ms, task 3, node NAME, or iteration 5.";
  }
  if (times[0] > whole.to || times[times.length - 1] < whole.from) {
    return `This page goes from ${duration(whole.from)} to ${duration(whole.to)}.`;
  }
  const length = view.state.to - view.state.from;
  const half = length / 2 / (length === whole.to - whole.from ? GO_TO_ZOOM : 1);
  view.change(
    times.length === 2
      ? { from: Math.max(times[0], whole.from), to: Math.min(times[1], whole.to) }
      : { from: times[0] - half, to: times[0] + half },
  );
  return "";
}

/** @param {import("./view.js").View} view */
export function showControls(view) {
  const whole = view.trace.description;
  document.title = whole.title;
  byId("title", HTMLElement).textContent = whole.title;
  const [colour, fold, sort, marks] = ["colour", "fold", "sort", "marks"].map((id) => byId(id, HTMLSelectElement));
  const [arrows, path, go] = ["arrows", "path", "go"].map((id) => byId(id, HTMLInputElement));
  for (const [id, label] of whole.colourings) colour.add(new Option(label, id));
  for (const [id, label] of whole.types) marks.add(new Option(label, id));

  colour.addEventListener("change", () => view.change({ colour: colour.value, hidden: [] }));
  fold.addEventListener("change", () => view.change({ fold: fold.value, firstRow: 0, rows: Number.POSITIVE_INFINITY }));
  sort.addEventListener("change", () => view.change({ sort: sort.value, firstRow: 0 }));
  path.addEventListener("change", () => view.change({ path: path.checked }));
  marks.addEventListener("change", () => view.change({ marks: marks.value }));
  // The arrow keys belong to the timeline again once a choice is made.
  for (const menu of [colour, fold, sort, marks])
    menu.addEventListener("change", () => byId("plot", HTMLElement).focus());
  arrows.addEventListener("change", () => view.change({ arrows: arrows.checked }));
  byId("whole", HTMLElement).addEventListener("click", () => view.showAll());
  go.addEventListener("input", () => go.setCustomValidity(""));
  go.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    go.setCustomValidity(goTo(view, go.value));
    if (go.reportValidity()) go.blur();
  });

  view.listeners.push(() => {
    colour.value = view.state.colour;
    fold.value = view.state.fold;
    marks.value = view.state.marks;
    arrows.checked = view.state.arrows;
    const { explanation } = view.trace;
    sort.value = view.state.sort;
    sort.disabled = !explanation?.orders.useful;
    path.checked = view.state.path;
    path.disabled = !explanation?.hasPath;
    path.title = explanation?.hasPath === false ? "This trace has none; the report says why." : "";
  });
}
