// A trace in memory, and what can be asked of it. A frame is a position in the list of ticks.
import { lastUpTo, Track } from "./track.js";

/**
 * @typedef {{x: number, y: number}} Place In metres.
 * @typedef {{kinds: number, species: string, state: string, label: string, group: string}} Look
 * @typedef {{interests: number, sight: number, fov: number, hearing: number}} Senses
 * @typedef {{action: string, source: string, priority: number}} Command
 * @typedef {Command & {outcome: string, detail: string}} Candidate
 * @typedef {{action: string, from: number, to: number, reason: string, entered: boolean}} Run
 *   `entered` is false when the action was already running as the trace began.
 * @typedef {{target?: Body, memory?: Place & {tick: number}}} Sighting
 *   With no memory, the target is perceived anew at each think.
 * @typedef {Place & {status: string}} Goal
 * @typedef {{parent: number, name: string, body?: Body, state: string}} TreeNode
 * @typedef {{from: number, to: number, type: string, name: string, detail: string}} Message
 * @typedef {{frame: number, id: string, fault: string, sentence: string}} Finding
 * @typedef {Place & {hearer: Body}} Noise
 * @typedef {Place & {cell: number, width: number, height: number, runs: number[]}} Walls
 */

export class Mind {
  /** @type {Track<Senses>} */
  senses = new Track();
  /** @type {number[]} */
  thinks = [];
  /** @type {Track<Candidate[]>} */
  candidates = new Track();
  /** @type {Track<Run>} */
  runs = new Track();
  /** @type {Map<string, Track<Sighting | string | undefined>>} */
  keys = new Map();
  /** @type {Track<Goal | undefined>} */
  goal = new Track();
  /**
   * The changes of verdict, each about the body at the same place in `judged`. A change about no
   * body forgets them all.
   * @type {Track<string>}
   */
  verdicts = new Track();
  /** @type {(Body | undefined)[]} */
  judged = [];

  /** @param {number} frame @returns {number | undefined} */
  lastThink(frame) {
    return this.thinks[lastUpTo(this.thinks, frame)];
  }

  /** The action that ran in this frame, even if it also ended there. @param {number} frame */
  running(frame) {
    const run = this.runs.at(frame);
    return run && frame <= run.to ? run : undefined;
  }

  /** What it made of each body in range at its last think. @param {number} frame */
  perception(frame) {
    /** @type {Map<Body, string>} */
    const found = new Map();
    const { frames, values } = this.verdicts;
    for (let i = 0, last = lastUpTo(frames, frame); i <= last; ++i) {
      const other = this.judged[i];
      if (!other) found.clear();
      else if (values[i] && other.stayed(frames[i], frame)) found.set(other, values[i]);
      else found.delete(other);
    }
    return found;
  }
}

export class Body {
  /** Undefined while the body is absent. @type {Track<Look | undefined>} */
  look = new Track();
  /** @type {Track<number>} */
  height = new Track();
  /** @type {Mind | undefined} */
  mind;
  /** @type {number[]} */
  #left = [];
  /** @type {number[]} */
  #moved = [];
  /** Whole centimetres and degrees, three to a move, as small integers pack best. */
  #poses = /** @type {number[]} */ ([]);

  /** @param {string} id in decimal, since 64 bits do not fit in a number */
  constructor(id) {
    this.id = id;
  }

  /** @param {number} frame @param {number} x @param {number} y @param {number} degrees */
  move(frame, x, y, degrees) {
    this.#moved.push(frame);
    this.#poses.push(x, y, degrees);
  }

  /** @param {number} frame the first without it */
  leave(frame) {
    this.#left.push(frame);
    this.look.set(frame, undefined);
    const run = this.mind?.runs.values.at(-1);
    if (run?.to === Infinity) run.to = frame - 1;
  }

  /** Whether it did not leave between two frames. @param {number} from @param {number} to */
  stayed(from, to) {
    return lastUpTo(this.#left, from) === lastUpTo(this.#left, to);
  }

  /**
   * Between two frames the place is blended. The facing is in radians.
   * @param {number} time in frames
   */
  pose(time) {
    const frame = Math.floor(time);
    const found = Math.max(0, lastUpTo(this.#moved, frame));
    const from = found * 3;
    const to = this.#moved[found + 1] === frame + 1 ? from + 3 : from;
    const poses = this.#poses;
    return {
      x: (poses[from] + (poses[to] - poses[from]) * (time - frame)) / 100,
      y: (poses[from + 1] + (poses[to + 1] - poses[from + 1]) * (time - frame)) / 100,
      facing: (poses[from + 2] * Math.PI) / 180,
    };
  }

  /** @param {Body} other @param {number} frame */
  distance(other, frame) {
    const [here, there] = [this.pose(frame), other.pose(frame)];
    const rise = (other.height.at(frame) ?? 0) - (this.height.at(frame) ?? 0);
    return Math.hypot(there.x - here.x, there.y - here.y, rise);
  }

  /** Such as "Sheep 17". @param {number} frame */
  name(frame) {
    return `${(this.look.at(frame) ?? this.look.values[0])?.label} ${this.id}`;
  }
}

export class Trace {
  title = "";
  tickSeconds = 0.1;
  /** The name of each kind bit. @type {string[]} */
  kinds = [];
  /** Why the trace stops early, if it does. */
  damage = "";
  /** @type {number[]} */
  ticks = [];
  /** @type {Map<string, Body>} */
  bodies = new Map();
  /** @type {Track<Walls>} */
  walls = new Track();
  /** @type {Map<number, Track<TreeNode | undefined>>} */
  nodes = new Map();
  /** The frames in which any node changed. @type {number[]} */
  treeEdits = [];
  /** @type {Map<number, Track<Command[]>>} */
  queues = new Map();
  /** By the frame in which they arrived. @type {Map<number, Message[]>} */
  messages = new Map();
  /** @type {Map<number, Noise[]>} */
  noises = new Map();
  /** Oldest first. @type {Finding[]} */
  findings = [];

  /** @param {number} mask */
  kindNames(mask) {
    const names = [];
    for (let bit = 0; bit < 32; ++bit) {
      if ((mask >>> bit) & 1) names.push(this.kinds[bit] || `kind ${bit}`);
    }
    return names;
  }

  /** @param {number} number @param {number} frame */
  node(number, frame) {
    return this.nodes.get(number)?.at(frame);
  }

  /** @param {Body} body @param {number} frame @returns {number | undefined} */
  nodeOf(body, frame) {
    for (const [number, track] of this.nodes) {
      if (track.at(frame)?.body === body) return number;
    }
    return undefined;
  }

  /** How many creatures run each action in each frame, the most used action first. */
  countActions() {
    const frames = this.ticks.length;
    /** @type {Map<string, Int32Array>} */
    const counts = new Map();
    for (const { mind } of this.bodies.values()) {
      mind?.runs.values.forEach((run, i, runs) => {
        const changes = counts.get(run.action) ?? new Int32Array(frames);
        counts.set(run.action, changes);
        const end = Math.min(run.to + 1, runs[i + 1]?.from ?? frames);
        if (run.from < frames) ++changes[run.from];
        if (end < frames) --changes[end];
      });
    }
    return [...counts]
      .map(([action, count]) => {
        let total = count[0];
        for (let frame = 1; frame < frames; ++frame) total += count[frame] += count[frame - 1];
        return { action, count, total };
      })
      .sort((a, b) => b.total - a.total);
  }
}
