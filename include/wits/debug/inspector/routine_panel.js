// A behaviour tree or a plan as an outline, lit as it runs.
import { chip, make } from "./dom.js";
import { faint, section } from "./widgets.js";
import { caption } from "./words.js";

/** @typedef {import("./model.js").OutlineRow} OutlineRow */

/**
 * The rows of each line, and its indent. An only child goes on its parent's line, so that a stack
 * of decorators takes one.
 * @param {OutlineRow[]} outline
 */
function linesOf(outline) {
  /** @type {number[]} */
  const open = [];
  const children = outline.map(() => 0);
  const parents = outline.map(({ depth }, row) => {
    while (open.length && outline[open[open.length - 1]].depth >= depth) open.pop();
    const parent = open.at(-1) ?? -1;
    if (parent >= 0) ++children[parent];
    open.push(row);
    return parent;
  });
  /** @type {{indent: number, rows: number[]}[]} */
  const lines = [];
  /** @type {typeof lines} */
  const lineOf = [];
  parents.forEach((parent, row) => {
    const joins = children[parent] === 1 && outline[row].word !== "task";
    if (!joins) lines.push({ indent: parent < 0 ? 0 : lineOf[parent].indent + 1, rows: [] });
    (lineOf[row] = lines[lines.length - 1]).rows.push(row);
  });
  return lines;
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("./model.js").Body} body
 * @param {import("./model.js").Mind} mind
 */
export function routineSection(session, body, mind) {
  const routine = mind.routine.at(session.frame);
  if (!routine?.outline) return undefined;
  const { outline } = routine;
  // A creature that is stopped from outside has no think in which to put its lights out.
  const lights = body.look.at(session.frame)?.state ? new Map() : routine.lights;

  /** @param {number} row */
  const piece = (row) => {
    const { word, label, action } = outline[row];
    const outcome = lights.get(row)?.outcome;
    const state = outcome === "running" || outcome === "done" ? outcome : outcome ? "passed" : "";
    const brief = word.replace(/ \(aborts .*/, "");
    const texts = [
      brief && make("span", "word", brief),
      label && label !== action && make("span", "label", label),
      action && chip(action, session.colourOf(action)),
    ].filter((text) => text !== "" && text !== false);
    const spaced = texts.flatMap((text) => [" ", text]).slice(1);
    return Object.assign(make("span", `piece ${state}`, ...spaced), { title: word });
  };

  const lines = linesOf(outline).map(({ indent, rows }) => {
    const pieces = rows.flatMap((row) => [make("span", "join", " › "), piece(row)]).slice(1);
    const states = rows.map((row) => lights.get(row));
    const runs = states.every((light) => light?.outcome === "running");
    const line = make("div", runs ? "line running" : "line", ...pieces);
    line.style.setProperty("--indent", String(indent));
    const why = states.find((light) => light && light.outcome !== "running");
    if (why) {
      const kind = why.outcome === "done" ? "done" : "refusal";
      line.append(
        faint(" · "),
        make("span", kind, caption({ name: why.outcome, detail: why.detail })),
      );
    }
    return line;
  });
  const plans = outline.some(({ word }) => word === "task");
  const idle =
    lights.get(0)?.outcome === "running" ? "" : make("p", "", faint("It is not running."));
  return section("routine", plans ? "Plan" : "Behaviour tree", idle, ...lines);
}
