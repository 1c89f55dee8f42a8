// The shape of each group of bodies, on the map and in its legend.

/** Outlines facing along x, as x, y pairs; they repeat after five species. */
const creatures = [
  [1.35, 0, 0.3, 0.8, -0.55, 0.8, -0.95, 0.35, -0.95, -0.35, -0.55, -0.8, 0.3, -0.8],
  [1.9, 0, -1.3, 1.3, -0.6, 0, -1.3, -1.3],
  [1.7, 0, 0, 1.1, -1.3, 0, 0, -1.1],
  [1.5, 0, 0.5, 1.1, -1.2, 1.1, -0.4, 0, -1.2, -1.1, 0.5, -1.1],
  [1.5, 0, -1, 1.2, -1, -1.2],
];
const scenery = [0.45, 0.45, -0.45, 0.45, -0.45, -0.45, 0.45, -0.45];
const landmark = [1.5, 0, 0.5, 0.5, 0, 1.5, -0.5, 0.5, -1.5, 0, -0.5, -0.5, 0, -1.5, 0.5, -0.5];

/** @typedef {{rank: number, creature: boolean, size: number}} Group */

/** A mindless body with few of its kind, such as a player, is worth a name. @param {Group} group */
export const isLandmark = ({ creature, size }) => !creature && size <= 4;

/** @param {Group} group */
export function outlineOf(group) {
  if (group.creature) return creatures[group.rank % creatures.length];
  return isLandmark(group) ? landmark : scenery;
}

/**
 * Fills an outline in the current colour.
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} outline
 * @param {{x: number, y: number}} at
 * @param {number} size
 * @param {number} angle
 */
export function drawGlyph(pen, outline, { x, y }, size, angle) {
  const [cos, sin] = [Math.cos(angle) * size, Math.sin(angle) * size];
  pen.beginPath();
  for (let i = 0; i < outline.length; i += 2) {
    pen.lineTo(
      x + outline[i] * cos - outline[i + 1] * sin,
      y + outline[i] * sin + outline[i + 1] * cos,
    );
  }
  pen.fill();
}
