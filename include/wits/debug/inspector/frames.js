// Applies the changes in one line of a trace to the model.
import { Body, Mind } from "./model.js";
import { checksum, Damage, unpack } from "./numbers.js";
import { entry, Track } from "./track.js";

/** @typedef {{body: Body, x: number, y: number, degrees: number, restarted: boolean}} Slot */

const largestGrid = 8192;

/** @param {Record<string, unknown> | null} value */
const isFinding = (value) =>
  ["id", "fault", "sentence"].every((name) => typeof value?.[name] === "string");

export class FrameReader {
  /** @type {string[]} */
  #texts = [];
  /** @type {Map<number, Slot>} */
  #slots = new Map();
  #walls = "";
  #frame = 0;
  #tick = 0;
  #trace;

  /** @param {import("./model.js").Trace} trace */
  constructor(trace) {
    this.#trace = trace;
  }

  /**
   * Each table's name, its width, and what a row does, in the order in which they apply.
   * @type {[string, number, (row: number[]) => void][]}
   */
  #tables = [
    ["gone", 1, (row) => this.#remove(row[0])],
    ["bodies", 6, (row) => this.#declare(row)],
    ["moves", 4, (row) => this.#move(row)],
    ["heights", 2, (row) => this.#slot(row[0]).body.height.set(this.#frame, row[1] / 100)],
    ["thinks", 1, (row) => this.#think(row[0])],
    ["senses", 5, (row) => this.#sense(row)],
    ["verdicts", 3, (row) => this.#judge(row[0], this.#slot(row[1]).body, this.#text(row[2]))],
    ["values", 3, (row) => this.#remember(row, row[2] < 0 ? undefined : this.#text(row[2]))],
    ["sightings", 6, (row) => this.#remember(row, this.#sighting(row))],
    ["candidates", 6, (row) => this.#consider(row)],
    ["actions", 3, (row) => this.#act(row)],
    ["goals", 4, (row) => this.#aim(row)],
    ["nodes", 5, (row) => this.#place(row)],
    ["queues", 4, (row) => this.#enqueue(row)],
    ["messages", 5, (row) => this.#send(row)],
    ["noises", 3, (row) => this.#hear(row)],
  ];

  /** The frame counts only once all of it has been read. @param {Record<string, unknown>} line */
  read(line) {
    const { tick, texts = [], findings = [] } = line;
    if (typeof tick !== "number" || !Number.isSafeInteger(tick)) {
      throw new Damage('"tick" is missing or is not a whole number');
    }
    if (!Array.isArray(texts) || texts.some((text) => typeof text !== "string")) {
      throw new Damage('"texts" is not a list of strings');
    }
    if (!Array.isArray(findings) || !findings.every(isFinding)) {
      throw new Damage('"findings" is not a list of an id, a fault and a sentence each');
    }
    const tables = this.#tables.map(([name]) => unpack(line[name] ?? "", name));
    const sum = tables.reduce((total, numbers) => total + checksum(numbers), tick) >>> 0;
    if ((line.check ?? sum) !== sum) throw new Damage("its checksum does not match");

    this.#frame = this.#trace.ticks.length;
    this.#tick = tick;
    const missing = new Set(line.restart ? this.#bodies() : []);
    if (line.restart) {
      this.#texts = [];
      this.#slots.clear();
    }
    for (const text of texts) this.#texts.push(text);
    if (line.walls) this.#build(/** @type {Record<string, unknown>} */ (line.walls));
    this.#tables.forEach(([name, width, apply], table) => {
      const numbers = tables[table];
      if (numbers.length % width) throw new Damage(`"${name}" stops in the middle of a row`);
      const row = new Array(width).fill(0);
      for (let at = 0; at < numbers.length; at += width) {
        row[0] += numbers[at];
        for (let column = 1; column < width; ++column) row[column] = numbers[at + column];
        apply(row);
      }
    });
    for (const body of line.restart ? this.#bodies() : []) missing.delete(body);
    for (const body of missing) body.leave(this.#frame);
    for (const { id, fault, sentence } of findings) {
      this.#trace.findings.push({ frame: this.#frame, id, fault, sentence });
    }
    this.#trace.ticks.push(tick);
  }

  #bodies() {
    return [...this.#slots.values()].map(({ body }) => body);
  }

  /** @param {number} number */
  #text(number) {
    const text = number === -1 ? "" : this.#texts[number];
    if (text === undefined) throw new Damage(`it uses text ${number}, which was never given`);
    return text;
  }

  /** @param {number} number */
  #slot(number) {
    const slot = this.#slots.get(number);
    if (!slot) throw new Damage(`it uses body ${number}, which was never declared`);
    return slot;
  }

  /** @param {number} number */
  #optionalBody(number) {
    return number === -1 ? undefined : this.#slot(number).body;
  }

  /** @param {number} number */
  #mind(number) {
    return (this.#slot(number).body.mind ??= new Mind());
  }

  /** @param {number} number @param {number} dx @param {number} dy */
  #offset(number, dx, dy) {
    const { x, y } = this.#slot(number);
    return { x: (x + dx) / 100, y: (y + dy) / 100 };
  }

  /** @param {Record<string, unknown>} walls */
  #build(walls) {
    // Each restart repeats them, and the map would paint them anew.
    if (JSON.stringify(walls) === this.#walls) return;
    this.#walls = JSON.stringify(walls);
    const [x, y, cell, width, height] = ["x", "y", "cell", "width", "height"].map((name) => {
      const value = walls[name];
      if (typeof value === "number" && Number.isFinite(value)) return value;
      throw new Damage(`the walls have no "${name}"`);
    });
    const fits = [width, height].every((n) => Number.isInteger(n) && n > 0 && n <= largestGrid);
    if (!fits || cell <= 0) throw new Damage(`the walls are not 1 to ${largestGrid} cells a side`);
    const runs = unpack(walls.runs, "runs");
    if (runs.some((run) => run < 0) || runs.reduce((a, b) => a + b, 0) !== width * height) {
      throw new Damage("the walls' runs do not fill their grid");
    }
    this.#trace.walls.set(this.#frame, { x, y, cell, width, height, runs });
  }

  /** @param {number} number */
  #remove(number) {
    this.#slot(number).body.leave(this.#frame);
    this.#slots.delete(number);
  }

  /** @param {number[]} row */
  #declare([number, high, low, kinds, speciesText, stateText]) {
    const id = String((BigInt(high) << 32n) + BigInt(low));
    const body = entry(this.#trace.bodies, id, () => new Body(id));
    if (this.#slots.get(number)?.body !== body) {
      this.#slots.set(number, { body, x: 0, y: 0, degrees: 0, restarted: true });
      body.move(this.#frame, 0, 0, 0);
    }
    const species = this.#text(speciesText);
    const names = this.#trace.kindNames(kinds);
    const label = species || names[0] || "body";
    const others = names.filter((name) => name.toLowerCase() !== label.toLowerCase());
    const group = others.length ? `${label} (${others.join(", ")})` : label;
    body.look.set(this.#frame, { kinds, species, state: this.#text(stateText), label, group });
    if (species) body.mind ??= new Mind();
  }

  /** @param {number[]} row */
  #move(row) {
    const slot = this.#slot(row[0]);
    slot.body.move(this.#frame, (slot.x += row[1]), (slot.y += row[2]), (slot.degrees += row[3]));
  }

  /** @param {number} number */
  #think(number) {
    const slot = this.#slot(number);
    this.#mind(number).thinks.push(this.#frame);
    if (slot.restarted) this.#judge(number, undefined, "");
    slot.restarted = false;
  }

  /** @param {number[]} row */
  #sense([number, interests, sight, fov, hearing]) {
    if (sight < 0 || fov < 0 || hearing < 0) throw new Damage("it has a negative sense");
    const senses = { interests, sight: sight / 100, fov, hearing: hearing / 100 };
    this.#mind(number).senses.set(this.#frame, senses);
  }

  /** @param {number} number @param {Body | undefined} other @param {string} verdict */
  #judge(number, other, verdict) {
    const mind = this.#mind(number);
    mind.verdicts.set(this.#frame, verdict);
    mind.judged.push(other);
  }

  /** @param {number[]} row @returns {import("./model.js").Sighting} */
  #sighting([number, , other, age, dx, dy]) {
    const target = this.#optionalBody(other);
    if (age < 0 && target) return { target };
    return { target, memory: { ...this.#offset(number, dx, dy), tick: this.#tick - age } };
  }

  /** @param {number[]} row @param {import("./model.js").Sighting | string | undefined} value */
  #remember(row, value) {
    entry(this.#mind(row[0]).keys, this.#text(row[1]), () => new Track()).set(this.#frame, value);
  }

  /** @param {number[]} row */
  #consider([number, action, source, priority, outcome, detail]) {
    const list = this.#mind(number).candidates.open(this.#frame, []);
    if (action < 0) return;
    list.push({
      action: this.#text(action),
      source: this.#text(source),
      priority,
      outcome: this.#text(outcome),
      detail: this.#text(detail),
    });
  }

  /** @param {number[]} row */
  #act([number, actionText, eventText]) {
    const { runs } = this.#mind(number);
    const [action, event] = [this.#text(actionText), this.#text(eventText)];
    const last = runs.values.at(-1);
    const open = last?.to === Infinity ? last : undefined;
    if (event === "running" && open?.action === action) return;
    const starts = event === "entered" || event === "running";
    if (open) Object.assign(open, { to: this.#frame, reason: starts ? "" : event });
    if (!starts) return;
    const entered = event === "entered";
    runs.set(this.#frame, { action, from: this.#frame, to: Infinity, reason: "", entered });
  }

  /** @param {number[]} row */
  #aim([number, status, dx, dy]) {
    const { x, y } = this.#offset(number, dx, dy);
    const goal = status < 0 ? undefined : { x, y, status: this.#text(status) };
    this.#mind(number).goal.set(this.#frame, goal);
  }

  /** @param {number[]} row */
  #place([number, parent, name, body, state]) {
    const { nodes, treeEdits } = this.#trace;
    const node = {
      parent,
      name: this.#text(name),
      body: this.#optionalBody(body),
      state: this.#text(state),
    };
    entry(nodes, number, () => new Track()).set(this.#frame, name < 0 ? undefined : node);
    if (treeEdits.at(-1) !== this.#frame) treeEdits.push(this.#frame);
  }

  /** @param {number[]} row */
  #enqueue([number, action, source, priority]) {
    const list = entry(this.#trace.queues, number, () => new Track()).open(this.#frame, []);
    if (action < 0) return;
    list.push({ action: this.#text(action), source: this.#text(source), priority });
  }

  /** @param {number[]} row */
  #send([from, to, ...texts]) {
    const [type, name, detail] = texts.map((text) => this.#text(text));
    entry(this.#trace.messages, this.#frame, () => []).push({ from, to, type, name, detail });
  }

  /** @param {number[]} row */
  #hear([number, dx, dy]) {
    const noise = { ...this.#offset(number, dx, dy), hearer: this.#slot(number).body };
    entry(this.#trace.noises, this.#frame, () => []).push(noise);
  }
}
