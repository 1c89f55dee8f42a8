// What the map shows beside bodies: senses, targets, noises and the chain of command.
import { ink, messageColour, verdictColour } from "./palette.js";
import { surroundings } from "./perception.js";
import { circle, label, polyline, stroke } from "./surface.js";

/**
 * @typedef {object} Scene
 * @property {CanvasRenderingContext2D} pen
 * @property {import("./camera.js").Camera} camera
 * @property {import("./session.js").Session} session
 * @property {import("./walls.js").WallGrid | undefined} grid
 * @property {number} size of a body, in pixels
 * @typedef {import("./model.js").Body} Body
 */

const trailSeconds = 6;
const noiseSeconds = 1;
const mostLinks = 1500;

/** @param {Scene} scene @param {Body} body */
const spot = ({ camera, session }, body) => camera.project(body.pose(session.time));

/** The cone, the range of hearing and the way it came. @param {Scene} scene @param {Body} body */
export function drawSenses(scene, body) {
  const { pen, camera, session, grid } = scene;
  const pose = body.pose(session.time);
  const here = camera.project(pose);
  const senses = body.mind?.senses.at(session.frame);
  if (senses) {
    const fov = (Math.min(senses.fov, 360) * Math.PI) / 180;
    /** @param {(angle: number) => number} reach */
    const fan = (reach) => {
      const rim = Array.from({ length: 241 }, (_, i) => {
        const angle = pose.facing + fov * (i / 240 - 0.5);
        const range = reach(angle);
        const [dx, dy] = [Math.cos(angle) * range, Math.sin(angle) * range];
        return camera.project({ x: pose.x + dx, y: pose.y + dy });
      });
      polyline(pen, senses.fov < 360 ? [here, ...rim, here] : rim);
    };
    fan((angle) => grid?.reach(pose, angle, senses.sight) ?? senses.sight);
    const radius = senses.sight * camera.scale;
    const glow = pen.createRadialGradient(here.x, here.y, 0, here.x, here.y, radius);
    glow.addColorStop(0, `${ink.sight}38`);
    glow.addColorStop(1, `${ink.sight}14`);
    pen.fillStyle = glow;
    pen.fill();
    fan(() => senses.sight);
    stroke(pen, `${ink.sight}70`, 1);
    circle(pen, here, senses.hearing * camera.scale);
    stroke(pen, `${ink.hearing}90`, 1, [3, 4]);
  }

  const frames = Math.min(300, Math.round(trailSeconds / session.trace.tickSeconds));
  for (let back = 0, to = here; back < frames; ++back) {
    const frame = session.frame - back;
    if (!body.look.at(frame)) break;
    const from = camera.project(body.pose(frame));
    polyline(pen, [from, to]);
    pen.globalAlpha = 0.8 * (1 - back / frames);
    stroke(pen, session.colourOf(body.mind?.running(frame)?.action), 2);
    to = from;
  }
  pen.globalAlpha = 1;
}

