// Actions over time: a stacked chart of everyone's, and a strip for each layer of the selected one.
import { byId, chip, make } from "./dom.js";
import { ink } from "./palette.js";
import { Surface } from "./surface.js";

export class Chart {
  #session;
  #chart;
  #strip;
  #counts;
  /** The stack does not change as time passes, so it is drawn once for each size. */
  #stack = new OffscreenCanvas(1, 1);

  /** @param {import("./session.js").Session} session @param {() => void} redraw */
  constructor(session, redraw) {
    this.#session = session;
    const scrub = (/** @type {number} */ x) =>
      session.pauseAt(Math.floor((x / this.#chart.width) * (session.lastFrame + 1)));
    /** @type {import("./surface.js").Gestures} */
    const gestures = { click: scrub, drag: (_dx, _dy, x) => scrub(x) };
    this.#chart = new Surface(byId("chart", HTMLCanvasElement), redraw, gestures);
    this.#strip = new Surface(byId("timeline", HTMLCanvasElement), redraw, gestures);

    this.#counts = session.actions.map(() => make("span", "count"));
    const buttons = session.actions.map(({ action }, i) =>
      Object.assign(make("button", "", chip(action, session.colourOf(action)), this.#counts[i]), {
        title: "Go to the next creature that starts this action",
        onclick: () => session.findAction(action),
      }),
    );
    byId("actions").replaceChildren(...buttons);
    const minds = [...session.trace.bodies.values()].flatMap(({ mind }) => mind ?? []);
    const layers = minds.reduce((most, mind) => Math.max(most, mind.layers.length), 1);
    document.body.style.setProperty("--layers", String(layers));
  }

  draw() {
    const { actions, frame } = this.#session;
    actions.forEach(({ count }, i) => (this.#counts[i].textContent = String(count[frame])));

    const pen = this.#chart.begin();
    const { width, height } = pen.canvas;
    if (this.#stack.width !== width || this.#stack.height !== height) this.#paint(width, height);
    pen.drawImage(this.#stack, 0, 0, this.#chart.width, this.#chart.height);
    this.#drawCursor(pen, this.#chart);
    this.#drawStrip();
  }

  /** @param {number} width @param {number} height */
  #paint(width, height) {
    const session = this.#session;
    const frames = session.lastFrame + 1;
    this.#stack = new OffscreenCanvas(width, height);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (this.#stack.getContext("2d"));
    const tops = new Float64Array(width);
    // A column is the mean of its frames, so that a brief action shows in a long trace.
    const layers = session.actions.map(({ action, count }) => {
      for (let x = 0; x < width; ++x) {
        const first = Math.floor((x * frames) / width);
        const end = Math.max(first + 1, Math.floor(((x + 1) * frames) / width));
        tops[x] += count.subarray(first, end).reduce((a, b) => a + b) / (end - first);
      }
      return { action, tops: tops.slice() };
    });
    const scale = height / Math.max(1, ...tops);
    for (const layer of layers.reverse()) {
      pen.beginPath();
      pen.moveTo(0, height);
      layer.tops.forEach((top, x) => pen.lineTo(x, height - top * scale));
      pen.lineTo(width, height - layer.tops[width - 1] * scale);
      pen.lineTo(width, height);
      pen.fillStyle = session.colourOf(layer.action);
      pen.fill();
    }
    pen.globalCompositeOperation = "source-atop";
    pen.fillStyle = `${ink.outside}48`;
    pen.fillRect(0, 0, width, height);
    pen.globalCompositeOperation = "source-over";
    pen.fillStyle = ink.fault;
    for (const { frame } of session.trace.findings) {
      pen.fillRect(((frame + 0.5) * width) / frames - 1, 0, 3, height / 5);
    }
  }

  #drawStrip() {
    const session = this.#session;
    const { body, frame } = session;
    const layers = body?.mind?.layers ?? [];
    const pen = this.#strip.begin();
    const { width, height } = this.#strip;
    const scale = width / (session.lastFrame + 1);
    byId("timeline-name").textContent = body?.mind ? body.name(frame) : "Nobody picked";
    layers.forEach(({ values: runs }, layer) => {
      const [top, tall] = [(layer * height) / layers.length, height / layers.length];
      runs.forEach((run, i) => {
        const left = run.from * scale;
        const right = Math.min(width, Math.min(run.to + 1, runs[i + 1]?.from ?? Infinity) * scale);
        pen.fillStyle = session.colourOf(run.action);
        pen.fillRect(left, top, Math.max(1, right - left - 1), tall - 1);
        if (right - left < 30 || pen.measureText(run.action).width + 10 > right - left) return;
        pen.fillStyle = ink.outside;
        pen.fillText(run.action, left + 5, top + tall / 2);
      });
    });
    this.#drawCursor(pen, this.#strip);
  }

  /** @param {CanvasRenderingContext2D} pen @param {Surface} surface */
  #drawCursor(pen, { width, height }) {
    const x = ((this.#session.time + 0.5) * width) / (this.#session.lastFrame + 1);
    pen.fillStyle = ink.outside;
    pen.fillRect(x - 2, 0, 4, height);
    pen.fillStyle = "#ffffff";
    pen.fillRect(x - 1, 0, 2, height);
  }
}
