// The side panel: why the selected creature or node does what it does.
import { byId, chip, counted, link, make } from "./dom.js";
import { caption, describeKey, explain, judge, metres, noticed, outcome } from "./explain.js";
import { Body } from "./model.js";
import { ink, messageColour, verdictColour } from "./palette.js";

/** @typedef {(Node | string)[]} Cell */

const mostMessages = 6;
const mostFindings = 200;
const messageFrames = 600;

/** @param {string} id @param {string} title @param {...(Node | string)} content */
function section(id, title, ...content) {
  return Object.assign(make("section", "", make("h3", "", title), ...content), { id });
}

/** @param {Cell[][]} rows @param {string} empty what to say if there are none */
function table(rows, empty) {
  if (rows.length === 0) return make("p", "faint", empty);
  const row = (/** @type {Cell[]} */ cells) =>
    make("tr", "", ...cells.map((cell) => make("td", "", ...cell)));
  return make("table", "", ...rows.map(row));
}

export class Panel {
  #session;
  /** What the panel was last built for. @type {unknown[]} */
  #built = [];

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    // Playing rebuilds the panel, which would take a link from under the pointer.
    byId("details").onpointerdown = () => session.pauseAt(session.frame);
    byId("all-findings").replaceChildren(...this.#findings(session.trace.findings));
  }

