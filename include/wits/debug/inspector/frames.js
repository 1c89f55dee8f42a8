// Applies the changes in one line of a trace to the model.
import { Body, Mind } from "./model.js";
import { checksum, Damage, unpack } from "./numbers.js";
import { entry, Track } from "./track.js";

/** @typedef {{body: Body, x: number, y: number, degrees: number, restarted: boolean}} Entry */

const largestGrid = 8192;
const mostLayers = 16;

/** In decimal, or undefined for nobody. @param {number} high @param {number} low */
const idOf = (high, low) => (high < 0 ? undefined : String((BigInt(high) << 32n) + BigInt(low)));

/** @param {Record<string, unknown> | null} value */
const isFinding = (value) =>
  ["id", "fault", "sentence"].every((name) => typeof value?.[name] === "string");

export class FrameReader {
  /** @type {string[]} */
  #texts = [];
  /** @type {Map<number, Entry>} */
  #entries = new Map();
  /** @type {Map<number, import("./model.js").OutlineRow[]>} */
  #outlines = new Map();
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
    ["heights", 2, (row) => this.#entry(row[0]).body.height.set(this.#frame, row[1] / 100)],
    ["thinks", 1, (row) => this.#think(row[0])],
    ["senses", 5, (row) => this.#sense(row)],
    ["verdicts", 3, (row) => this.#judge(row[0], this.#entry(row[1]).body, this.#text(row[2]))],
    ["values", 3, (row) => this.#remember(row, row[2] < 0 ? undefined : this.#text(row[2]))],
    ["sightings", 6, (row) => this.#remember(row, this.#sighting(row))],
    ["candidates", 6, (row) => this.#consider(row)],
    ["actions", 3, (row) => this.#act([row[0], 0, row[1], row[2]])],
    ["goals", 4, (row) => this.#aim(row)],
    ["nodes", 5, (row) => this.#place(row)],
    ["queues", 4, (row) => this.#enqueue(row)],
    ["messages", 5, (row) => this.#send(row)],
    ["noises", 3, (row) => this.#hear(row)],
    ["parts", 10, (row) => this.#addPart(row)],
    ["layers", 4, (row) => this.#act(row)],
    ["outlines", 5, (row) => this.#outline(row)],
    ["lights", 5, (row) => this.#light(row)],
    ["places", 7, (row) => this.#weigh(row)],
    ["givers", 7, (row) => this.#credit(row)],
    ["slots", 11, (row) => this.#offer(row)],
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
      this.#entries.clear();
      this.#outlines.clear();
      for (const slot of this.#trace.slots.values()) {
        if (slot.values.at(-1)) slot.set(this.#frame, undefined);
      }
    }
    for (const text of texts) this.#texts.push(text);
    if (line.walls) this.#build(/** @type {Record<string, unknown>} */ (line.walls));
    if (line.flips) this.#flip(unpack(line.flips, "flips"));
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
    return [...this.#entries.values()].map(({ body }) => body);
  }

  /** @param {number} number */
  #text(number) {
    const text = number === -1 ? "" : this.#texts[number];
    if (text === undefined) throw new Damage(`it uses text ${number}, which was never given`);
    return text;
  }

  /** @param {number} number */
  #entry(number) {
    const known = this.#entries.get(number);
    if (!known) throw new Damage(`it uses body ${number}, which was never declared`);
    return known;
  }

  /** @param {number} number */
  #optionalBody(number) {
    return number === -1 ? undefined : this.#entry(number).body;
  }

  /** @param {number} number */
  #mind(number) {
    return (this.#entry(number).body.mind ??= new Mind());
  }

  /** @param {number} number @param {number} dx @param {number} dy */
  #offset(number, dx, dy) {
    const { x, y } = this.#entry(number);
    return { x: (x + dx) / 100, y: (y + dy) / 100 };
  }

  /** @param {Record<string, unknown>} walls */
  #build(walls) {
    // Each restart repeats them, and the map would paint them anew.
    const last = this.#trace.walls.values.at(-1);
    if (last && JSON.stringify(walls) === this.#walls) {
      if (last.flipped) this.#trace.walls.set(this.#frame, { ...last, flips: [], flipped: 0 });
      return;
    }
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
    this.#trace.walls.set(this.#frame, { x, y, cell, width, height, runs, flips: [], flipped: 0 });
  }

  /** @param {number[]} cells */
  #flip(cells) {
    const last = this.#trace.walls.values.at(-1);
    if (!last || cells.some((cell) => cell < 0 || cell >= last.width * last.height)) {
      throw new Damage("it flips a cell that the walls do not have");
    }
    for (const cell of cells) last.flips.push(cell);
    this.#trace.walls.set(this.#frame, { ...last, flipped: last.flips.length });
  }

  /** @param {number} number */
  #remove(number) {
    this.#entry(number).body.leave(this.#frame);
    this.#entries.delete(number);
  }

  /** @param {number[]} row */
  #declare([number, high, low, kinds, speciesText, stateText]) {
    const id = idOf(high, low);
    if (!id) throw new Damage("it declares a body with no id");
    const body = entry(this.#trace.bodies, id, () => new Body(id));
    if (this.#entries.get(number)?.body !== body) {
      this.#entries.set(number, { body, x: 0, y: 0, degrees: 0, restarted: true });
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
    const known = this.#entry(row[0]);
    known.body.move(
      this.#frame,
      (known.x += row[1]),
      (known.y += row[2]),
      (known.degrees += row[3]),
    );
  }

  /** @param {number} number */
  #think(number) {
    const known = this.#entry(number);
    this.#mind(number).thinks.push(this.#frame);
    if (known.restarted) {
      this.#judge(number, undefined, "");
      this.#mind(number).routine.set(this.#frame, { lights: new Map() });
    }
    known.restarted = false;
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
    const [{ keys, parts }, key] = [this.#mind(row[0]), this.#text(row[1])];
    entry(keys, key, () => new Track()).set(this.#frame, value);
    parts.get(key)?.set(this.#frame, []);
  }

  /** @param {number[]} row */
  #addPart([number, key, depth, name, text, high, low, tick, x, y]) {
    if (depth < 0 || depth > 16) throw new Damage("a part's depth is not 0 to 16");
    const id = idOf(high, low);
    const target = this.#trace.bodies.get(id ?? "");
    const memory = tick < 0 ? undefined : { x: x / 100, y: y / 100, tick };
    const track = entry(this.#mind(number).parts, this.#text(key), () => new Track());
    track.open(this.#frame, []).push({
      depth,
      name: this.#text(name),
      text: text < 0 ? undefined : this.#text(text),
      id,
      sighting: tick < -1 ? undefined : { target, memory },
    });
  }

  /** @param {number[]} row */
  #outline([number, depth, ...texts]) {
    const [word, label, action] = texts.map((text) => this.#text(text));
    entry(this.#outlines, number, () => []).push({ depth, word, label, action });
  }

  /** @param {number[]} row */
  #light([number, outlineNumber, row, outcome, detail]) {
    const outline = this.#outlines.get(outlineNumber);
    if (outlineNumber >= 0 && !outline) {
      throw new Damage(`it uses outline ${outlineNumber}, which was never given`);
    }
    const routine = this.#mind(number).routine.open(this.#frame, { lights: new Map() });
    routine.outline = outline;
    if (row >= 0)
      routine.lights.set(row, { outcome: this.#text(outcome), detail: this.#text(detail) });
  }

  /** @param {number[]} row */
  #weigh([number, age, dx, dy, score, outcome, detail]) {
    const query = this.#mind(number).queries.open(this.#frame, {
      tick: this.#tick - age,
      spots: [],
    });
    query.spots.push({
      ...this.#offset(number, dx, dy),
      score: score / 1000,
      outcome: this.#text(outcome),
      detail: this.#text(detail),
    });
  }

  /** @param {number[]} row */
  #credit([number, position, tick, name, node, high, low]) {
    const command = this.#trace.queues.get(number)?.at(this.#frame)?.[position];
    if (!command) throw new Damage("it names the giver of an order that is not queued");
    const body = this.#trace.bodies.get(idOf(high, low) ?? "");
    command.giver = { name: this.#text(name), node, body, tick: tick < 0 ? undefined : tick };
  }

  /** @param {number[]} row */
  #offer([high, low, state, tags, x, y, degrees, ...ids]) {
    const [object, holder] = [0, 2].map((i) =>
      this.#trace.bodies.get(idOf(ids[i], ids[i + 1]) ?? ""),
    );
    const slot = {
      name: `slot ${low}${this.#text(tags) && ` (${this.#text(tags)})`}`,
      state: this.#text(state),
      x: x / 100,
      y: y / 100,
      facing: degrees < 0 ? undefined : (degrees * Math.PI) / 180,
      object,
      holder,
    };
    const track = entry(this.#trace.slots, idOf(high, low) ?? "", () => new Track());
    track.set(this.#frame, state < 0 ? undefined : slot);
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
  #act([number, layer, actionText, eventText]) {
    if (layer < 0 || layer >= mostLayers) throw new Damage(`it has a layer ${layer}`);
    const { layers } = this.#mind(number);
    while (layers.length <= layer) layers.push(new Track());
    const runs = layers[layer];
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
    const { nodes, messages, mail } = this.#trace;
    const frame = this.#frame;
    const latest = (/** @type {number} */ node) => nodes.get(node)?.values.findLast(Boolean);
    // It was sent a tick ago, and the sender's number may be another node's by now.
    const sender = this.#trace.node(from, frame - 1) ?? latest(from);
    const message = { frame, from, to, sender, receiver: latest(to), type, name, detail };
    entry(messages, frame, () => []).push(message);
    for (const node of new Set([from, to])) entry(mail, node, () => []).push(message);
  }

  /** @param {number[]} row */
  #hear([number, dx, dy]) {
    const noise = { ...this.#offset(number, dx, dy), hearer: this.#entry(number).body };
    entry(this.#trace.noises, this.#frame, () => []).push(noise);
  }
}
