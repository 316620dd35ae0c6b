// The bar above the timeline.

import { byId } from "./dom.js";
import { parseTime } from "./format.js";

/** With the whole run on screen there is nowhere to move to, so going to a time zooms in by this much. */
const GO_TO_ZOOM = 100;

/** @param {import("./view.js").View} view */
export function showControls(view) {
  const whole = view.trace.description;
  document.title = whole.title;
  byId("title", HTMLElement).textContent = whole.title;
  const [colour, fold, marks] = ["colour", "fold", "marks"].map((id) => byId(id, HTMLSelectElement));
  const [arrows, go] = ["arrows", "go"].map((id) => byId(id, HTMLInputElement));
  for (const [id, label] of whole.colourings) colour.add(new Option(label, id));
  for (const [id, label] of whole.types) marks.add(new Option(label, id));

  colour.addEventListener("change", () => view.change({ colour: colour.value, hidden: [] }));
  fold.addEventListener("change", () => view.change({ fold: fold.value, firstRow: 0, rows: Number.POSITIVE_INFINITY }));
  marks.addEventListener("change", () => view.change({ marks: marks.value }));
  arrows.addEventListener("change", () => view.change({ arrows: arrows.checked }));
  byId("whole", HTMLElement).addEventListener("click", () => view.showAll());
  go.addEventListener("input", () => go.setCustomValidity(""));
  go.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    const times = go.value.split("-").map(parseTime);
    if (times.length > 2 || times.some(Number.isNaN) || times[1] <= times[0]) {
      go.setCustomValidity("Give a time with its unit, such as 1.5s, or a range such as 20ms-30ms.");
      go.reportValidity();
      return;
    }
    const length = view.state.to - view.state.from;
    const half = length / 2 / (length === whole.to - whole.from ? GO_TO_ZOOM : 1);
    view.change(times.length === 2 ? { from: times[0], to: times[1] } : { from: times[0] - half, to: times[0] + half });
    go.blur();
  });

  view.listeners.push(() => {
    colour.value = view.state.colour;
    fold.value = view.state.fold;
    marks.value = view.state.marks;
    arrows.checked = view.state.arrows;
  });
}