  draw() {
    const { trace, frame, body, subject, node } = this.#session;
    const wanted = [frame, body, subject, node];
    if (this.#built.length && wanted.every((part, i) => part === this.#built[i])) return;
    this.#built = wanted;

    const parts = body ? this.#creature(body) : [];
    if (node !== undefined) {
      if (!body) parts.push(make("h2", "", trace.node(node, frame)?.name ?? "A removed node"));
      parts.splice(body ? 5 : 1, 0, ...this.#command(node));
    }
    if (body) parts.splice(3, 0, ...this.#findings(trace.findings.filter((f) => f.id === body.id)));
    byId("details").replaceChildren(...parts);
    byId("help").hidden = parts.length > 0;
  }

  /** Each leads to its creature and its tick. @param {import("./model.js").Finding[]} findings */
  #findings(findings) {
    if (findings.length === 0) return [];
    const session = this.#session;
    const { trace } = session;
    const rows = findings.slice(0, mostFindings).map(({ frame, id, fault, sentence }) => {
      const go = () => {
        session.select(trace.bodies.get(id));
        session.pauseAt(frame);
      };
      return [[link(String(trace.ticks[frame]), go)], [chip(fault, ink.fault), ` ${sentence}`]];
    });
    const cut = findings.length > mostFindings ? `The first ${mostFindings} of ` : "";
    const title = make("h3", "", cut + counted(findings.length, "finding"));
    return [make("section", "findings", title, table(rows, ""))];
  }

  /** @param {import("./explain.js").Phrase} phrase @returns {Cell} */
  #words(phrase) {
    const session = this.#session;
    return phrase.map((part) => {
      if (typeof part === "string") return part;
      if (part instanceof Body) return link(part.name(session.frame), () => session.select(part));
      return chip(part.action, session.colourOf(part.action));
    });
  }

  /** @param {Body} body @returns {HTMLElement[]} */
  #creature(body) {
    const { trace, frame, subject } = this.#session;
    const { mind } = body;
    const why = explain(trace, body, frame).map((line) => make("p", "", ...this.#words(line)));
    if (subject) {
      const [verdict, clause] = judge(trace, body, subject, frame);
      const answer = this.#words([noticed(verdict) ? "It noticed " : "It missed ", subject]);
      why.push(make("p", "answer", ...answer, `: ${clause}.`));
    }
    const parts = [
      make("h2", "", body.name(frame)),
      this.#facts(body),
      section("why", "Why", ...why),
    ];
    const think = mind?.lastThink(frame);
    if (!mind || think === undefined || !body.look.at(frame)) return parts;

    const candidates = (mind.candidates.at(frame) ?? []).map((candidate) => [
      this.#words([candidate]),
      [make("span", "faint", `${candidate.source} · ${candidate.priority}`)],
      [make("span", candidate.outcome === "won" ? "won" : "", outcome(candidate))],
    ]);
    const keys = [...mind.keys]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, track]) => {
        const value = this.#words(describeKey(trace, body, key, think));
        return [[key], [make("span", track.at(think) === undefined ? "faint" : "", ...value)]];
      });
    const around = [...mind.perception(think)]
      .map(([other, verdict]) => ({ other, verdict, range: body.distance(other, think) }))
      .sort((a, b) => Number(noticed(b.verdict)) - Number(noticed(a.verdict)) || a.range - b.range)
      .map(({ other, verdict, range }) => [
        this.#words([other]),
        [metres(range)],
        [chip(verdict, verdictColour(verdict))],
        [make("span", "faint", judge(trace, body, other, frame, verdict)[1])],
      ]);
    return [
      ...parts,
      section("candidates", "Queue of candidates", table(candidates, "Nothing was offered.")),
      section("blackboard", "Blackboard", table(keys, "It has no keys.")),
      section("perception", "Perception", table(around, "Nothing of interest is in range.")),
    ];
  }

  /** @param {Body} body */
  #facts(body) {
    const { trace, frame } = this.#session;
    if (!body.look.at(frame)) return make("p", "facts");
    const here = body.pose(frame);
    const before = body.look.at(frame - 1) ? body.pose(frame - 1) : here;
    const speed = Math.hypot(here.x - before.x, here.y - before.y) / trace.tickSeconds;
    const facts = [`at ${here.x.toFixed(1)}, ${here.y.toFixed(1)}`, `${speed.toFixed(1)} m/s`];
    const status = body.mind?.goal.at(frame)?.status;
    if (status && status !== "moving") facts.push(status);
    const senses = body.mind?.senses.at(frame);
    if (senses) facts.push(`sees ${senses.sight} m, ${senses.fov}°`, `hears ${senses.hearing} m`);
    return make("p", "facts", facts.join(" · "));
  }

  /** @param {number} number */
  #nodeLink(number) {
    if (number < 0) return "the game";
    const session = this.#session;
    const node = session.trace.node(number, session.frame);
    const name = node?.name || node?.body?.name(session.frame) || `node ${number}`;
    return link(name, () => session.selectNode(number));
  }

  /** @param {number} number */
  #command(number) {
    const { trace, frame } = this.#session;
    const node = trace.node(number, frame);
    if (!node) return [];
    /** @type {Cell[][]} */
    const rows = [[["Node"], [this.#nodeLink(number)]]];
    if (node.parent >= 0) rows.push([["Reports to"], [this.#nodeLink(node.parent)]]);
    if (node.state) rows.push([["State"], [chip(node.state, ink.sight)]]);
    (trace.queues.get(number)?.at(frame) ?? []).forEach((command, i) => {
      const rank = make("span", "faint", ` ${command.source} · ${command.priority}`);
      rows.push([[i ? "" : "Queue"], [...this.#words([command]), rank]]);
    });
    return [
      section("command", "Command", table(rows, "")),
      section("messages", "Orders and reports", table(this.#messages(number), "None lately.")),
    ];
  }

  /** The latest first; one order to many children is one row. @param {number} number */
  #messages(number) {
    const session = this.#session;
    const { trace } = session;
    /** @type {Cell[][]} */
    const rows = [];
    const oldest = session.frame - messageFrames;
    for (let frame = session.frame; frame > oldest && rows.length < mostMessages; --frame) {
      const own = trace.messages.get(frame)?.filter((m) => m.from === number || m.to === number);
      const alike = Map.groupBy(own ?? [], (m) =>
        [m.from === number, m.type, m.name, m.detail].join(),
      );
      for (const group of alike.values()) {
        const { from, to, type } = group[0];
        const sent = from === number;
        const other =
          group.length > 1 ? counted(group.length, "node") : this.#nodeLink(sent ? to : from);
        rows.push([
          [link(String(trace.ticks[frame]), () => session.pauseAt(frame))],
          [chip(type, messageColour(type))],
          [`${caption(group[0])} `, make("span", "faint", sent ? "to " : "from "), other],
        ]);
      }
    }
    return rows.slice(0, mostMessages);
  }
}