/** What it noticed or missed, remembers and is heading for. @param {Scene} scene @param {Body} body */
export function drawThoughts(scene, body) {
  const { pen, camera, session, size } = scene;
  const { frame, subject } = session;
  const here = spot(scene, body);
  const ring = size * 1.5 + 3;
  const { mind } = body;

  const goal = mind?.goal.at(frame);
  if (goal && goal.status !== "arrived") {
    const there = camera.project(goal);
    const colour = session.colourOf(mind?.running(frame)?.action);
    polyline(pen, [here, there]);
    stroke(pen, colour, 1.5, [6, 4]);
    pen.beginPath();
    for (const side of [-4, 4]) {
      pen.moveTo(there.x - 4, there.y - side);
      pen.lineTo(there.x + 4, there.y + side);
    }
    stroke(pen, colour, 2);
  }
  for (const { other, verdict } of mind ? surroundings(session.trace, body, frame) : []) {
    if (!other.look.at(frame) || verdict === "quota" || verdict === "unknown") continue;
    circle(pen, spot(scene, other), other.mind ? ring : ring * 0.6);
    stroke(pen, verdictColour(verdict), 1.25);
  }
  // The bodies that a list remembers, such as a key's tracks, and the slots that it has claimed.
  for (const part of [...(mind?.parts.values() ?? [])].flatMap((track) => track.at(frame) ?? [])) {
    const place = part.sighting?.memory ?? session.trace.slots.get(part.id ?? "")?.at(frame);
    if (!place) continue;
    circle(pen, camera.project(place), ring);
    stroke(pen, `${ink.text}a0`, 1, [2, 3]);
  }
  /** @type {{x: number, y: number, on: {x: number, y: number}}[]} */
  const labels = [];
  for (const [key, track] of mind?.keys ?? []) {
    const value = track.at(frame);
    if (typeof value !== "object") continue;
    const there = camera.project(value.memory ?? (value.target ?? body).pose(session.time));
    polyline(pen, [here, there]);
    stroke(pen, `${ink.text}70`, 1, value.memory ? [2, 3] : []);
    if (value.memory) {
      circle(pen, there, ring);
      stroke(pen, ink.text, 1, [2, 3]);
    }
    if (labels.some(({ on }) => on.x === there.x && on.y === there.y)) continue;
    // On the side away from the creature, so as not to hide it.
    const text = value.memory ? `${key}?` : key;
    const shift = there.x < here.x ? -ring - 4 - pen.measureText(text).width : ring + 4;
    const at = { x: there.x + shift, y: there.y, on: there };
    for (const { x, y } of labels) {
      if (Math.abs(x - at.x) < 60 && Math.abs(y - at.y) < 14) at.y = y + 14;
    }
    labels.push(at);
    label(pen, text, at.x, at.y, ink.text);
  }
  if (subject?.look.at(frame)) {
    circle(pen, spot(scene, subject), ring + 4);
    stroke(pen, ink.sight, 2, [4, 3]);
  }
  circle(pen, here, ring + 1);
  stroke(pen, "#ffffff", 2);
}

/** Where a creature that is gone was last. @param {Scene} scene @param {Body} body @param {{state: string, frame: number}} fate */
export function drawGrave({ pen, camera, session, size }, body, fate) {
  const at = camera.project(body.pose(fate.frame));
  const radius = size * 1.5 + 4;
  circle(pen, at, radius);
  stroke(pen, "#ffffff", 1.5, [3, 3]);
  const verb = fate.state === "dead" ? "died" : "removed";
  label(
    pen,
    `${verb} at tick ${session.trace.ticks[fate.frame]}`,
    at.x + radius + 4,
    at.y,
    ink.text,
  );
}

/** A ripple where each noise was made, joined to whoever heard it. @param {Scene} scene */
export function drawNoises(scene) {
  const { pen, camera, session } = scene;
  const frames = Math.min(120, Math.ceil(noiseSeconds / session.trace.tickSeconds));
  for (let frame = session.frame - frames + 1; frame <= session.frame; ++frame) {
    const age = (session.time - frame) / frames;
    pen.globalAlpha = 1 - age;
    for (const noise of session.trace.noises.get(frame) ?? []) {
      const there = camera.project(noise);
      for (const radius of [3, 10 + 20 * age]) {
        circle(pen, there, radius);
        stroke(pen, ink.hearing, 1.5);
      }
      polyline(pen, [there, spot(scene, noise.hearer)]);
      stroke(pen, `${ink.hearing}80`, 1, [2, 4]);
    }
  }
  pen.globalAlpha = 1;
}

/** Every link of a small tree; of a large one, the selected node's. @param {Scene} scene */
export function drawCommand(scene) {
  const { pen, session } = scene;
  const { trace, frame, node: selected } = session;
  /** @param {number} from @param {number} to */
  const ends = (from, to) => {
    if (trace.nodes.size > mostLinks && from !== selected && to !== selected) return undefined;
    const [a, b] = [trace.node(from, frame)?.body, trace.node(to, frame)?.body];
    return a && b && [spot(scene, a), spot(scene, b)];
  };
  for (const [number, track] of trace.nodes) {
    const parent = track.at(frame)?.parent ?? -1;
    const line = ends(number, parent);
    if (!line) continue;
    polyline(pen, line);
    stroke(pen, ink.order + (number === selected || parent === selected ? "a0" : "30"), 1);
  }
  const share = session.playing ? session.time - frame : 0.5;
  for (const { from, to, type } of trace.messages.get(frame) ?? []) {
    const [a, b] = ends(from, to) ?? [];
    if (!a) continue;
    circle(pen, { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share }, 3);
    pen.fillStyle = messageColour(type);
    pen.fill();
  }
}
