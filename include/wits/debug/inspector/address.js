// Keeps the end of the page's address, such as `#tick=120&id=17`, and the view in step.

/** A browser refuses to change the address hundreds of times a second. */
const settleMilliseconds = 120;

/** One for all traces, so that a view that has been replaced writes nothing. */
let timer = 0;

export class Address {
  #session;
  #warn;
  /** The view as it was when the address was last read or written. */
  #known = "";

  /**
   * @param {import("./session.js").Session} session
   * @param {(text: string) => void} warn
   * @param {boolean} heed false if the address speaks of an earlier trace
   */
  constructor(session, warn, heed) {
    this.#session = session;
    this.#warn = warn;
    window.onhashchange = () => this.#read();
    if (heed) this.#read();
  }

  #describe() {
    const { trace, frame, body, node, subject } = this.#session;
    const picked = body ? `&id=${body.id}` : node === undefined ? "" : `&node=${node}`;
    return `#tick=${trace.ticks[frame]}${picked}${subject ? `&ask=${subject.id}` : ""}`;
  }

  #read() {
    const session = this.#session;
    const { ticks, bodies, nodes } = session.trace;
    const wanted = new URLSearchParams(location.hash.slice(1));
    /** @type {string[]} */
    const missing = [];

    const tick = wanted.get("tick");
    if (tick !== null) {
      const gaps = ticks.map((one) => Math.abs(one - Number(tick)));
      const nearest = gaps.reduce((best, gap, i) => (gap < gaps[best] ? i : best), 0);
      session.pauseAt(nearest);
      if (gaps[nearest] !== 0) {
        missing.push(
          `Tick ${tick} is not in this trace, which runs from ${ticks[0]} to ${ticks.at(-1)}. ` +
            `Showing tick ${ticks[nearest]}.`,
        );
      }
    }
    const [body, subject] = ["id", "ask"].map((name) => {
      const id = wanted.get(name);
      if (id !== null && !bodies.has(id)) missing.push(`No body in this trace has the id ${id}.`);
      return bodies.get(id ?? "");
    });
    const node = wanted.get("node");
    if (node !== null && !nodes.has(Number(node))) missing.push(`This trace has no node ${node}.`);
    if (!body && node !== null && nodes.has(Number(node))) session.selectNode(Number(node));
    else session.select(body);
    if (body?.mind) session.ask(subject);

    clearTimeout(timer);
    this.#known = this.#describe();
    this.#warn(missing.join(" "));
  }

  draw() {
    const view = this.#describe();
    if (view === this.#known || this.#session.playing) return;
    this.#known = view;
    this.#warn("");
    clearTimeout(timer);
    timer = window.setTimeout(() => history.replaceState(null, "", view), settleMilliseconds);
  }
}
