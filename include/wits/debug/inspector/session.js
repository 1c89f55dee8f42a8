// What the user is looking at: a trace, a moment in it, and a selection.
import { dealColours, ink } from "./palette.js";
import { entry } from "./track.js";

/** @typedef {import("./model.js").Body} Body */

export class Session {
  /** In frames; a fraction while playing. */
  time = 0;
  playing = false;
  /** @type {Body | undefined} */
  body;
  /** A node of the command tree, selected for itself. @type {number | undefined} */
  #node;
  /** The body that the selected creature is being asked about. @type {Body | undefined} */
  subject;
  #changed;

  /** @param {import("./model.js").Trace} trace @param {() => void} changed */
  constructor(trace, changed) {
    this.trace = trace;
    this.#changed = changed;
    this.lastFrame = trace.ticks.length - 1;
    this.actions = trace.countActions();
    this.actionColours = dealColours(this.actions.map(({ action }) => action));

    /** @type {Map<string, {members: Set<Body>, creature: boolean}>} */
    const groups = new Map();
    for (const body of trace.bodies.values()) {
      for (const look of body.look.values) {
        if (!look) continue;
        const make = () => ({ members: new Set(), creature: Boolean(look.species) });
        entry(groups, look.group, make).members.add(body);
      }
    }
    const sorted = [...groups].sort(
      ([, a], [, b]) => Number(b.creature) - Number(a.creature) || b.members.size - a.members.size,
    );
    const colours = dealColours(sorted.map(([name]) => name));
    /** The bodies that share a species and kinds, creatures first, then the largest group. */
    this.groups = new Map(
      sorted.map(([name, { members, creature }], rank) => [
        name,
        { rank, creature, size: members.size, colour: colours.get(name) ?? ink.faint },
      ]),
    );
    this.hasSides = this.#findSides();
  }

  /** Whether creatures are in teams, or creatures of several groups are in several command trees. */
  #findSides() {
    const { bodies, nodes } = this.trace;
    if ([...bodies.values()].some(({ mind }) => mind?.keys.has("Its team"))) return true;
    const first = [...nodes.values()].flatMap((track) => track.values[0] ?? []);
    const groups = new Set(first.flatMap(({ body }) => body?.lastLook(0)?.group ?? []));
    return groups.size > 1 && first.filter(({ parent }) => parent < 0).length > 1;
  }

  /** @param {Body} body */
  groupColour(body) {
    return this.groups.get(body.lastLook(this.frame)?.group ?? "")?.colour ?? ink.faint;
  }

  get frame() {
    return Math.floor(this.time);
  }

  get node() {
    return this.body ? this.trace.nodeOf(this.body, this.frame) : this.#node;
  }

  /** @param {string | undefined} action */
  colourOf(action) {
    return (action !== undefined && this.actionColours.get(action)) || ink.faint;
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.max(0, Math.min(this.lastFrame, time));
    if (this.time === this.lastFrame) this.playing = false;
    this.#changed();
  }

  /** Stops on a whole frame. @param {number} frame */
  pauseAt(frame) {
    this.playing = false;
    this.seek(frame);
  }

  togglePlay() {
    this.playing = !this.playing;
    this.seek(this.playing && this.frame === this.lastFrame ? 0 : this.frame);
  }

  /** Goes to the selected creature's next or previous enter. @param {1 | -1} direction */
  skip(direction) {
    const starts = (this.body?.mind?.layers.flatMap((runs) => runs.frames) ?? []).sort(
      (a, b) => a - b,
    );
    const found =
      direction > 0 ? starts.find((f) => f > this.frame) : starts.findLast((f) => f < this.frame);
    if (found !== undefined) this.pauseAt(found);
  }

  /** @param {Body | undefined} body @param {number} [node] */
  select(body, node) {
    this.body = body;
    this.#node = node;
    this.subject = undefined;
    this.#changed();
  }

  /**
   * Selects a body, or asks the selected creature about it.
   * @param {Body | undefined} body
   * @param {boolean} ask
   */
  pick(body, ask) {
    if (ask && this.body?.mind) this.ask(body);
    else this.select(body);
  }

  /** @param {number} node */
  selectNode(node) {
    this.select(this.trace.node(node, this.frame)?.body, node);
  }

  /** Goes to the next time that any creature enters `action`. @param {string} action */
  findAction(action) {
    const frames = this.lastFrame + 1;
    let best;
    for (const body of this.trace.bodies.values()) {
      for (const run of body.mind?.layers.flatMap((runs) => runs.values) ?? []) {
        const wait = (run.from - this.frame - 1 + frames) % frames;
        if (run.action === action && wait < (best?.wait ?? frames)) best = { body, run, wait };
      }
    }
    if (!best) return;
    this.select(best.body);
    this.pauseAt(best.run.from);
  }

  /** @param {Body | undefined} subject */
  ask(subject) {
    this.subject = subject;
    this.#changed();
  }
}
