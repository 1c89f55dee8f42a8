// Maps metres on the ground to pixels on the map.

/** @typedef {import("./model.js").Place} Place */

export class Camera {
  /** The place in the middle of the view. @type {Place} */
  centre = { x: 0, y: 0 };
  /** Pixels to the metre. */
  scale = 10;
  /** 1 when y runs down the screen, as in map files; -1 when it runs up. */
  down = 1;
  #view;

  /** @param {{width: number, height: number}} view */
  constructor(view) {
    this.#view = view;
  }

  /** @param {Place} place */
  project({ x, y }) {
    return {
      x: (x - this.centre.x) * this.scale + this.#view.width / 2,
      y: (y - this.centre.y) * this.scale * this.down + this.#view.height / 2,
    };
  }

  /** @param {Place} pixel @param {number} margin in pixels; negative keeps off the edge */
  shows({ x, y }, margin) {
    const { width, height } = this.#view;
    return x > -margin && y > -margin && x < width + margin && y < height + margin;
  }

  /** @param {number} dx @param {number} dy in pixels */
  pan(dx, dy) {
    const { centre, scale, down } = this;
    this.centre = { x: centre.x - dx / scale, y: centre.y - (dy * down) / scale };
  }

  /** Keeps the pixel (x, y) still. @param {number} factor @param {number} x @param {number} y */
  zoom(factor, x = this.#view.width / 2, y = this.#view.height / 2) {
    const [dx, dy] = [x - this.#view.width / 2, y - this.#view.height / 2];
    this.pan(-dx, -dy);
    this.scale = Math.max(0.001, Math.min(400, this.scale * factor));
    this.pan(dx, dy);
  }

  /** @param {Place[]} places */
  fit(places) {
    if (places.length === 0) return;
    const [across, along] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const values = Float64Array.from(places, (place) => place[axis]).sort();
      const [low, high] = [values[0], values[values.length - 1]];
      return { middle: (low + high) / 2, size: Math.max(high - low, 20) };
    });
    this.centre = { x: across.middle, y: along.middle };
    const [width, height] = [this.#view.width - 40, this.#view.height - 120]; // Clear of the tools.
    this.scale = Math.min(Math.max(width, 1) / across.size, Math.max(height, 1) / along.size);
  }
}
