// The world from above.
import { Camera } from "./camera.js";
import { byId, chip, make } from "./dom.js";
import { drawGlyph, isLandmark, outlineOf } from "./glyphs.js";
import { describeSpot } from "./mind_panel.js";
import { drawCommand, drawGrave, drawNoises, drawSenses, drawThoughts } from "./overlay.js";
import { ink, slotColour, verdictColour } from "./palette.js";
import { judgeOf } from "./perception.js";
import { drawQuery, drawSlots, shownSpots } from "./places.js";
import { circle, label, stroke, Surface } from "./surface.js";
import { drawScale, WallGrid } from "./walls.js";
import { metres } from "./words.js";

/** @typedef {import("./model.js").Body} Body */

const pickPixels = 14;

export class MapView {
  #session;
  #surface;
  #camera;
  /** @type {WallGrid | undefined} */
  #grid;
  /** The selection that the camera has already been brought to. @type {Body | undefined} */
  #shown;
  #follow = byId("follow", HTMLInputElement);
  #byKind = byId("by-kind", HTMLInputElement);
  #flip = byId("flip", HTMLInputElement);

  /** @param {import("./session.js").Session} session @param {() => void} redraw */
  constructor(session, redraw) {
    this.#session = session;
    this.#surface = new Surface(byId("map", HTMLCanvasElement), redraw, {
      drag: (dx, dy) => {
        this.#follow.checked = false;
        this.#camera.pan(dx, dy);
      },
      zoom: (factor, x, y) => this.#camera.zoom(factor, x, y),
      click: (x, y, shift) => {
        const body = this.#pick(x, y);
        session.pick(body, shift);
        this.#shown = session.body;
      },
    });
    this.#camera = new Camera(this.#surface);
    /** @param {string} id @param {() => void} act */
    const on = (id, act) => (byId(id).onclick = () => (act(), redraw()));
    on("fit", () => this.#fit());
    on("zoom-in", () => this.#camera.zoom(1.5));
    on("zoom-out", () => this.#camera.zoom(1 / 1.5));
    on("by-kind", () => this.#listGroups());
    this.#follow.onchange = this.#flip.onchange = redraw;
    this.#byKind.checked = session.hasSides;
    this.#fit();
    this.#listGroups();
  }

  #updateGrid() {
    const walls = this.#session.trace.walls.at(this.#session.frame);
    if (walls && walls.runs === this.#grid?.walls.runs) this.#grid.show(walls);
    else this.#grid = walls && new WallGrid(walls);
  }

  #fit() {
    const { trace, frame, lastFrame } = this.#session;
    this.#follow.checked = false;
    this.#surface.measure();
    this.#updateGrid();
    const moments = [frame, 0, lastFrame >> 1, lastFrame];
    const places = [...trace.bodies.values()].flatMap((body) =>
      moments.filter((moment) => body.look.at(moment)).map((moment) => body.pose(moment)),
    );
    this.#camera.fit(this.#grid?.corners ?? places);
  }

  #listGroups() {
    const items = [...this.#session.groups].slice(0, 12).map(([name, group]) => {
      const icon = Object.assign(make("canvas", ""), { width: 32, height: 32 });
      const pen = /** @type {CanvasRenderingContext2D} */ (icon.getContext("2d"));
      pen.fillStyle = group.creature && !this.#byKind.checked ? ink.text : group.colour;
      drawGlyph(pen, outlineOf(group), { x: 14, y: 16 }, 9, 0);
      return make("span", "", icon, name);
    });
    byId("groups").replaceChildren(...items);
  }

  /** The nearest body to a pixel; a creature wins over what it stands on. */
  #pick(/** @type {number} */ x, /** @type {number} */ y) {
    const { trace, frame, time } = this.#session;
    let best;
    let nearest = Math.max(pickPixels, this.#camera.scale * 0.6);
    for (const body of trace.bodies.values()) {
      if (!body.look.at(frame)) continue;
      const at = this.#camera.project(body.pose(time));
      const gap = Math.hypot(at.x - x, at.y - y) + (body.mind ? 0 : pickPixels / 3);
      if (gap < nearest) [best, nearest] = [body, gap];
    }
    return best;
  }

  /** Brings a creature that was picked elsewhere into view, close enough to read. */
  #aim() {
    const { body, frame, time } = this.#session;
    const camera = this.#camera;
    camera.down = this.#flip.checked ? -1 : 1;
    if (!body || !(body.look.at(frame) || body.fate(frame))) return;
    if (body !== this.#shown) {
      const sight = body.mind?.senses.values[0]?.sight || 10;
      const { width, height } = this.#surface;
      camera.scale = Math.max(camera.scale, Math.min(width, height) / sight / 3);
      this.#follow.checked = true;
    }
    this.#shown = body;
    if (this.#follow.checked) camera.centre = body.pose(time);
  }

  draw() {
    const session = this.#session;
    const camera = this.#camera;
    const pen = this.#surface.begin();
    this.#aim();
    this.#updateGrid();
    pen.fillStyle = this.#grid ? ink.outside : ink.ground;
    pen.fillRect(0, 0, this.#surface.width, this.#surface.height);
    this.#grid?.draw(pen, camera);

    const least = session.trace.bodies.size > 4000 ? 1.4 : 2.4;
    const size = Math.max(least, Math.min(camera.scale * 0.45, 5 + camera.scale * 0.12));
    const scene = { pen, camera, session, grid: this.#grid, size };
    const fate = session.body?.fate(session.frame);
    const selected = !fate && session.body?.look.at(session.frame) && session.body;
    if (selected) drawSenses(scene, selected);
    drawNoises(scene);
    drawCommand(scene);
    this.#drawBodies(pen, size, false);
    drawSlots(scene);
    drawQuery(scene);
    this.#drawBodies(pen, size, true);
    if (selected) drawThoughts(scene, selected);
    if (fate && session.body) drawGrave(scene, session.body, fate);
    drawScale(pen, camera.scale, this.#surface);
    this.#showTip();
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} size @param {boolean} creatures */
  #drawBodies(pen, size, creatures) {
    const session = this.#session;
    const { frame, time } = session;
    const byKind = this.#byKind.checked || !creatures;
    for (const body of session.trace.bodies.values()) {
      const look = Boolean(body.mind) === creatures && body.look.at(frame);
      const group = look && session.groups.get(look.group);
      if (!look || !group) continue;
      const pose = body.pose(time);
      const at = this.#camera.project(pose);
      if (!this.#camera.shows(at, size * 2)) continue;
      const landmark = isLandmark(group);
      pen.globalAlpha = look.state || !(creatures || landmark) ? 0.45 : 1;
      const action = body.mind?.running(frame)?.action;
      pen.fillStyle = byKind ? group.colour : session.colourOf(action);
      const angle = creatures ? pose.facing * this.#camera.down : 0;
      drawGlyph(pen, outlineOf(group), at, landmark ? size + 2 : size, angle);
      if (byKind && action && size >= 6.5) {
        circle(pen, at, size * 0.42);
        pen.fillStyle = session.colourOf(action);
        pen.fill();
        stroke(pen, ink.outside, 1);
      }
      if (!landmark) continue;
      const left = at.x - pen.measureText(look.label).width / 2;
      label(pen, look.label, left, at.y - size * 1.5 - 14, group.colour);
    }
    pen.globalAlpha = 1;
  }

  /** @param {Body} body */
  #describe(body) {
    const session = this.#session;
    const { trace, frame, body: selected } = session;
    const state = body.look.at(frame)?.state;
    const doing = (body.mind?.layers ?? [])
      .flatMap((_, layer) => body.mind?.running(frame, layer)?.action ?? [])
      .flatMap((action) => [" ", chip(action, session.colourOf(action))]);
    const lines = [
      make("div", "", make("b", "", body.name(frame)), ...(state ? [` ${state}`] : doing)),
    ];
    if (!selected?.mind || selected === body || !selected.look.at(frame)) return lines;
    const { verdict, clause } = judgeOf(trace, selected, frame)(body);
    const away = metres(selected.distance(body, frame));
    return [
      ...lines,
      make("div", "faint", `${away} from ${selected.name(frame)}`),
      make("div", "", chip(verdict, verdictColour(verdict)), ` ${clause}`),
    ];
  }

  /** The slot and the query's candidate at a pixel. @param {import("./model.js").Place} pointer */
  #describePlaces(pointer) {
    const session = this.#session;
    const under = (/** @type {import("./model.js").Place} */ place) => {
      const { x, y } = this.#camera.project(place);
      return Math.hypot(x - pointer.x, y - pointer.y) < pickPixels / 2;
    };
    const lines = [];
    const spot = shownSpots(session).find(under);
    if (spot) lines.push(make("div", "", make("b", "", "A place: "), describeSpot(spot)));
    const slot = session.trace.slotsAt(session.frame).find(under);
    if (slot) {
      const state = chip(slot.state, slotColour(slot.state));
      const holder = slot.holder ? ` by ${slot.holder.name(session.frame)}` : "";
      lines.push(make("div", "", make("b", "", slot.name), " ", state, holder));
    }
    return lines;
  }

  #showTip() {
    const { pointer, width } = this.#surface;
    const body = pointer && this.#pick(pointer.x, pointer.y);
    const lines = pointer
      ? [...(body ? this.#describe(body) : []), ...this.#describePlaces(pointer)]
      : [];
    const tip = byId("tip");
    tip.hidden = lines.length === 0;
    if (!pointer || tip.hidden) return;
    tip.replaceChildren(...lines);
    tip.style.left = `${Math.max(0, Math.min(pointer.x + 16, width - tip.offsetWidth - 8))}px`;
    tip.style.top = `${Math.max(0, pointer.y - tip.offsetHeight - 10)}px`;
  }
}
