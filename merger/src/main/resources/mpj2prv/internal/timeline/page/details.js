// The chosen record: its times, its place in the code, its messages, and whom it waited for.

import { button, byId, element, facts, hint } from "./dom.js";
import { duration, instant, size } from "./format.js";

import { withPlaces } from "./source.js";

const MOST_LISTED_WAITS = 3;
const MOST_LISTED_MESSAGES = 12;
const VIEWS_OF_A_SAMPLE = 20;

export class Details {
  /**
   * @param {import("./model.js").Source} source
   * @param {import("./plot.js").Plot} plot
   */
  constructor(source, plot) {
    this.source = source;
    this.plot = plot;
    this.trace = source.trace;
    /** Counts the choices, so that a slow answer cannot replace a later one. */
    this.turn = 0;
    /** @type {import("./model.js").Bar[]} */
    this.bars = [];
    /** The report's panel provides this. @type {(place: string) => Promise<void>} */
    this.showSource = async () => {};
  }

  /**
   * @param {import("./plot.js").Plot["picked"]} picked
   * @param {Node[]} parts
   */
  show(picked, ...parts) {
    this.turn++;
    this.plot.picked = picked;
    this.plot.draw();
    byId("details", HTMLElement).replaceChildren(...parts);
    byId("details", HTMLElement).parentElement?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number} thread
   * @param {number} time
   */
  async showEvents(thread, time) {
    const events = await this.source.events(thread, time);
    this.show(
      {},
      facts([
        ["Thread", this.trace.nameOf(thread)],
        ["Time", instant(time)],
        ...events.map((event) => this.named(event)),
      ]),
    );
  }

  /** @param {string[]} event */
  named([type, value]) {
    return [this.trace.types.get(type)?.label ?? `Type ${type}`, value];
  }

  /** @param {import("./model.js").Arrow} arrow */
  showArrow(arrow) {
    const [sender, receiver, sent, physicalSend, logicalReceive, flight, bytes, tag] = arrow;
    const stretch = { begin: sent + Math.min(0, flight), end: sent + Math.max(0, flight) };
    this.show(
      { arrow },
      facts([
        ["Sender", this.linkTo(sender, sent, { ...stretch, thread: receiver })],
        ["Receiver", this.linkTo(receiver, sent + flight - 1, { ...stretch, thread: sender })],
        ["Bytes", String(bytes)],
        ["Tag", String(tag)],
        ["Logical send", instant(sent)],
        ["Physical send", instant(sent + physicalSend)],
        ["Logical receive", instant(sent + logicalReceive)],
        ["Physical receive", instant(sent + flight)],
        ["Duration", duration(flight)],
      ]),
    );
  }

  /** @param {import("./model.js").Bar[]} bars the first is the one that is explained */
  async showBars(bars) {
    this.bars = bars;
    const turn = ++this.turn;
    if (bars.length === 0) return this.show({}, hint("Nothing is drawn there."));
    const { pairs, waits } = bars[0].isSum ? { pairs: [], waits: [] } : await this.explain(bars[0]);
    const parts = bars.map(({ thread, label, begin, end }, i) =>
      facts([
        ["Thread", this.trace.nameOf(thread)],
        ["Shows", label],
        ["Begin", instant(begin)],
        ["End", instant(end)],
        ["Duration", duration(end - begin)],
        ...(i === 0 ? pairs : []),
      ]),
    );
    if (turn === this.turn) this.show({ bar: bars[0], waits }, ...parts);
  }

  /** Shows the chosen bar again, once more is known of it. */
  async refresh() {
    if (this.plot.picked.bar) await this.showBars(this.bars);
  }

  /**
   * @param {number} thread
   * @param {number} time
   * @param {string} colour
   * @returns {Promise<import("./model.js").Bar | undefined>}
   */
  async recordAt(thread, time, colour) {
    if (!this.trace.hasColouring(colour)) return undefined;
    const found = await this.source.search({ text: "", colour, order: "at", thread, from: time, to: time, tasks: "" });
    return found?.colour === colour ? found.bars[0] : undefined;
  }

