// The side panel: why the selected creature or node does what it does.
import { commandSections } from "./command_panel.js";
import { byId, chip, counted, link, make } from "./dom.js";
import { explain } from "./explain.js";
import { candidateSection, outcomeSection, perceptionSection, querySection } from "./mind_panel.js";
import { ink, slotColour } from "./palette.js";
import { judgeOf, noticed } from "./perception.js";
import { routineSection } from "./routine_panel.js";
import { valueSections } from "./value_panel.js";
import { faint, section, table, words } from "./widgets.js";

/** @typedef {import("./model.js").Body} Body */

const mostFindings = 200;

export class Panel {
  #session;
  /** What the panel was last built for. @type {unknown[]} */
  #built = [];

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    // Playing rebuilds the panel, which would take a link from under the pointer.
    byId("details").onpointerdown = () => session.pauseAt(session.frame);
    // A Shift-click would also select the text since the last click.
    byId("details").onmousedown = (event) => void (event.shiftKey && event.preventDefault());
    byId("all-findings").replaceChildren(...this.#findings(session.trace.findings));
  }

  draw() {
    const session = this.#session;
    const { trace, frame, body, subject, node } = session;
    const wanted = [frame, body, subject, node];
    if (this.#built.length && wanted.every((part, i) => part === this.#built[i])) return;
    if (body !== this.#built[1]) byId("side").scrollTop = 0;
    this.#built = wanted;

    const parts = [];
    if (body) {
      parts.push(...this.#creature(body));
    } else if (node !== undefined) {
      const name = trace.node(node, frame)?.name ?? "A node that is not there now";
      parts.push(make("h2", "", name || `node ${node}`), ...commandSections(session, node));
    }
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
    return [make("section", "findings", title, table(rows))];
  }

  /** @param {Body} body @returns {HTMLElement[]} */
  #creature(body) {
    const session = this.#session;
    const { trace, frame, node } = session;
    const { mind } = body;
    const post = node === undefined ? "" : trace.node(node, frame)?.name;
    const parts = [
      make("h2", "", body.name(frame), post ? faint(` ${post}`) : ""),
      this.#facts(body),
      this.#why(body),
      ...this.#findings(trace.findings.filter((finding) => finding.id === body.id)),
      ...this.#slots(body),
    ];
    const [command, messages] = node === undefined ? [] : commandSections(session, node);
    const think = mind?.lastThink(frame);
    const thinks = mind && think !== undefined && body.look.at(frame) && !body.fate(frame);
    const rest = thinks
      ? [
          routineSection(session, body, mind),
          querySection(session, mind),
          command,
          ...valueSections(session, body, mind, think),
          candidateSection(session, mind),
          perceptionSection(session, body),
        ]
      : [command];
    return [...parts, ...rest, mind && outcomeSection(session, mind), messages].filter(
      (part) => part !== undefined,
    );
  }

  /** @param {Body} body */
  #why(body) {
    const session = this.#session;
    const { trace, frame, subject } = session;
    const lines = explain(trace, body, frame).map((line) => make("p", "", ...words(session, line)));
    if (subject) {
      const { verdict, clause } = judgeOf(trace, body, frame)(subject);
      const answer = words(session, [noticed(verdict) ? "It noticed " : "It missed ", subject]);
      lines.push(make("p", "answer", ...answer, `: ${clause}.`));
    }
    return Object.assign(make("section", "", make("h3", "", "Why"), ...lines), { id: "why" });
  }

  /** Those of a smart object. @param {Body} body */
  #slots(body) {
    const session = this.#session;
    const rows = session.trace
      .slotsAt(session.frame)
      .filter(({ object }) => object === body)
      .map(({ name, state, holder }) => [
        [name],
        [chip(state, slotColour(state)), ...words(session, holder ? [" by ", holder] : [])],
      ]);
    return rows.length ? [section("slots", "Slots", table(rows))] : [];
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
    return make("p", "facts", facts.map((fact) => fact.replaceAll(" ", "\u00a0")).join(" · "));
  }
}
