// The command tree as an outline that folds, with messages travelling along its branches.
import { byId } from "./dom.js";
import { ink, messageColour } from "./palette.js";
import { circle, fitted, polyline, stroke, Surface } from "./surface.js";
import { entry, lastUpTo } from "./track.js";
import { caption } from "./words.js";

/** @typedef {import("./model.js").Body} Body */
/** A headquarters takes the colour of its `ensign`, the first body beneath it. */
/** @typedef {{node: number, depth: number, children: number, open: boolean, ensign?: Body}} Row */
/** @typedef {{message: import("./model.js").Message, fade: number}} News */

const rowHeight = 22;
const indent = 18;
const margin = 16;
const deepestIndent = 8;
const gap = 7;
/** Kept clear at the right, for the scroll bar. */
const edge = 12;
/** Levels start open while they add up to no more rows than this. */
const openRows = 60;
/** A message stays beside its receiver for this long, as one tick is too short to read it. */
const lingerSeconds = 1;

export class TreeView {
  #session;
  #surface;
  /** The user's own folding, by node. @type {Map<number, boolean>} */
  #opened = new Map();
  /** @type {Row[]} */
  #rows = [];
  /** @type {Map<number, number>} */
  #rowOf = new Map();
  /** The edit of the tree that the rows were made for. */
  #edit = NaN;
  #scroll = 0;
  /** @type {number | undefined} */
  #selected;
  /** The widest row so far, which the pane grows to. */
  #widest = 0;

  /** @param {import("./session.js").Session} session @param {() => void} redraw */
  constructor(session, redraw) {
    this.#session = session;
    const canvas = byId("tree", HTMLCanvasElement);
    this.#surface = new Surface(canvas, redraw, {
      drag: (_dx, dy, x) => {
        const { width, height } = this.#surface;
        const onBar = x > width - 2 * edge;
        this.#scroll += onBar ? (dy * this.#rows.length * rowHeight) / height : -dy;
      },
      zoom: (factor) => (this.#scroll -= Math.log(factor) * 400),
      click: (x, y) => {
        const row = this.#rows[Math.floor((y + this.#scroll) / rowHeight)];
        if (!row) return;
        if (row.children && (!row.open || x < this.#place(row.node).x + 8)) {
          this.#opened.set(row.node, !row.open);
          this.#edit = NaN;
        }
        session.selectNode(row.node);
      },
    });
  }

  /** Walks with a stack of its own, since a chain of command may be 100,000 deep. */
  #layOut() {
    const { trace, frame } = this.#session;
    /** @type {Map<number, number[]>} */
    const children = new Map();
    for (const [number, track] of trace.nodes) {
      const node = track.at(frame);
      if (!node) continue;
      entry(children, trace.node(node.parent, frame) ? node.parent : -1, () => []).push(number);
    }
    const below = (/** @type {number} */ node) => children.get(node) ?? [];
    let openDepth = 0;
    for (let level = below(-1), rows = level.length; level.length && rows <= openRows;) {
      level = level.flatMap(below);
      rows += level.length;
      if (rows <= openRows) ++openDepth;
    }

    this.#rows = [];
    this.#rowOf.clear();
    const waiting = below(-1).map((node) => ({ node, depth: 0 }));
    waiting.reverse();
    for (let next; (next = waiting.pop());) {
      const { node, depth } = next;
      if (this.#rowOf.has(node)) continue;
      const open = this.#opened.get(node) ?? depth < openDepth;
      this.#rowOf.set(node, this.#rows.length);
      let ensign = trace.node(node, frame)?.body;
      for (let first = node, left = deepestIndent; !ensign && left > 0; --left) {
        first = below(first)[0] ?? first;
        ensign = trace.node(first, frame)?.body;
      }
      this.#rows.push({ node, depth, children: below(node).length, open, ensign });
      if (!open) continue;
      for (const child of below(node).toReversed()) waiting.push({ node: child, depth: depth + 1 });
    }
  }

  /** Unfolds and scrolls to a newly selected node. */
  #update() {
    const { trace, frame, node } = this.#session;
    const fresh = node !== this.#selected && node !== undefined;
    this.#selected = node;
    if (fresh && !this.#rowOf.has(node)) {
      let above = trace.node(node, frame)?.parent ?? -1;
      for (let left = trace.nodes.size; above >= 0 && left > 0; --left) {
        this.#opened.set(above, true);
        above = trace.node(above, frame)?.parent ?? -1;
      }
      this.#edit = NaN;
    }
    const edit = lastUpTo(trace.treeEdits, frame);
    if (edit !== this.#edit) this.#layOut();
    this.#edit = edit;
    const { height } = this.#surface;
    const y = fresh && this.#rowOf.has(node) ? this.#place(node).y : height / 2;
    if (y < 0 || y > height) this.#scroll += y - height / 2;
    this.#scroll = Math.max(0, Math.min(this.#scroll, this.#rows.length * rowHeight - height));
  }

  /** @param {number} node one that has a row */
  #place(node) {
    const row = this.#rowOf.get(node) ?? 0;
    return {
      x: margin + Math.min(this.#rows[row].depth, deepestIndent) * indent,
      y: (row + 0.5) * rowHeight - this.#scroll,
    };
  }

  /** The branch from a parent down to its child. @param {number} parent @param {number} child */
  #branch(parent, child) {
    const [from, to] = [this.#place(parent), this.#place(child)];
    return [from, { x: from.x, y: to.y }, to];
  }

