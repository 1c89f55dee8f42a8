// A canvas that keeps sharp at any size, and reports drags, clicks and the wheel.
import { font } from "./palette.js";

/**
 * @typedef {object} Gestures Places are in CSS pixels from the canvas's corner.
 * @property {(dx: number, dy: number, x: number) => void} [drag]
 * @property {(x: number, y: number, shift: boolean) => void} [click]
 * @property {(factor: number, x: number, y: number) => void} [zoom]
 */

const dragPixels = 4;

export class Surface {
  width = 1;
  height = 1;
  /** Where the pointer rests. @type {{x: number, y: number} | undefined} */
  pointer;
  #canvas;

  /**
   * Takes the canvas over from any earlier Surface.
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} redraw
   * @param {Gestures} gestures
   */
  constructor(canvas, redraw, gestures) {
    this.#canvas = canvas;
    /** @type {{x: number, y: number, dragged: boolean} | undefined} */
    let held;
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      held = { x: event.offsetX, y: event.offsetY, dragged: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = ({ offsetX: x, offsetY: y }) => {
      if (held && (held.dragged || Math.hypot(x - held.x, y - held.y) > dragPixels)) {
        gestures.drag?.(x - held.x, y - held.y, x);
        held = { x, y, dragged: true };
      }
      this.pointer = held?.dragged ? undefined : { x, y };
      redraw();
    };
    canvas.onpointerup = (event) => {
      if (held && !held.dragged) gestures.click?.(held.x, held.y, event.shiftKey);
      held = undefined;
    };
    canvas.onpointerleave = canvas.onpointercancel = () => {
      held = this.pointer = undefined;
      redraw();
    };
    canvas.onwheel = (event) => {
      if (!gestures.zoom) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
      gestures.zoom(Math.exp(-pixels / 400), event.offsetX, event.offsetY);
      redraw();
    };
  }

  measure() {
    this.width = Math.max(1, this.#canvas.clientWidth);
    this.height = Math.max(1, this.#canvas.clientHeight);
  }

  /** A blank context that draws in CSS pixels. */
  begin() {
    this.measure();
    const canvas = this.#canvas;
    const [width, height] = [this.width, this.height].map((n) => Math.round(n * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = font;
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
    return pen;
  }
}

/**
 * As much of a text as fits, with a mark if it is cut.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} width
 */
export function fitted(pen, text, width) {
  if (pen.measureText(text).width <= width) return text;
  const letters = [...text].slice(0, 100);
  while (letters.length && pen.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return letters.length ? `${letters.join("")}…` : "";
}

/**
 * Text with a dark rim, to be read over anything.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} colour
 */
export function label(pen, text, x, y, colour) {
  pen.strokeStyle = "#0b0f14";
  pen.lineWidth = 3;
  pen.strokeText(text, x, y);
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {{x: number, y: number}} centre
 * @param {number} radius
 */
export function circle(pen, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * Strokes the current path.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {number} width
 * @param {number[]} [dashes]
 */
export function stroke(pen, colour, width, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} pen @param {{x: number, y: number}[]} points */
export function polyline(pen, points) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}
