// The search box, and its list of matches.
import { byId, make } from "./dom.js";
import { search } from "./search.js";

const mostShown = 8;

export class Finder {
  #session;
  #box = byId("find", HTMLInputElement);
  #list = byId("matches");
  /** @type {import("./search.js").Match[]} */
  #matches = [];
  #current = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#box.oninput = this.#box.onfocus = () => this.#search();
    this.#box.onblur = () => (this.#list.hidden = true);
    this.#box.onkeydown = (event) => this.#press(event);
    // The box would lose the focus, and hide the list, before the click arrived.
    this.#list.onmousedown = (event) => event.preventDefault();
  }

  #search() {
    this.#matches = search(this.#session.trace, this.#session.frame, this.#box.value);
    this.#current = 0;
    this.#show();
  }

  #show() {
    const rows = this.#matches.slice(0, mostShown).map((match, i) =>
      Object.assign(make("div", "", match.name, make("span", "faint", match.note)), {
        role: "option",
        ariaSelected: String(i === this.#current),
        onclick: (/** @type {MouseEvent} */ event) => this.#take(match, event.shiftKey),
      }),
    );
    const more = this.#matches.length - rows.length;
    const note = more ? `and ${more} more` : rows.length ? "" : "No body or node matches this.";
    this.#list.replaceChildren(...rows, ...(note ? [make("p", "faint", note)] : []));
    this.#list.hidden = !this.#box.value.trim();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key } = event;
    const shown = Math.min(mostShown, this.#matches.length);
    if (key === "Escape") this.#leave();
    else if (shown === 0) return;
    else if (key === "Enter") this.#take(this.#matches[this.#current], event.shiftKey);
    else if (key === "ArrowDown" || key === "ArrowUp") {
      this.#current = (this.#current + (key === "ArrowUp" ? shown - 1 : 1)) % shown;
      this.#show();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {import("./search.js").Match} match @param {boolean} ask */
  #take({ body, node }, ask) {
    if (body) this.#session.pick(body, ask);
    else this.#session.select(undefined, node);
    this.#leave();
  }

  /** Hands the keys back to the page. */
  #leave() {
    this.#box.value = "";
    this.#box.blur();
  }
}
