// The buttons, slider, keys and address that move through time and pick a creature.
import { byId } from "./dom.js";
import { seconds } from "./explain.js";

export class Controls {
  #session;
  #slider = byId("scrub", HTMLInputElement);
  #speed = byId("speed", HTMLSelectElement);
  /** When the last frame was drawn, while playing. @type {number | undefined} */
  #drawnAt;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#slider.max = String(session.lastFrame);
    this.#slider.oninput = () => session.pauseAt(this.#slider.valueAsNumber);
    byId("play").onclick = () => session.togglePlay();
    byId("back").onclick = () => session.pauseAt(session.frame - 1);
    byId("forward").onclick = () => session.pauseAt(session.frame + 1);
    byId("earlier").onclick = () => session.skip(-1);
    byId("later").onclick = () => session.skip(1);

    const find = byId("find", HTMLInputElement);
    find.oninput = () => find.setCustomValidity("");
    find.onkeydown = (event) => {
      if (event.key !== "Enter" || this.#find(find.value.trim(), event.shiftKey)) return;
      find.setCustomValidity("No body has this id, and no node this name.");
      find.reportValidity();
    };
    document.onkeydown = (event) => this.#press(event);
    // After a click, Space should play and not press the same button again.
    document.onclick = ({ target, detail }) => {
      if (detail && target instanceof Element) target.closest("button")?.blur();
    };
    window.onhashchange = () => this.#followAddress();
    this.#followAddress();
  }

  /** An address may end in `#tick=120&id=17`. */
  #followAddress() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const frame = this.#session.trace.ticks.indexOf(Number(wanted.get("tick") ?? NaN));
    if (frame >= 0) this.#session.pauseAt(frame);
    this.#find(wanted.get("id") ?? "", false);
  }

  /** @param {string} text an id, perhaps after a species, or a node's name @param {boolean} ask */
  #find(text, ask) {
    const session = this.#session;
    const { trace, frame } = session;
    if (!text) return false;
    const node = [...trace.nodes.keys()].find((n) => trace.node(n, frame)?.name === text);
    const body =
      node === undefined
        ? trace.bodies.get(text.split(" ").at(-1) ?? "")
        : trace.node(node, frame)?.body;
    if (!body && node === undefined) return false;
    if (ask && session.body?.mind) session.ask(body);
    else session.select(body, node);
    return true;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const session = this.#session;
    const { target, key } = event;
    const typing = target === byId("find") || target === this.#speed;
    const tabbedTo =
      target instanceof Element && target.matches(":is(button, [type=checkbox]):focus-visible");
    if (typing || (key === " " && tabbedTo) || event.ctrlKey || event.metaKey || event.altKey)
      return;
    const stride = event.shiftKey ? 10 : 1;
    if (key === " ") session.togglePlay();
    else if (key === "ArrowLeft") session.pauseAt(session.frame - stride);
    else if (key === "ArrowRight") session.pauseAt(session.frame + stride);
    else if (key === "Home") session.pauseAt(0);
    else if (key === "End") session.pauseAt(session.lastFrame);
    else if (key === "[") session.skip(-1);
    else if (key === "]") session.skip(1);
    else if (key === "Escape") session.select(undefined);
    else return;
    event.preventDefault();
  }

  /** Moves time on, if playing. @param {number} now in milliseconds */
  advance(now) {
    const session = this.#session;
    // A hidden tab draws nothing, and should not leap when it comes back.
    const passed = Math.min(0.25, (now - (this.#drawnAt ?? now)) / 1000);
    const frames = (passed * Number(this.#speed.value)) / session.trace.tickSeconds;
    if (session.playing) session.seek(session.time + frames);
    this.#drawnAt = session.playing ? now : undefined;
  }

  draw() {
    const { trace, frame, playing, body } = this.#session;
    const tick = trace.ticks[frame];
    this.#slider.valueAsNumber = frame;
    byId("tick").textContent = `tick ${tick}`;
    byId("clock").textContent = seconds(trace, tick);
    byId("play").ariaPressed = String(playing);
    for (const id of ["earlier", "later"]) byId(id, HTMLButtonElement).disabled = !body?.mind;
  }
}
