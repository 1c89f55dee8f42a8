// Finds bodies and nodes by any part of their names.

/**
 * @typedef {import("./model.js").Body} Body
 * @typedef {{name: string, note: string, body?: Body, node?: number}} Match
 */

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[^\s(),]+/g) ?? [];

/**
 * Lower is better: whole words, then their starts, then any part. Infinity if one is not there.
 * @param {string[]} wanted
 * @param {string[]} words
 */
function distance(wanted, words) {
  let total = 0;
  for (const part of wanted) {
    if (words.includes(part)) continue;
    if (words.some((word) => word.startsWith(part))) total += 1;
    else if (words.some((word) => word.includes(part))) total += 2;
    else return Infinity;
  }
  return total;
}

/**
 * The best first. Of equals, a node comes before a body, and what is there now before what is not.
 * @param {import("./model.js").Trace} trace
 * @param {number} frame
 * @param {string} text
 * @returns {Match[]}
 */
export function search(trace, frame, text) {
  const wanted = wordsOf(text);
  if (wanted.length === 0) return [];
  /** @type {{match: Match, rank: number}[]} */
  const found = [];
  /** @param {Match} match @param {string} words @param {boolean} present */
  const offer = (match, words, present) => {
    const exact = wordsOf(match.name).join() === wanted.join() || match.body?.id === wanted.join();
    const gap = exact ? -1 : distance(wanted, wordsOf(words));
    if (gap < Infinity) found.push({ match, rank: gap * 2 + (present ? 0 : 1) });
  };

  for (const [number, track] of trace.nodes) {
    const now = track.at(frame);
    const named = new Map([...track.values, now].map((node) => [node?.name, node]));
    for (const node of named.values()) {
      if (!node?.name) continue;
      const note = node.body?.name(frame) ?? "node";
      offer({ name: node.name, note, body: node.body, node: number }, node.name, node === now);
    }
  }
  for (const body of trace.bodies.values()) {
    const look = body.look.at(frame);
    const note = body.fate(frame)?.state ?? (look ? body.mind?.running(frame)?.action : "absent");
    const words = `${body.lastLook(frame)?.group} ${body.id}`;
    offer({ name: body.name(frame), note: note ?? "", body }, words, Boolean(look));
  }
  return found.sort((a, b) => a.rank - b.rank).map(({ match }) => match);
}
