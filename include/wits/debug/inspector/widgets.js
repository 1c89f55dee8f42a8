// The pieces that the side panel is built of.
import { chip, link, make } from "./dom.js";
import { splitOption } from "./explain.js";
import { Body } from "./model.js";
import { plain } from "./words.js";

/** @typedef {(Node | string)[]} Cell */

/** The sections that the user has folded, which stay so from one creature to the next. */
const folded = new Set();

/** @param {string} id @param {string} title @param {...(Node | string)} content */
export function section(id, title, ...content) {
  const heading = make("summary", "", make("h3", "", title));
  const element = Object.assign(make("details", "", heading, ...content), { id });
  element.open = !folded.has(id);
  heading.onclick = () => void (element.open ? folded.add(id) : folded.delete(id));
  return element;
}

/** @param {Cell[][]} rows @param {string} [empty] what to say if there are none */
export function table(rows, empty = "") {
  if (rows.length === 0) return make("p", "faint", empty);
  const row = (/** @type {Cell[]} */ cells) =>
    make("tr", "", ...cells.map((cell) => make("td", "", ...cell)));
  return make("table", "", ...rows.map(row));
}

/** @param {...(Node | string)} content */
export const faint = (...content) => make("span", "faint", ...content);

/**
 * @param {import("./session.js").Session} session
 * @param {import("./words.js").Phrase} phrase
 * @returns {Cell}
 */
export function words(session, phrase) {
  return phrase.map((word) => {
    const text = plain(word, session.frame);
    if (typeof word === "string") return text;
    if (word instanceof Body) return link(text, (shift) => session.pick(word, shift));
    if ("action" in word) return chip(text, session.colourOf(splitOption(text)[0]));
    if ("node" in word) return link(text, () => session.selectNode(word.node));
    const frame = session.trace.frameOf(word.tick, session.frame);
    return frame < 0 ? text : link(text, () => session.pauseAt(frame));
  });
}
