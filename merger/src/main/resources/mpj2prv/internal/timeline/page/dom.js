// Building the page. Text only ever enters it as text nodes, so a trace's labels cannot become markup.

export const INK = "#1b1f24";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page lacks its ${id}.`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => Promise<void> | void} action
 * @param {(Node | string)[]} children
 */
export function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", () => Promise.resolve().then(action).catch(showError));
  return made;
}

/** @param {string} words */
export function hint(words) {
  return element("p", "hint", words);
}

/** @param {(Node | string)[][]} pairs of a name and a value */
export function facts(pairs) {
  return element("dl", "", ...pairs.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Clears a canvas and fits it to the screen's pixels. The pen works in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = penOf(canvas);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.imageSmoothingEnabled = false;
  pen.font = '12px "Liberation Sans", Helvetica, Arial, sans-serif';
  pen.textBaseline = "middle";
  return pen;
}

/** @param {ImageData} pixels */
export function canvasOf(pixels) {
  const canvas = element("canvas", "");
  canvas.width = pixels.width;
  canvas.height = pixels.height;
  penOf(canvas).putImageData(pixels, 0, 0);
  return canvas;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function showError(error) {
  byId("status", HTMLElement).textContent = `Error: ${messageOf(error)}`;
}
