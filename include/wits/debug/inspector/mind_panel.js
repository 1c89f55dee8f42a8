// The side panel's tables of what a creature weighed: options, places and bodies.
import { chip, counted, make } from "./dom.js";
import { ending, offers, outcome, splitOption, winnerOf } from "./explain.js";
import { placeColour, verdictColour } from "./palette.js";
import { surroundings } from "./perception.js";
import { faint, section, table, words } from "./widgets.js";
import { metres } from "./words.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("./model.js").Mind} Mind
 */

const mostBodies = 60;
const mostPlaces = 3;

/** @param {Session} session @param {Mind} mind */
export function candidateSection(session, mind) {
  const rows = offers(mind, session.frame).map((one) => [
    words(session, [one]),
    [faint(one.source === "branch" ? one.source : `${one.source} · ${one.priority}`)],
    [make("span", one.outcome === "won" ? "won" : "", outcome(one))],
  ]);
  return section("candidates", "Candidates", table(rows, "Nothing was offered."));
}

/** How each option ended last, the latest first. @param {Session} session @param {Mind} mind */
export function outcomeSection(session, mind) {
  const { trace, frame } = session;
  const ended = mind.layers
    .flatMap((runs) => runs.values)
    .filter((run) => run.to <= frame)
    .sort((a, b) => b.to - a.to);
  if (ended.length === 0) return undefined;
  const byOption = Map.groupBy(ended, ({ action, from }) => {
    const title = winnerOf(mind, action, from)?.action ?? "";
    return splitOption(title)[0] === action ? title : action;
  });
  const rows = [...byOption].map(([action, runs]) => {
    const failed = runs.filter(({ reason }) => reason === "failed").length;
    const tally = ` · ${counted(runs.length, "run")}${failed ? `, ${failed} failed` : ""}`;
    const last = words(session, [`${ending(runs[0])} at `, { tick: trace.ticks[runs[0].to] }]);
    return [words(session, [{ action }]), [...last, faint(runs.length > 1 ? tally : "")]];
  });
  return section("outcomes", "Outcomes", table(rows));
}

/** @param {import("./model.js").Spot} spot */
export function describeSpot({ outcome, score, detail }) {
  if (outcome === "ruled_out") return `ruled out by ${detail}`;
  if (score === 0) return outcome === "chosen" ? "chosen" : "not chosen";
  const verb =
    outcome === "chosen" ? "chosen, with" : outcome === "bounded" ? "scores at most" : "scores";
  return `${verb} ${score.toFixed(3)}`;
}

/** The best few places of its latest query, and what ruled others out. */
export function querySection(/** @type {Session} */ session, /** @type {Mind} */ mind) {
  const query = mind.queries.at(session.frame);
  if (!query) return undefined;
  const dot = (/** @type {import("./model.js").Spot} */ spot) => {
    const element = make("span", "dot");
    element.style.setProperty("--colour", placeColour(spot.outcome));
    return element;
  };
  const [out, left] = [true, false].map((ruledOut) =>
    query.spots.filter((spot) => (spot.outcome === "ruled_out") === ruledOut),
  );
  const order = ["chosen", "scored", "bounded"];
  left.sort((a, b) => order.indexOf(a.outcome) - order.indexOf(b.outcome) || b.score - a.score);
  const rows = left
    .slice(0, mostPlaces)
    .map((spot) => [
      [dot(spot), `${spot.x.toFixed(1)}, ${spot.y.toFixed(1)}`],
      [describeSpot(spot)],
    ]);
  const rest = left.slice(mostPlaces);
  if (rest.length) rows.push([[dot(rest[0]), `${rest.length} more`], ["not chosen"]]);
  for (const group of Map.groupBy(out, (spot) => spot.detail).values()) {
    rows.push([[dot(group[0]), counted(group.length, "place")], [describeSpot(group[0])]]);
  }
  const asked = [`${counted(query.spots.length, "place")}, weighed at `, { tick: query.tick }];
  return section("query", "Query", make("p", "faint", ...words(session, asked)), table(rows));
}

/** @param {Session} session @param {import("./model.js").Body} body */
export function perceptionSection(session, body) {
  const all = surroundings(session.trace, body, session.frame);
  const rows = all
    .slice(0, mostBodies)
    .map(({ other, verdict, clause, range }) => [
      [make("span", other === session.subject ? "asked" : "", ...words(session, [other]))],
      [metres(range)],
      [chip(verdict, verdictColour(verdict))],
      [faint(clause)],
    ]);
  const more = all.length - rows.length;
  const note = more ? make("p", "faint", `… and ${more} more. Point at one on the map.`) : "";
  const content = table(rows, "Nothing of interest is in range.");
  return section("perception", "Perception", content, note);
}