  draw() {
    const { trace, frame } = this.#session;
    if (trace.nodes.size === 0) return;
    const pen = this.#surface.begin();
    this.#update();
    const first = Math.floor(this.#scroll / rowHeight);
    const rows = this.#rows.slice(first, first + Math.ceil(this.#surface.height / rowHeight) + 1);
    // Branches to rows further down pass through the view too.
    const drawn = new Set();
    for (let i = this.#rows.length - 1; i >= first; --i) {
      const { node } = this.#rows[i];
      const parent = trace.node(node, frame)?.parent ?? -1;
      const hidden = i >= first + rows.length;
      if (!this.#rowOf.has(parent) || (hidden && drawn.has(parent))) continue;
      drawn.add(parent);
      polyline(pen, this.#branch(parent, node));
      stroke(pen, ink.line, 1);
    }
    const news = this.#news();
    for (const row of rows) this.#drawRow(pen, row, news.get(row.node));
    this.#drawMessages(pen);
    this.#drawScrollBar(pen);
    byId("tree-pane").style.setProperty("--widest", `${Math.ceil(this.#widest)}px`);

    const { pointer } = this.#surface;
    const pointed = pointer && this.#rows[Math.floor((pointer.y + this.#scroll) / rowHeight)];
    const texts = pointed ? this.#texts(pointed, news.get(pointed.node)) : [];
    byId("tree").title = texts.map(({ text }) => text).join(" ");
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawScrollBar(pen) {
    const { width, height } = this.#surface;
    const share = height / (this.#rows.length * rowHeight);
    if (share >= 1) return;
    const tall = Math.max(20, height * share);
    const top = (this.#scroll / (height / share - height)) * (height - tall);
    pen.fillStyle = `${ink.faint}90`;
    pen.beginPath();
    pen.roundRect(width - 7, top, 5, tall, 3);
    pen.fill();
  }

  /** @param {Row} row @param {News} [news] */
  #texts(row, news) {
    const session = this.#session;
    const { trace, frame } = session;
    const { body, state } = trace.node(row.node, frame) ?? {};
    const colour = row.ensign && session.hasSides ? session.groupColour(row.ensign) : ink.text;
    const texts = [{ text: trace.nodeName(row.node, frame), colour, fade: 1 }];
    if (row.children && !row.open)
      texts.push({ text: `+${row.children}`, colour: ink.faint, fade: 1 });
    if (state) texts.push({ text: `[${state}]`, colour: ink.sight, fade: 1 });
    const action = body?.mind?.running(frame)?.action;
    if (news) {
      const { message, fade } = news;
      const text = `${message.type === "order" ? "↓" : "↑"} ${caption(message)}`;
      texts.push({ text, colour: messageColour(message.type), fade });
    } else if (action && !state) {
      texts.push({ text: action, colour: ink.faint, fade: 1 });
    }
    return texts;
  }

  /** The latest message to or from each node's parent. */
  #news() {
    const { trace, frame } = this.#session;
    const linger = Math.min(60, Math.ceil(lingerSeconds / trace.tickSeconds));
    /** @type {Map<number, News>} */
    const news = new Map();
    for (let age = linger - 1; age >= 0; --age) {
      for (const message of trace.messages.get(frame - age) ?? []) {
        const child = message.type === "order" ? message.to : message.from;
        if (this.#rowOf.has(child)) news.set(child, { message, fade: 1 - (0.6 * age) / linger });
      }
    }
    return news;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Row} row
   * @param {News} [news]
   */
  #drawRow(pen, row, news) {
    const session = this.#session;
    const node = session.trace.node(row.node, session.frame);
    if (!node) return;
    const at = this.#place(row.node);
    if (row.node === this.#selected) {
      pen.fillStyle = "#ffffff1c";
      pen.fillRect(0, at.y - rowHeight / 2, this.#surface.width, rowHeight);
    }
    const action = node.body?.mind?.running(session.frame)?.action;
    const colour = session.colourOf(action);
    circle(pen, at, row.children ? 5 : 3.5);
    pen.fillStyle = node.body ? colour : ink.outside;
    pen.fill();
    stroke(pen, colour, 1.5);

    let x = at.x + 11;
    for (const { text, colour, fade } of this.#texts(row, news)) {
      pen.fillStyle = colour;
      pen.globalAlpha = fade;
      pen.fillText(fitted(pen, text, this.#surface.width - edge - x), x, at.y);
      x += pen.measureText(text).width + gap;
    }
    pen.globalAlpha = 1;
    this.#widest = Math.max(this.#widest, x + edge);
  }

  /** A message takes one tick a hop; when paused it is shown on its way. */
  #drawMessages(/** @type {CanvasRenderingContext2D} */ pen) {
    const { trace, frame, time, playing } = this.#session;
    for (const { from, to, type } of trace.messages.get(frame) ?? []) {
      if (!this.#rowOf.has(from) || !this.#rowOf.has(to)) continue;
      const down = type === "order";
      const branch = down ? this.#branch(from, to) : this.#branch(to, from);
      polyline(pen, branch);
      stroke(pen, `${messageColour(type)}b0`, 1.5);
      const [top, corner, end] = branch;
      const [drop, run] = [corner.y - top.y, end.x - corner.x];
      const share = playing ? time - frame : 0.5;
      const gone = (down ? share : 1 - share) * (drop + run);
      circle(pen, { x: top.x + Math.max(0, gone - drop), y: top.y + Math.min(gone, drop) }, 3.5);
      pen.fillStyle = messageColour(type);
      pen.fill();
    }
  }
}
