// Places on the map: the slots of smart objects, and the candidates of a query.
import { ink, placeColour, slotColour } from "./palette.js";
import { circle, polyline, stroke } from "./surface.js";

/** @typedef {import("./overlay.js").Scene} Scene */

/** A query stays on the map for this long, or until the action that asked it ends. */
const querySeconds = 2;

/** The candidates of the selected creature's query. @param {import("./session.js").Session} session */
export function shownSpots({ trace, body, frame }) {
  const mind = body?.look.at(frame) && !body.fate(frame) ? body.mind : undefined;
  const query = mind?.queries.at(frame);
  if (!mind || !query) return [];
  const run = mind.running(frame);
  const recent = (trace.ticks[frame] - query.tick) * trace.tickSeconds <= querySeconds;
  return recent || (run && trace.ticks[run.from] <= query.tick) ? query.spots : [];
}

/** The better a place scored, the larger its dot. @param {Scene} scene */
export function drawQuery({ pen, camera, session }) {
  const spots = shownSpots(session);
  const best = spots.reduce((most, { score }) => Math.max(most, score), 0.001);
  for (const spot of spots) {
    const at = camera.project(spot);
    const colour = placeColour(spot.outcome);
    circle(pen, at, spot.outcome === "ruled_out" ? 2 : 2 + (3 * Math.max(0, spot.score)) / best);
    pen.fillStyle = `${colour}d0`;
    pen.fill();
    if (spot.outcome !== "chosen") continue;
    circle(pen, at, 9);
    stroke(pen, colour, 1.5);
  }
}

/** A diamond in the colour of its state, with a whisker for its facing. @param {Scene} scene */
export function drawSlots({ pen, camera, session, size }) {
  const half = Math.max(2, size * 0.6);
  for (const slot of session.trace.slotsAt(session.frame)) {
    const { x, y } = camera.project(slot);
    if (!camera.shows({ x, y }, half * 2)) continue;
    const colour = slotColour(slot.state);
    const corners = [0, 1, 2, 3, 4].map((i) => (i * Math.PI) / 2);
    polyline(
      pen,
      corners.map((a) => ({ x: x + Math.cos(a) * half, y: y + Math.sin(a) * half })),
    );
    pen.fillStyle = slot.holder ? colour : ink.ground;
    pen.fill();
    stroke(pen, `${colour}b0`, 1);
    if (slot.facing === undefined) continue;
    const [dx, dy] = [Math.cos(slot.facing) * half, Math.sin(slot.facing) * half * camera.down];
    polyline(pen, [
      { x: x + dx, y: y + dy },
      { x: x + 2 * dx, y: y + 2 * dy },
    ]);
    stroke(pen, `${colour}b0`, 1);
  }
}
