// The buttons, slider and keys that move through time.
import { byId } from "./dom.js";
import { seconds } from "./words.js";

export class Controls {
  #session;
  #slider = byId("scrub", HTMLInputElement);
  #speed = byId("speed", HTMLSelectElement);
  /** When the last frame was drawn, while playing. @type {number | undefined} */
  #drawnAt;
  /** Whether the focus came by Tab. Then Space works the control, and after a click it plays. */
  #tabbed = false;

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

    document.onkeydown = (event) => this.#press(event);
    document.onpointerdown = () => void (this.#tabbed = false);
    // A control that was clicked would otherwise light up at the next key.
    document.onclick = ({ target, detail }) => {
      if (detail && target instanceof HTMLElement) target.closest("button")?.blur();
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const session = this.#session;
    const { target, key } = event;
    const find = byId("find", HTMLInputElement);
    if (key === "Tab") this.#tabbed = true;
    const typing = target === find && find.value !== "";
    const onControl = this.#tabbed && target !== document.body && target !== this.#slider;
    if (typing || (key === " " && onControl) || event.ctrlKey || event.metaKey || event.altKey)
      return;
    const stride = event.shiftKey ? 10 : 1;
    if (key === " ") session.togglePlay();
    else if (key === "ArrowLeft") session.pauseAt(session.frame - stride);
    else if (key === "ArrowRight") session.pauseAt(session.frame + stride);
    else if (key === "Home") session.pauseAt(0);
    else if (key === "End") session.pauseAt(session.lastFrame);
    else if (key === "[") session.skip(-1);
    else if (key === "]") session.skip(1);
    else if (key === "/") find.focus();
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
