// Small things in words, and the phrases that longer ones are made of.
import { Body } from "./model.js";

/**
 * A view makes chips of actions, and links of bodies, nodes and ticks.
 * @typedef {string | Body | {action: string} | {node: number, name: string} | {tick: number}} Word
 * @typedef {Word[]} Phrase
 */

/** @param {number} value */
export const metres = (value) => `${value.toFixed(1)} m`;

/** @param {import("./model.js").Trace} trace @param {number} ticks */
export const seconds = (trace, ticks) => `${Number((ticks * trace.tickSeconds).toFixed(2))} s`;

/** @param {{name: string, detail: string}} message */
export const caption = ({ name, detail }) => (detail ? `${name} (${detail})` : name);

/** @param {Word} word @param {number} frame */
export function plain(word, frame) {
  if (typeof word === "string") return word;
  if (word instanceof Body) return word.name(frame);
  return "action" in word ? word.action : "node" in word ? word.name : `tick ${word.tick}`;
}
