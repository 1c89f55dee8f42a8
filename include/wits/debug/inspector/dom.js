// Builds elements. Strings only ever become text nodes, so no name in a trace can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {T} */ (element);
}

/** @param {string} text @param {(shift: boolean) => void} follow */
export function link(text, follow) {
  const onclick = (/** @type {MouseEvent} */ event) => follow(event.shiftKey);
  return Object.assign(make("button", "link", text), { onclick });
}

/** @param {string} text @param {string} colour */
export function chip(text, colour) {
  const element = make("span", "chip", text);
  element.style.setProperty("--colour", colour);
  return element;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
