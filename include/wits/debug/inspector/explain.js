// Puts a creature's decisions into words.
import { orderBehind } from "./orders.js";
import { caption, metres, seconds } from "./words.js";

/**
 * @typedef {import("./model.js").Body} Body
 * @typedef {import("./model.js").Mind} Mind
 * @typedef {import("./model.js").Run} Run
 * @typedef {import("./model.js").Trace} Trace
 * @typedef {import("./words.js").Phrase} Phrase
 */

const sources = new Map([
  ["instinct", "by instinct"],
  ["order", "under orders"],
  ["choice", "by its own choice"],
]);

const endings = new Map([
  ["done", "was done"],
  ["replaced", "was replaced from outside, as by a load"],
  ["preempted", "was pre-empted"],
  ["dormant", "ended as it went dormant"],
  ["died", "ended as it died"],
  ["removed", "ended as it was removed"],
]);

/** @param {Run} run */
export const ending = ({ reason }) => endings.get(reason) ?? (reason || "ended");

/** Of a candidate such as "Attack as knife", the action and the option's name. */
export const splitOption = (/** @type {string} */ title) => {
  const at = title.indexOf(" as ");
  return at < 0 ? [title, ""] : [title.slice(0, at), title.slice(at + " as ".length)];
};

/** @param {import("./model.js").Candidate} candidate */
export function outcome({ source, outcome, detail }) {
  if (source === "branch") return caption({ name: outcome, detail });
  if (outcome === "won" || !detail) return outcome;
  if (outcome === "unset") return `${detail} is unset`;
  return `${outcome} ${outcome === "outranked" ? "by " : ""}${detail}`;
}

/**
 * The candidate that an action runs for: its own, or else that of the routine whose leaf it is.
 * @param {Mind} mind
 * @param {string} action
 * @param {number} frame
 */
export function winnerOf(mind, action, frame) {
  const winners = (mind.candidates.at(frame) ?? []).filter((c) => c.outcome === "won");
  const of = (/** @type {string} */ name) => winners.find((c) => splitOption(c.action)[0] === name);
  return of(action) ?? of("Routine");
}

/** Those that are not parts of a path, or shown in the routine's outline. */
export function offers(/** @type {Mind} */ mind, /** @type {number} */ frame) {
  const lights = [...(mind.routine.at(frame)?.lights.values() ?? [])];
  return (mind.candidates.at(frame) ?? []).filter(
    ({ source, outcome, detail }) =>
      source !== "path" &&
      !(source === "branch" && lights.some((l) => l.outcome === outcome && l.detail === detail)),
  );
}

/**
 * @param {Trace} trace
 * @param {Body} body
 * @param {import("./model.js").Sighting} sighting
 * @param {number} think the frame of a think
 * @returns {Phrase}
 */
export function describeSighting(trace, body, { target, memory }, think) {
  if (!memory) return target ? [target, `, ${metres(body.distance(target, think))} away`] : [];
  const here = body.pose(think);
  const away = metres(Math.hypot(memory.x - here.x, memory.y - here.y));
  const age = trace.ticks[think] - memory.tick;
  const spot = `a spot ${away} away`;
  if (!target) return [age > 0 ? `${spot}, as of ${seconds(trace, age)} ago` : spot];
  return [
    target,
    age > 0 ? `, last noticed ${seconds(trace, age)} ago at ${spot}` : `, at ${spot}`,
  ];
}

/** @param {Trace} trace @param {Body} body @param {string} key @param {number} think */
export function describeKey(trace, body, key, think) {
  const value = body.mind?.keys.get(key)?.at(think);
  if (typeof value === "object") return describeSighting(trace, body, value, think);
  return [value === "" ? "set" : (value ?? "unset")];
}

/**
 * Such as "Blue 7 at tick 40".
 * @param {Trace} trace
 * @param {import("./model.js").Giver} giver
 * @param {number} frame
 * @returns {Phrase}
 */
export function describeGiver(trace, { name, node, body, tick }, frame) {
  const own = !body || name === body.name(frame);
  /** @type {Phrase} */
  const who = body ? (own ? [body] : [`${name}, `, body, ","]) : [node < 0 ? name : { node, name }];
  const fate = body?.fate(frame);
  const when = tick === undefined ? [] : [" at ", { tick }];
  if (fate?.state !== "dead") return [...who, ...when];
  return [...who, ...when, "; the giver died at ", { tick: trace.ticks[fate.frame] }];
}

/** @param {Trace} trace @param {Run} run @returns {Phrase} */
const since = (trace, run) => [
  run.entered ? "since " : "since before ",
  { tick: trace.ticks[run.from] },
];

