// A creature's keys and its dealings with the game: fields as rows, and bodies by name.
import { make } from "./dom.js";
import { describeKey, describeSighting } from "./explain.js";
import { lastUpTo } from "./track.js";
import { faint, section, table, words } from "./widgets.js";

/**
 * @typedef {import("./model.js").Part} Part
 * @typedef {import("./widgets.js").Cell} Cell
 */

const dealings = new Map([
  ["Its events", "Events"],
  ["Its sounds", "Sounds"],
  ["Its requests", "Requests"],
  ["Its claims", "Claims"],
  ["Its team", "Team"],
  ["Its enemies", "Enemies"],
  ["Kept awake", "Kept awake"],
]);

/** These last for one think, which is too short to read, so the latest stays on show. */
const fleeting = new Set(["Its events", "Its sounds", "Its requests"]);

/** @param {string} text */
function marked(text) {
  if (!text.endsWith("…")) return text;
  return Object.assign(make("span", "cut", text), {
    title: "The trace keeps only this much of it",
  });
}

/** Each row of a depth, with those beneath it. @param {Part[]} parts */
function siblings(parts) {
  /** @type {Part[][]} */
  const groups = [];
  for (const part of parts) {
    const last = groups.at(-1);
    if (last && part.depth > last[0].depth) last.push(part);
    else groups.push([part]);
  }
  return groups;
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("./model.js").Body} body
 * @param {import("./model.js").Mind} mind
 * @param {number} lastThink
 */
export function valueSections(session, body, mind, lastThink) {
  const { trace } = session;

  /** @param {Part[]} parts a value's own row, and those beneath it @param {number} think @returns {Cell} */
  const show = ([{ text, id, sighting }, ...beneath], think) => {
    if (sighting) return words(session, describeSighting(trace, body, sighting, think));
    if (id) {
      const slot = trace.slots.get(id)?.values.findLast(Boolean);
      const named = trace.bodies.get(id) ?? slot?.name ?? id;
      const object = slot?.object ? [" of ", slot.object] : [];
      return words(session, [named, ...object, text ? ` ${text}` : ""]);
    }
    if (beneath.length === 0) return [text === undefined ? faint("unset") : marked(text)];
    const groups = siblings(beneath);
    if (text) return [faint(text), table(groups.map((one) => [[one[0].name], show(one, think)]))];
    return groups.map((one) =>
      make("div", "", one[0].name && faint(`${one[0].name} `), ...show(one, think)),
    );
  };

  /** @param {string} key @param {number} think @returns {Cell} */
  const value = (key, think) => {
    const text = mind.keys.get(key)?.at(think);
    if (typeof text === "object") return words(session, describeKey(trace, body, key, think));
    const parts = mind.parts.get(key)?.at(think) ?? [];
    return show(parts[0]?.depth === 0 ? parts : [{ depth: 0, name: key, text }, ...parts], think);
  };

  /** @param {string} key @returns {Cell} */
  const dealing = (key) => {
    const { frames = [], values = [] } = mind.keys.get(key) ?? {};
    let at = lastUpTo(frames, lastThink);
    if (values[at] !== undefined) return value(key, lastThink);
    while (at >= 0 && values[at] === undefined) --at;
    if (at < 0 || !fleeting.has(key)) return [faint("none")];
    const when = words(session, ["none now; at ", { tick: trace.ticks[frames[at]] }]);
    return [faint(...when), make("div", "past", ...value(key, frames[at]))];
  };

  const keys = [...mind.keys]
    .filter(([key, track]) => (key === "Its target" ? track.at(lastThink) : !dealings.has(key)))
    .map(([key]) => key)
    .sort();
  const own = keys.map((key) => [[key], value(key, lastThink)]);
  const dealt = [...dealings]
    .filter(([key]) => mind.keys.has(key))
    .map(([key, heading]) => [[heading], dealing(key)]);
  return [
    dealt.length ? section("dealings", "With the game", table(dealt)) : undefined,
    section("blackboard", "Blackboard", table(own, "It has no keys.")),
  ];
}
