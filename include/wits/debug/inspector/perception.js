// Says why a creature did or did not notice each body.
import { metres } from "./words.js";

/**
 * @typedef {import("./model.js").Body} Body
 * @typedef {{other: Body, verdict: string, clause: string, range: number}} Judgement
 */

/** The verdicts of a trace leave out what follows from its poses, which are rounded by this much. */
const slack = { metres: 0.02, degrees: 1.5 };

/** @param {string} verdict */
export const noticed = (verdict) => verdict === "seen" || verdict === "heard";

const clauses = new Map([
  ["seen", "in plain sight"],
  ["heard", "unseen, but in earshot"],
  ["blocked", "no line of sight"],
  ["vetoed", "its own veto ruled it out"],
  ["quota", "others were nearer"],
  ["ignored", "not a kind that it cares about"],
  ["dead", "it had died"],
  ["unknown", "in range, but the trace kept only nearer bodies"],
]);

/**
 * What `body` made of any other at its last think.
 * @param {import("./model.js").Trace} trace
 * @param {Body} body
 * @param {number} frame
 * @returns {(other: Body) => Judgement}
 */
export function judgeOf(trace, body, frame) {
  const think = body.mind?.lastThink(frame);
  const senses = body.mind?.senses.at(frame);
  if (!body.mind || think === undefined || !senses) {
    return (other) => ({ other, verdict: "unknown", clause: "no think is recorded yet", range: 0 });
  }
  const recorded = body.mind.perception(think);
  const overQuota = [...recorded]
    .filter(([, verdict]) => verdict === "quota")
    .map(([one]) => ({ kinds: one.look.at(think)?.kinds ?? 0, range: body.distance(one, think) }));

  /** @param {import("./model.js").Look} look @param {number} range @param {number} degrees */
  const infer = ({ kinds, state }, range, degrees) => {
    if (!(kinds & senses.interests)) return "ignored";
    if (range > senses.sight) return "range";
    if (state === "dead") return "dead";
    if (degrees > senses.fov / 2) return "cone";
    if (overQuota.some((one) => one.kinds & kinds && one.range < range + slack.metres))
      return "quota";
    if (range > senses.sight - slack.metres) return "range";
    return senses.fov < 360 && degrees > senses.fov / 2 - slack.degrees ? "cone" : "unknown";
  };

  return (other) => {
    const range = body.distance(other, think);
    /** @param {string} verdict @param {string} clause */
    const answer = (verdict, clause) => ({ other, verdict, clause, range });
    if (other === body) return answer("itself", "a creature never perceives itself");
    const look = other.look.at(think);
    if (!look)
      return answer("absent", `not in the trace at the last think, tick ${trace.ticks[think]}`);

    const [here, there] = [body.pose(think), other.pose(think)];
    const turn = Math.atan2(there.y - here.y, there.x - here.x) - here.facing;
    const degrees = (Math.acos(Math.cos(turn)) * 180) / Math.PI;
    const verdict = recorded.get(other) ?? infer(look, range, degrees);
    if (verdict === "range")
      return answer(verdict, `beyond its ${metres(senses.sight)} of sight, and not heard`);
    if (verdict === "cone")
      return answer(verdict, `${Math.round(degrees)}° off; it sees ±${senses.fov / 2}°`);
    return answer(verdict, clauses.get(verdict) ?? "");
  };
}

/**
 * Every body of interest in range: those that it noticed, then the rest, each nearest first.
 * @param {import("./model.js").Trace} trace
 * @param {Body} body
 * @param {number} frame
 */
export function surroundings(trace, body, frame) {
  const think = body.mind?.lastThink(frame) ?? frame;
  const judge = judgeOf(trace, body, frame);
  return [...trace.bodies.values()]
    .filter((other) => other !== body && other.look.at(think))
    .map(judge)
    .filter(({ verdict }) => !["ignored", "range", "dead"].includes(verdict))
    .sort((a, b) => Number(noticed(b.verdict)) - Number(noticed(a.verdict)) || a.range - b.range);
}
