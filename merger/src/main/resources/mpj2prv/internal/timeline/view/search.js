// Finding records by their label: the next, the one before, or the longest.

import { barFacts } from "./details.js";
import { byId, element, showError } from "./dom.js";
import { duration } from "./format.js";

/** A record that is jumped to has this many times its length on either side. */
const MARGIN = 1;

/**
 * @param {import("./plot.js").Plot} plot
 * @param {string} colour
 * @param {import("./model.js").Bar} bar
 */
function jumpTo(plot, colour, bar) {
  const { view } = plot;
  const margin = MARGIN * (bar.end - bar.begin);
  plot.picked = { bar };
  byId("details", HTMLElement).replaceChildren(barFacts(view.trace, bar));
  view.change({ colour, hidden: [], from: bar.begin - margin, to: bar.end + margin });
  view.showThread(bar.thread);
}

/**
 * @param {import("./plot.js").Plot} plot
 * @param {string} colour
 * @param {import("./model.js").Bar[]} bars
 */
function ranking(plot, colour, bars) {
  const items = bars.map((bar) => {
    const name = element("span", "name", `${bar.label}, ${plot.view.trace.threadName(bar.thread)}`);
    const button = element("button", "", name, element("span", "share", duration(bar.end - bar.begin)));
    button.addEventListener("click", () => jumpTo(plot, colour, bar));
    return element("li", "", button);
  });
  return element("ol", "", ...items);
}

/**
 * @param {import("./model.js").Source} source
 * @param {import("./plot.js").Plot} plot
 */
export function showSearch(source, plot) {
  const text = byId("text", HTMLInputElement);
  const panel = byId("found", HTMLElement);
  /** @type {(words: string) => void} */
  const say = (words) => panel.replaceChildren(element("p", "hint", words));
  let latest = 0;

  /** @param {string} order */
  const seek = async (order) => {
    const { state } = plot.view;
    const whole = source.trace.description;
    const [from, to] = state.selected.length > 0 ? state.selected : [whole.from, whole.to];
    const { bar } = plot.picked;
    // A step goes on from the chosen record while that is on screen, and otherwise from the screen's edge.
    const start =
      bar && bar.begin <= state.to && bar.end >= state.from
        ? { from: bar.begin, thread: bar.thread }
        : { from: order === "next" ? state.from : state.to, thread: -1 };
    const own = ++latest;
    say("Looking…");
    const found = await source.search({
      text: text.value.trim(),
      colour: state.colour,
      order,
      to,
      ...(order === "longest" ? { from, thread: -1 } : start),
    });
    if (own !== latest) return;
    if (!found) say("No state, call, function or label has that in its name.");
    else if (found.bars.length === 0)
      say(found.note ?? (order === "longest" ? "None is here." : `There is no ${order} one.`));
    else if (order === "longest") panel.replaceChildren(ranking(plot, found.colour, found.bars));
    else {
      panel.replaceChildren();
      jumpTo(plot, found.colour, found.bars[0]);
    }
  };

  for (const order of ["previous", "next", "longest"]) {
    byId(order, HTMLElement).addEventListener("click", () => seek(order).catch(showError));
  }
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter") seek(event.shiftKey ? "previous" : "next").catch(showError);
  });
}
