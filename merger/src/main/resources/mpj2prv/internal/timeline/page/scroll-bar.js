// The scroll bar of the rows. It is the page's own, because a browser's may be hidden or too short for a million rows.

import { byId } from "./dom.js";

const SHORTEST_THUMB = 24;

/** @param {import("./plot.js").Plot} plot */
export function showScrollBar(plot) {
  const { view } = plot;
  const track = byId("scroll", HTMLElement);
  const thumb = byId("thumb", HTMLElement);
  const beyond = () => view.trace.rowCount(view.state.fold) - view.state.rows;
  let grip = 0;

  view.listeners.push(() => {
    const height = Math.max(SHORTEST_THUMB, (plot.height * view.state.rows) / (view.state.rows + beyond()));
    track.hidden = beyond() === 0;
    track.style.height = `${plot.height}px`;
    track.setAttribute("aria-valuemax", String(beyond()));
    track.setAttribute("aria-valuenow", String(view.state.firstRow));
    thumb.style.height = `${height}px`;
    thumb.style.top = `${((plot.height - height) * view.state.firstRow) / (beyond() || 1)}px`;
  });

  /** @param {PointerEvent} event */
  const follow = (event) => {
    const top = event.clientY - track.getBoundingClientRect().top - grip;
    if (event.buttons === 1) view.change({ firstRow: (beyond() * top) / (track.clientHeight - thumb.clientHeight) });
  };
  track.addEventListener("pointerdown", (event) => {
    grip = event.target === thumb ? event.offsetY : thumb.clientHeight / 2;
    track.setPointerCapture(event.pointerId);
    follow(event);
  });
  track.addEventListener("pointermove", follow);
  track.addEventListener(
    "wheel",
    (event) => {
      view.change({ firstRow: view.state.firstRow + Math.sign(event.deltaY) * Math.ceil(view.state.rows / 8) });
    },
    { passive: true },
  );
}
