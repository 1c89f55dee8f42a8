// A trace in memory, and what can be asked of it. A frame is a position in the list of ticks.
import { lastUpTo, Track } from "./track.js";

/**
 * @typedef {{x: number, y: number}} Place In metres.
 * @typedef {{kinds: number, species: string, state: string, label: string, group: string}} Look
 * @typedef {{interests: number, sight: number, fov: number, hearing: number}} Senses
 * @typedef {{name: string, node: number, body?: Body, tick?: number}} Giver
 * @typedef {{action: string, source: string, priority: number, giver?: Giver}} Command
 * @typedef {Command & {outcome: string, detail: string}} Candidate
 * @typedef {{action: string, from: number, to: number, reason: string, entered: boolean}} Run
 *   `entered` is false when the action was already running as the trace began.
 * @typedef {{target?: Body, memory?: Place & {tick: number}}} Sighting
 *   With no memory, the target is perceived anew at each think.
 * @typedef {{depth: number, name: string, text?: string, id?: string, sighting?: Sighting}} Part
 *   A field or an item of a key's value.
 * @typedef {{depth: number, word: string, label: string, action: string}} OutlineRow
 * @typedef {{outline?: OutlineRow[], lights: Map<number, {outcome: string, detail: string}>}} Routine
 * @typedef {Place & {score: number, outcome: string, detail: string}} Spot A query's candidate.
 * @typedef {Place & {name: string, state: string, facing?: number, object?: Body, holder?: Body}} Slot
 * @typedef {Place & {status: string}} Goal
 * @typedef {{parent: number, name: string, body?: Body, state: string}} TreeNode
 * @typedef {{from: number, to: number, sender?: TreeNode, receiver?: TreeNode}} Ends
 *   The nodes are as they were when last in the tree.
 * @typedef {Ends & {frame: number, type: string, name: string, detail: string}} Message
 * @typedef {{frame: number, id: string, fault: string, sentence: string}} Finding
 * @typedef {Place & {hearer: Body}} Noise
 * @typedef {Place & {cell: number, width: number, height: number, runs: number[]}} Grid
 * @typedef {Grid & {flips: number[], flipped: number}} Walls The first `flipped` flips apply.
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
  layers = [this.runs];
  /** @type {Track<Routine>} */
  routine = new Track();
  /** @type {Track<{tick: number, spots: Spot[]}>} */
  queries = new Track();
  /** Of the keys that have ever had any. @type {Map<string, Track<Part[]>>} */
  parts = new Map();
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
  running(frame, layer = 0) {
    const run = this.layers[layer].at(frame);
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
    for (const runs of this.mind?.layers ?? []) {
      const run = runs.values.at(-1);
      if (run?.to === Infinity) run.to = frame - 1;
    }
  }

  /** Its latest look up to this frame, or else its first. @param {number} frame */
  lastLook(frame) {
    const { frames, values } = this.look;
    const at = lastUpTo(frames, frame);
    return values[at] ?? values[at - 1] ?? values[0];
  }

  /** The frame since which its state has been what it is. @param {number} frame */
  stateSince(frame) {
    const { frames, values } = this.look;
    let at = lastUpTo(frames, frame);
    while (at > 0 && values[at - 1]?.state === values[at]?.state) --at;
    return frames[at];
  }

  /** When it died or was removed, if it has been by this frame. @param {number} frame */
  fate(frame) {
    const { frames, values } = this.look;
    let at = lastUpTo(frames, frame);
    while (at >= 0 && !values[at]?.species) --at; // Its body may stay behind.
    const state = values[at]?.state;
    if (state !== "dead" && state !== "removed") return undefined;
    return { state, frame: this.stateSince(frames[at]) };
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
    return `${this.lastLook(this.fate(frame)?.frame ?? frame)?.label} ${this.id}`;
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
  /** The same messages, by the number of each node that sent or received them. */
  mail = /** @type {Map<number, Message[]>} */ (new Map());
  /** By id. @type {Map<string, Track<Slot | undefined>>} */
  slots = new Map();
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

  /** @param {number} number @param {number} frame */
  nodeName(number, frame) {
    const node = this.node(number, frame);
    return node?.name || node?.body?.name(frame) || `node ${number}`;
  }

  /** @param {number} frame */
  slotsAt(frame) {
    return [...this.slots.values()].flatMap((track) => track.at(frame) ?? []);
  }

  /**
   * The frame of a tick, or -1. A rollback repeats ticks, so it is the last up to `frame` if any is.
   * @param {number} tick
   * @param {number} frame
   */
  frameOf(tick, frame) {
    const found = this.ticks.lastIndexOf(tick, frame);
    return found < 0 ? this.ticks.indexOf(tick) : found;
  }

  /** @param {Body} body @param {number} frame @returns {number | undefined} */
  nodeOf(body, frame) {
    for (const [number, track] of this.nodes) {
      if (track.at(frame)?.body === body) return number;
    }
    return undefined;
  }

  /** How many creatures run each action in each frame, on any layer, the most used action first. */
  countActions() {
    const frames = this.ticks.length;
    /** @type {Map<string, Int32Array>} */
    const counts = new Map();
    for (const layer of [...this.bodies.values()].flatMap(({ mind }) => mind?.layers ?? [])) {
      layer.values.forEach((run, i, runs) => {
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
