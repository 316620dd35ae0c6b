// Answers the page's questions by asking mpj2prv view.

import { canvasOf } from "./dom.js";
import { Trace } from "./model.js";

/**
 * @param {string} name
 * @param {object} parameters
 */
async function ask(name, parameters) {
  const query = new URLSearchParams(Object.entries(parameters).map(([key, value]) => [key, String(value)]));
  const answer = await fetch(`${name}?${query}`).catch(() => {
    throw new Error("mpj2prv view does not answer. Is it still running, and the tunnel too?");
  });
  if (!answer.ok) throw new Error(await answer.text());
  return answer;
}

/**
 * The answer is null for as long as the ranks are still at work on it.
 * @param {string} name
 * @param {object} parameters
 */
async function askUntilReady(name, parameters) {
  for (;;) {
    const answer = await (await ask(name, parameters)).json();
    if (answer !== null) return answer;
  }
}

/**
 * A frame is the length of a JSON text, that text, and runs of pixels: red, green, blue and length less one.
 * @param {import("./model.js").Question} question
 * @returns {Promise<import("./model.js").Frame>}
 */
async function fetchFrame(question) {
  const buffer = await (await ask("frame", question)).arrayBuffer();
  const length = new DataView(buffer).getInt32(0, true);
  const frame = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  const runs = new Uint8Array(buffer, 4 + length);
  const image = new ImageData(question.width, frame.strips * frame.stripHeight);
  const pixels = new Uint32Array(image.data.buffer);
  for (let run = 0, at = 0; run < runs.length; run += 4) {
    const end = at + runs[run + 3] + 1;
    pixels.fill(0xff000000 | (runs[run + 2] << 16) | (runs[run + 1] << 8) | runs[run], at, end);
    at = end;
  }
  return { ...frame, question, image: canvasOf(image) };
}

/** @returns {Promise<import("./model.js").Source>} */
export async function serverSource() {
  return {
    trace: new Trace(await (await ask("trace", {})).json()),
    frame: fetchFrame,
    bars: async (pixel) => (await ask("bars", pixel)).json(),
    search: async (sought) => (await ask("search", sought)).json(),
    events: async (thread, time) => (await ask("events", { thread, time })).json(),
    links: async ({ thread, begin, end }) => (await ask("links", { thread, from: begin, to: end })).json(),
    waits: async (part) => (await ask("waits", part)).json(),
    matrix: async (part) => (await ask("matrix", part)).json(),
    source: async (place) => (await ask("source", { place })).json(),
    configuration: (id) => askUntilReady("configuration", { id }),
    report: (part) => askUntilReady("report", part),
    explanation: askUntilReady("explanation", {}),
  };
}