/** @param {Trace} trace @param {Body} body @param {number} frame @returns {Phrase[]} */
function absence(trace, body, frame) {
  const fate = body.fate(frame);
  if (fate) {
    const tick = { tick: trace.ticks[fate.frame] };
    const last = body.mind?.running(fate.frame - 1);
    const verb = fate.state === "dead" ? "died" : "was removed";
    return [[`It ${verb} at `, tick, ...(last ? [", while it ran ", last] : []), "."]];
  }
  if (body.look.at(frame)) return [];
  const { frames } = body.look;
  const next = frames.find((one) => one > frame);
  if (next !== undefined) return [["It joins the trace at ", { tick: trace.ticks[next] }, "."]];
  return [["It left the trace at ", { tick: trace.ticks[frames[frames.length - 1]] }, "."]];
}

/**
 * @param {Trace} trace
 * @param {Body} body
 * @param {Mind} mind
 * @param {Run} run
 * @param {number} frame
 */
function explainRun(trace, body, mind, run, frame) {
  const winner = winnerOf(mind, run.action, frame);
  const [action, option] = splitOption(winner?.action ?? "");
  const named = option && (action === run.action ? ` as “${option}”` : ` in “${option}”`);
  const how = winner ? ` ${sources.get(winner.source) ?? `as ${winner.source}`}` : "";
  /** @type {Phrase[]} */
  const lines = [["It runs ", run, `${named}${how}, `, ...since(trace, run), "."]];
  if (winner?.source === "order") {
    const { giver, queued } = orderBehind(trace, body, action, frame);
    if (giver) lines.push(["The order came from ", ...describeGiver(trace, giver, frame), "."]);
    else lines.push(["The trace does not say who gave the order."]);
    if (!queued && run.to !== frame)
      lines.push(["The order has left its queue, which it will find at its next think."]);
  }
  for (const key of winner?.detail ? winner.detail.split(", ") : []) {
    if (!mind.keys.has(key)) continue;
    lines.push([
      `${key} is `,
      ...describeKey(trace, body, key, mind.lastThink(frame) ?? frame),
      ".",
    ]);
  }
  const before = mind.runs.values[mind.runs.values.indexOf(run) - 1];
  if (run.to === frame) lines.push([`The action ${ending(run)} on this tick.`]);
  else if (before) lines.push(["Before that, ", before, ` ${ending(before)}.`]);
  return lines;
}

/**
 * Why `body` is doing what it does, a sentence at a time.
 * @param {Trace} trace
 * @param {Body} body
 * @param {number} frame
 * @returns {Phrase[]}
 */
export function explain(trace, body, frame) {
  const { mind } = body;
  const lines = absence(trace, body, frame);
  if (lines.length) return lines;
  if (!mind) return [["It has no mind in this trace. Pick a creature, then point at this."]];

  const state = body.look.at(frame)?.state;
  const run = state ? undefined : mind.running(frame);
  if (run) {
    lines.push(...explainRun(trace, body, mind, run, frame));
  } else {
    const last = mind.runs.at(frame);
    const tick = trace.ticks[body.stateSince(frame)];
    const idle = `It runs no action${mind.layers.length > 1 ? " on its first layer" : ""}.`;
    lines.push(state ? [`It has been ${state} since `, { tick }, "."] : [idle]);
    if (last && last.to <= frame)
      lines.push([last, ` ${ending(last)} at `, { tick: trace.ticks[last.to] }, "."]);
  }
  for (let layer = 1; layer < mind.layers.length && !state; ++layer) {
    const own = mind.running(frame, layer);
    if (own) lines.push([`Layer ${layer + 1} runs `, own, ", ", ...since(trace, own), "."]);
  }
  const think = mind.lastThink(frame);
  if (think === undefined) return [...lines, ["No think is recorded yet."]];
  for (const lost of state ? [] : offers(mind, frame).filter((c) => c.outcome !== "won")) {
    const named = lost.source === "choice" ? ["Not ", lost] : ["Not the ", lost, ` ${lost.source}`];
    lines.push([...named, `: ${outcome(lost)}.`]);
  }
  const here = body.pose(think);
  const noises = (trace.noises.get(think) ?? [])
    .filter(({ hearer }) => hearer === body)
    .map(({ x, y }) => Math.hypot(x - here.x, y - here.y));
  if (noises.length) {
    const what = noises.length > 1 ? `${noises.length} noises, the nearest` : "a noise";
    lines.push([`It heard ${what} ${metres(Math.min(...noises))} away.`]);
  }
  const idle = trace.ticks[frame] - trace.ticks[think];
  if (idle > 0) lines.push([`It last thought ${seconds(trace, idle)} ago.`]);
  return lines;
}
