// Puts a creature's decisions and perceptions into words.

/**
 * @typedef {import("./model.js").Body} Body
 * @typedef {import("./model.js").Trace} Trace
 * @typedef {(string | Body | {action: string})[]} Phrase Bodies and actions become links and chips.
 */

/** @param {number} value */
export const metres = (value) => `${value.toFixed(1)} m`;

/** @param {Trace} trace @param {number} ticks */
export const seconds = (trace, ticks) => `${Number((ticks * trace.tickSeconds).toFixed(2))} s`;

/** @param {string} verdict */
export const noticed = (verdict) => verdict === "seen" || verdict === "heard";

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

/** @param {{name: string, detail: string}} message */
export const caption = ({ name, detail }) => (detail ? `${name} (${detail})` : name);

/** @param {import("./model.js").Candidate} candidate */
export function outcome({ source, outcome, detail }) {
  if (source === "place") return `${outcome} ${detail}`;
  if (source === "branch") return caption({ name: outcome, detail });
  if (outcome === "unset") return `${detail} is unset`;
  if (outcome === "outranked" && detail) return `outranked by ${detail}`;
  return outcome;
}

/**
 * @param {Trace} trace
 * @param {Body} body
 * @param {string} key
 * @param {number} think the frame of a think
 * @returns {Phrase}
 */
export function describeKey(trace, body, key, think) {
  const value = body.mind?.keys.get(key)?.at(think);
  if (typeof value !== "object") return [value ?? "unset"];
  const { target, memory } = value;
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

/**
 * What `body` made of `other` at its last think, as a verdict and a clause that explains it.
 * @param {Trace} trace
 * @param {Body} body
 * @param {Body} other
 * @param {number} frame
 * @param {string} [verdict] the recorded one, if the caller has it
 * @returns {[string, string]}
 */
export function judge(trace, body, other, frame, verdict) {
  const think = body.mind?.lastThink(frame);
  const senses = body.mind?.senses.at(frame);
  if (think === undefined || !senses) return ["unknown", "no think is recorded yet"];
  if (other === body) return ["itself", "a creature never perceives itself"];
  const look = other.look.at(think);
  if (!look) return ["absent", `not in the trace at the last think, tick ${trace.ticks[think]}`];

  const range = body.distance(other, think);
  const [here, there] = [body.pose(think), other.pose(think)];
  const turn = Math.atan2(there.y - here.y, there.x - here.x) - here.facing;
  const degrees = Math.round((Math.acos(Math.cos(turn)) * 180) / Math.PI);
  verdict ??= body.mind?.perception(think).get(other);
  switch (verdict) {
    case undefined:
      if (!(look.kinds & senses.interests)) return ["ignored", "not a kind that it cares about"];
      if (range > senses.sight)
        return ["range", `beyond its ${metres(senses.sight)} of sight, and not heard`];
      return ["unknown", "in range, but the trace kept only nearer bodies"];
    case "seen":
      return [verdict, "in plain sight"];
    case "heard":
      return [verdict, "unseen, but in earshot"];
    case "cone":
      return [verdict, `${degrees}° off; it sees ±${senses.fov / 2}°`];
    case "blocked":
      return [verdict, "no line of sight"];
    case "vetoed":
      return [verdict, "its own veto ruled it out"];
    case "quota":
      return [verdict, "others were nearer"];
    default:
      return [verdict, ""];
  }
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
  const look = body.look.at(frame);
  if (!look) return [["It is not in the trace at this tick."]];
  if (!mind) return [["It has no mind in this trace. Pick a creature, then point at this."]];

  /** @type {Phrase[]} */
  const lines = [];
  const think = mind.lastThink(frame);
  const candidates = mind.candidates.at(frame) ?? [];
  const run = mind.running(frame);
  const ending = (/** @type {string} */ reason) => endings.get(reason) ?? (reason || "ended");
  if (run) {
    const winner = candidates.find(
      (c) => c.outcome === "won" && c.action.split(" as ")[0] === run.action,
    );
    const how = winner ? ` ${sources.get(winner.source) ?? `as ${winner.source}`}` : "";
    const since = `${run.entered ? "since" : "since before"} tick ${trace.ticks[run.from]}`;
    lines.push(["It runs ", run, `${how}, ${since}.`]);
    for (const key of winner?.detail ? winner.detail.split(", ") : []) {
      lines.push([`${key} is `, ...describeKey(trace, body, key, think ?? frame), "."]);
    }
    const before = mind.runs.values[mind.runs.values.indexOf(run) - 1];
    if (run.to === frame) lines.push([`The action ${ending(run.reason)} on this tick.`]);
    else if (before) lines.push(["Before that, ", before, ` ${ending(before.reason)}.`]);
  } else {
    const last = mind.runs.at(frame);
    lines.push(look.state ? [`It is ${look.state}.`] : ["It runs no action."]);
    if (last) lines.push([last, ` ${ending(last.reason)} at tick ${trace.ticks[last.to]}.`]);
  }
  if (think === undefined) return [...lines, ["No think is recorded yet."]];
  /** @type {string[][]} */
  const paths = [];
  for (const part of candidates.filter((c) => c.source === "path")) {
    if (part.priority === 0 || paths.length === 0) paths.push([]);
    paths[paths.length - 1].push(part.action);
  }
  for (const path of paths) lines.push([`Its path is ${path.join(" > ")}.`]);
  const told = new Set(["path", "place"]);
  for (const lost of candidates.filter((c) => c.outcome !== "won" && !told.has(c.source))) {
    const named = lost.source === "choice" ? ["Not ", lost] : ["Not the ", lost, ` ${lost.source}`];
    lines.push([...named, `: ${outcome(lost)}.`]);
  }
  const here = body.pose(think);
  for (const { x, y, hearer } of trace.noises.get(think) ?? []) {
    const away = metres(Math.hypot(x - here.x, y - here.y));
    if (hearer === body) lines.push([`It heard a noise ${away} away.`]);
  }
  const idle = trace.ticks[frame] - trace.ticks[think];
  if (idle > 0) lines.push([`It last thought ${seconds(trace, idle)} ago.`]);
  return lines;
}
