// Finding records by their label: the next, the one before, or the longest; and the longest waits.

import { button, byId, element, hint, messageOf } from "./dom.js";
import { duration } from "./format.js";
import { SETTLE_MS } from "./selection.js";

/** @type {(entries: {name: string, length: number, jump: () => Promise<void>}[]) => HTMLElement} */
const ranking = (entries) =>
  element(
    "ol",
    "lines",
    ...entries.map(({ name, length, jump }) =>
      element(
        "li",
        "",
        button("line", jump, element("span", "name", name), element("span", "share", duration(length))),
      ),
    ),
  );

/**
 * @param {import("./details.js").Details} details
 * @param {string} order
 * @param {string} text
 */
async function seek(details, order, text) {
  const { source, plot, trace } = details;
  const { state } = plot.view;
  const { bar } = plot.picked;
  // A step goes on from the chosen record while that is on screen, and otherwise from the screen's edge.
  const start =
    bar && bar.begin <= state.to && bar.end >= state.from
      ? { from: bar.begin, thread: bar.thread, tasks: "" }
      : { from: order === "next" ? state.from : state.to, thread: -1, tasks: "" };
  const seeksCalls = text === "" && state.colour === "state" && trace.hasColouring("mpi");
  const found = await source.search({
    ...plot.view.part(),
    ...(order === "longest" ? { thread: -1 } : start),
    text,
    colour: seeksCalls ? "mpi" : state.colour,
    order,
  });
  if (!found) return [hint("No state, call, function or label has that in its name.")];
  if (found.bars.length === 0)
    return [hint(found.note ?? (order === "longest" ? "None is here." : `There is no ${order} one.`))];
  if (order !== "longest") {
    await details.jumpTo(found.bars[0], found.colour);
    return [];
  }
  return [
    ranking(
      found.bars.map((each) => ({
        name: `${each.label}, ${trace.nameOf(each.thread)}`,
        length: each.end - each.begin,
        jump: () => details.jumpTo(each, found.colour),
      })),
    ),
  ];
}

/** @param {import("./details.js").Details} details */
async function seekWaits(details) {
  const { source, plot, trace } = details;
  await source.explanation;
  const waits = await source.waits(plot.view.part());
  if (waits.length === 0) return [hint("No call waits for another here, as far as the trace shows.")];
  return [
    ranking(
      waits.map(([thread, begin, length, kind, partner]) => ({
        name: `${trace.nameOf(thread)} for ${trace.nameOf(partner)}`,
        length,
        jump: () => details.goTo({ thread, begin, end: begin + length, colour: "mpi", isRecord: true }, kind),
      })),
    ),
  ];
}

/** @param {import("./details.js").Details} details */
export function showSearch(details) {
  const text = byId("text", HTMLInputElement);
  const panel = byId("found", HTMLElement);
  const { view } = details.plot;
  let latest = 0;
  /** The ranking on show, and the part that it is of. */
  let ranked = { order: "", part: "" };

  /** @param {string} order */
  const ask = async (order) => {
    const own = ++latest;
    const isRanking = order === "longest" || order === "waits";
    ranked = { order: isRanking ? order : "", part: JSON.stringify(view.part()) };
    const where =
      view.state.selected.length > 0
        ? "the selection"
        : details.trace.description.isPart
          ? "this page"
          : "the whole run";
    byId("ranked", HTMLElement).textContent = isRanking
      ? `The longest ${order === "waits" ? "waits " : ""}in ${where}`
      : "";
    panel.replaceChildren(hint("Looking…"));
    const asked = order === "waits" ? seekWaits(details) : seek(details, order, text.value.trim());
    const parts = await asked.catch((error) => [hint(messageOf(error))]);
    if (own === latest) panel.replaceChildren(...parts);
  };

  for (const order of ["previous", "next", "longest", "waits"]) {
    byId(order, HTMLElement).addEventListener("click", () => ask(order));
  }
  let timer = 0;
  view.listeners.push(() => {
    clearTimeout(timer);
    timer = setTimeout(
      () => ranked.order && ranked.part !== JSON.stringify(view.part()) && ask(ranked.order),
      SETTLE_MS,
    );
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter") ask(event.shiftKey ? "previous" : "next");
  });
}
