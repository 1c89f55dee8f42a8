// The colours of things drawn on a canvas.

export const ink = {
  ground: "#131d24",
  outside: "#0b0f14",
  wall: "#3a4959",
  rock: "#2a3542",
  line: "#3b4a5a",
  faint: "#8493a5",
  text: "#e6edf3",
  sight: "#ffe9a8",
  hearing: "#7fd1ff",
  order: "#ffc857",
  report: "#5eead4",
  fault: "#ff6b6b",
};

export const font = "12px system-ui, sans-serif";

const verdicts = new Map([
  ["seen", "#7ee787"],
  ["heard", ink.hearing],
  ["cone", "#c9a7ff"],
  ["blocked", "#ff8f80"],
  ["vetoed", "#ffb454"],
]);

/** @param {string} verdict */
export const verdictColour = (verdict) => verdicts.get(verdict) ?? ink.faint;

const places = new Map([
  ["chosen", "#7ee787"],
  ["scored", "#4fd8d8"],
  ["ruled_out", "#ff8f80"],
]);

/** Of a query's candidate. @param {string} outcome */
export const placeColour = (outcome) => places.get(outcome) ?? ink.faint;

const slots = new Map([
  ["free", "#7ee787"],
  ["claimed", ink.order],
  ["occupied", "#ff8ad1"],
]);

/** @param {string} state */
export const slotColour = (state) => slots.get(state) ?? ink.faint;

/** @param {string} type */
export const messageColour = (type) => (type === "order" ? ink.order : ink.report);

/**
 * Names that suggest a colour get it first, so that fleeing is red in every trace.
 * @type {[string, RegExp?][]}
 */
const colours = [
  ["#5aa9ff", /flock|follow|boids|formation|blue/i],
  ["#ffa23e", /chase|hunt|attack|wolf/i],
  ["#63d68b", /food|forage|graze|grass|green/i],
  ["#c792ff", /wander|walk/i],
  ["#ffe066", /search|player|person/i],
  ["#4fd8d8"],
  ["#ff8ad1", /play$/i],
  ["#ff5d6c", /flee|retreat|red\b/i],
  ["#c4e05b"],
  ["#d9b38c"],
  ["#8c93ff"],
  ["#dde5ee", /wait|rest|sheep/i],
];

/** Colours repeat after twelve names. @param {string[]} names */
export function dealColours(names) {
  /** @type {Map<string, string>} */
  const dealt = new Map();
  const free = [];
  for (const [colour, hint] of colours) {
    const name = names.find((name) => !dealt.has(name) && hint?.test(name));
    if (name === undefined) free.push(colour);
    else dealt.set(name, colour);
  }
  const order = [...free, ...dealt.values()];
  names
    .filter((name) => !dealt.has(name))
    .forEach((name, i) => dealt.set(name, order[i % order.length]));
  return dealt;
}