  /** @param {import("./model.js").Bar} bar */
  async explain(bar) {
    const around = await this.recordAt(bar.thread, bar.begin, "mpi");
    const call = around && around.end >= bar.end ? around : undefined;
    const subject = call ?? bar;
    const [atBegin, atEnd, links] = await Promise.all([
      this.source.events(bar.thread, subject.begin),
      this.source.events(bar.thread, subject.end),
      this.source.links(subject),
    ]);
    // A function may hold many calls, and their longest waits are the ones that matter.
    const waits = links.waits.slice(0, MOST_LISTED_WAITS);
    /** @type {(events: string[][], use: string) => string[][]} */
    const used = (events, use) => events.filter(([type]) => this.trace.types.get(type)?.use === use);
    const parts = used(atBegin, "site").map(([, value]) => value);
    // Without debugging information, the place of a call already names its function.
    const site = parts.filter((name) => !parts.some((place) => place.endsWith(` in ${name}`)));
    const isSiteKnown = site.length > 0 || used(atBegin, "call").length > 0;
    const pairs = [
      ...(call && call.label !== bar.label ? [["In the call", call.label]] : []),
      ...(call && isSiteKnown
        ? [
            [
              "Call site",
              element(
                "span",
                "",
                ...withPlaces(site.join(", ") || "Not traced; enable <callers> in extrae.xml", this.showSource),
              ),
            ],
          ]
        : []),
      ...waits.flatMap(([, begin, length, kind, partner, lag]) => [
        ["Waited", `${duration(length)} (${kind.toLowerCase()})`],
        ["For", this.linkTo(partner, begin + length + lag, subject)],
      ]),
      ...this.messageFacts(subject, links.arrows),
      ...[...(call ? used(atBegin, "other") : []), ...used(atEnd, "counter")].map((event) => this.named(event)),
    ];
    return { pairs, waits };
  }

  /**
   * @param {import("./model.js").Bar} call
   * @param {import("./model.js").Arrow[]} arrows
   */
  messageFacts(call, arrows) {
    const listed = arrows.slice(0, MOST_LISTED_MESSAGES).map(([sender, receiver, sent, , , flight, bytes, tag]) => {
      const leaves = sender === call.thread && sent >= call.begin && sent < call.end;
      const partner = leaves ? this.linkTo(receiver, sent + flight - 1, call) : this.linkTo(sender, sent, call);
      return [
        leaves ? "Sends to" : "Receives from",
        element("span", "", partner, element("br", ""), `${size(bytes)}, tag ${tag}`),
      ];
    });
    return arrows.length > listed.length ? [...listed, ["Messages", "More than are listed"]] : listed;
  }

  /**
   * A link to what a thread does at a time. The stretch that it is linked from stays on screen.
   * @param {number} thread
   * @param {number} time
   * @param {{thread: number, begin: number, end: number}} origin
   */
  linkTo(thread, time, origin) {
    const { view } = this.plot;
    if (!this.trace.isOfTasks("")(thread)) return this.trace.nameOf(thread);
    const follow = async () => {
      const colour = this.trace.hasColouring("mpi") ? "mpi" : "state";
      const record = await this.recordAt(thread, time, colour);
      const { begin, end } = record ?? { begin: time, end: time };
      view.showStretch({ begin: Math.min(begin, origin.begin), end: Math.max(end, origin.end) }, colour);
      view.showThread(thread, origin.thread);
      await this.showBars([record ?? { thread, begin, end, label: "Its part begins here", isSum: true }]);
    };
    return button("link", follow, this.trace.nameOf(thread));
  }

  /**
   * Brings a record on screen, and chooses it.
   * @param {import("./model.js").Bar} bar
   * @param {string} colour
   */
  async jumpTo(bar, colour) {
    this.plot.view.showStretch(bar, colour);
    this.plot.view.showThread(bar.thread);
    await this.showBars([bar]);
  }

  /**
   * @param {import("./model.js").Place} place
   * @param {string} label for a record that a saved page has summed
   */
  async goTo(place, label) {
    const { view } = this.plot;
    const colour = this.trace.hasColouring(place.colour) ? place.colour : view.state.colour;
    if (place.isRecord) {
      const record = await this.recordAt(place.thread, place.begin, place.colour);
      await this.jumpTo(
        record ?? { ...place, label: place.label || `A record that this page has summed (${label})` },
        colour,
      );
    } else {
      // A sample is an instant, which needs some of the run around it.
      const margin =
        place.end - place.begin > 1
          ? 0
          : (this.trace.description.to - this.trace.description.from) / VIEWS_OF_A_SAMPLE / 4;
      view.showStretch({ begin: place.begin - margin, end: place.end + margin }, colour);
      if (place.thread >= 0) view.showThread(place.thread);

      this.bars = [];
      this.show(
        { stretch: place },
        facts([
          ["Thread", place.thread >= 0 ? this.trace.nameOf(place.thread) : "All"],
          ["Stretch", label],
          ["Begin", instant(place.begin)],
          ["End", instant(place.end)],
          ["Duration", duration(place.end - place.begin)],
        ]),
      );
    }
  }
}
