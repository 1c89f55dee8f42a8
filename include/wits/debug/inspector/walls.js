// Draws the ground and its walls, and finds where a wall cuts a line of sight.
import { ink } from "./palette.js";
import { polyline, stroke } from "./surface.js";

/** @param {string} colour as #rrggbb */
function pixelOf(colour) {
  const channels = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, 255).buffer)[0];
}

/** A 1 for each blocked cell, row by row. @param {import("./model.js").Walls} walls */
export function blockedCells({ width, height, runs, flips, flipped }) {
  const blocked = new Uint8Array(width * height);
  runs.reduce((at, run, i) => (blocked.fill(i % 2, at, at + run), at + run), 0);
  for (const cell of flips.slice(0, flipped)) blocked[cell] ^= 1;
  return blocked;
}

export class WallGrid {
  #blocked;
  #image;

  /** @param {import("./model.js").Walls} walls */
  constructor(walls) {
    this.walls = walls;
    this.#blocked = blockedCells(walls);
    this.#image = new OffscreenCanvas(walls.width, walls.height);
    this.#paint(0, 0, walls.width, walls.height);
  }

  /** Goes to another moment of the same grid. @param {import("./model.js").Walls} walls */
  show(walls) {
    const old = this.walls;
    const { width, height } = (this.walls = walls);
    const shared = old.flips === walls.flips ? Math.min(old.flipped, walls.flipped) : 0;
    const cells = [old, walls].flatMap(({ flips, flipped }) => flips.slice(shared, flipped));
    for (const cell of cells) this.#blocked[cell] ^= 1;
    for (const cell of new Set(cells)) {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      const [left, low] = [Math.max(x - 1, 0), Math.max(y - 1, 0)];
      this.#paint(left, low, Math.min(x + 2, width) - left, Math.min(y + 2, height) - low);
    }
  }

  /**
   * Walls beside open ground are brighter, so that solid rock stays in the background.
   * @param {number} left @param {number} low @param {number} columns @param {number} rows
   */
  #paint(left, low, columns, rows) {
    const picture = new ImageData(columns, rows);
    const pixels = new Uint32Array(picture.data.buffer);
    const [ground, wall, rock] = [ink.ground, ink.wall, ink.rock].map(pixelOf);
    for (let y = low, at = 0; y < low + rows; ++y) {
      for (let x = left; x < left + columns; ++x, ++at) {
        if (!this.#blocked[y * this.walls.width + x]) pixels[at] = ground;
        else pixels[at] = this.#isBesideGround(x, y) ? wall : rock;
      }
    }
    this.#image.getContext("2d")?.putImageData(picture, left, low);
  }

  /** @param {number} x @param {number} y */
  #isBesideGround(x, y) {
    const { width, height } = this.walls;
    for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, height - 1); ++row) {
      for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, width - 1); ++column) {
        if (!this.#blocked[row * width + column]) return true;
      }
    }
    return false;
  }

  get corners() {
    const { x, y, cell, width, height } = this.walls;
    return [
      { x, y },
      { x: x + width * cell, y: y + height * cell },
    ];
  }

  /** @param {CanvasRenderingContext2D} pen @param {import("./camera.js").Camera} camera */
  draw(pen, camera) {
    const { x, y } = camera.project(this.walls);
    const size = this.walls.cell * camera.scale;
    pen.save();
    pen.translate(x, y);
    pen.scale(size, size * camera.down);
    pen.imageSmoothingEnabled = size < 2;
    pen.drawImage(this.#image, 0, 0);
    pen.restore();
  }

  /**
   * How far a ray gets, to a small part of a cell. This shades the cone; it gives no verdict.
   * @param {import("./model.js").Place} from
   * @param {number} angle
   * @param {number} range
   */
  reach(from, angle, range) {
    const { x, y, cell, width, height } = this.walls;
    const step = Math.max(cell / 12, range / 400);
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
    for (let gone = step; gone < range; gone += step) {
      const column = Math.floor((from.x + dx * gone - x) / cell);
      const row = Math.floor((from.y + dy * gone - y) / cell);
      const inside = column >= 0 && column < width && row >= 0 && row < height;
      if (!inside || this.#blocked[row * width + column]) return gone;
    }
    return range;
  }
}

/**
 * A bar of a round number of metres, in the bottom right corner.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} scale pixels to the metre
 * @param {{width: number, height: number}} view
 */
export function drawScale(pen, scale, { width, height }) {
  const power = 10 ** Math.floor(Math.log10(120 / scale));
  const length = power * ([5, 2].find((n) => n * power * scale <= 120) ?? 1);
  const [left, right, y] = [width - 16 - length * scale, width - 16, height - 14];
  polyline(pen, [
    { x: left, y: y - 5 },
    { x: left, y },
    { x: right, y },
    { x: right, y: y - 5 },
  ]);
  stroke(pen, ink.faint, 1);
  pen.fillStyle = ink.faint;
  pen.textAlign = "center";
  pen.fillText(`${Number(length.toPrecision(1))} m`, (left + right) / 2, y - 11);
  pen.textAlign = "left";
}
