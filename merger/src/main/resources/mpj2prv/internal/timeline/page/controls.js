// The bar above the timeline.

import { byId } from "./dom.js";
import { duration, parseTime } from "./format.js";
import { addUp } from "./model.js";

/** With the whole run on screen there is nowhere to move to, so going to a time zooms in by this much. */
const GO_TO_ZOOM = 100;

/**
 * Shows all rows of a thread, task or node. Returns whether the page has one of that name.
 * @param {import("./view.js").View} view
 * @param {string} level
 * @param {string} name as on its row; for a task also its number, and the word TASK or THREAD may be left out
 */
function goToRow(view, level, name) {
  const { trace } = view;
  const names = [name, `${level} ${name}`].map((each) => each.toLowerCase());
  const row = trace.description.folds[level].names.findIndex((each) => names.includes(each.toLowerCase()));
  const { rowOf } = trace.rowsOf({ fold: level, sort: "number" });
  const isByNumber = level === "task" && /^\d+$/.test(name);
  const shownRows = trace.rowsOf(view.state).rowOf;
  const threads = [...rowOf.keys()]
    .filter(
      (thread) =>
        rowOf[thread] >= 0 && (isByNumber ? trace.taskOf[thread] === Number(name) - 1 : rowOf[thread] === row),
    )
    .sort((a, b) => shownRows[a] - shownRows[b]);
  if (threads.length > 0) view.showThread(threads[0], threads[threads.length - 1]);
  return threads.length > 0;
}

/**
 * A time or a range. Where the range's first end has no unit, it has that of the second.
 * @param {string} text
 */
function timesIn(text) {
  const ends = text.split("-").map((end) => end.trim());
  const [unit] = /[^\d.,]*$/.exec(ends[ends.length - 1]) ?? [];
  return ends.map((end) => parseTime(/\d$/.test(end) ? end + unit : end));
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
  const [, level, name] = /^\s*(thread|task|node)\s+(\S.*?)\s*$/i.exec(text) ?? [];
  if (level && goToRow(view, level.toLowerCase(), name)) return "";
  const [, first, last = first] = /^\s*iterations?\s+(\d+)(?:\s*-\s*(\d+))?\s*$/i.exec(text) ?? [];
  if (first) return goToIterations(view, Number(first), Number(last));
  // The end as the page prints it is rounded, and may lie beyond the true one.
  const times = timesIn(text).map((time) =>
    time > whole.to && duration(time) === duration(whole.to) ? whole.to : time,
  );
  if (times.length > 2 || times.some(Number.isNaN) || times[1] <= times[0]) {
    if (["thread", "task", "node"].some((each) => goToRow(view, each, text.trim()))) return "";
    if (level) return `This page has no ${level.toLowerCase()} ${name}.`;
    return "Give a time with its unit, such as 1.5s, a range such as 20ms-30ms, task 3, a row's name, or iteration 5.";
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
  fold.addEventListener("change", () => view.fold(fold.value));
  sort.addEventListener("change", () => view.change({ sort: sort.value, firstRow: 0 }));
  path.addEventListener("change", () => view.change({ path: path.checked }));
  marks.addEventListener("change", () => view.change({ marks: marks.value }));
  // The arrow keys belong to the timeline again once a choice is made.
  for (const menu of [colour, fold, sort, marks])
    menu.addEventListener("change", () => byId("plot", HTMLElement).focus());
  arrows.addEventListener("change", () => view.change({ arrows: arrows.checked }));
  if (whole.isPart)
    byId("whole", HTMLElement).textContent = `All of this page: ${duration(whole.from)} to ${duration(whole.to)}`;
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
