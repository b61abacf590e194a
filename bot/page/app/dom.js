// Makes elements. A string always becomes text, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Record<string, string | number | boolean>} attributes
 */
export function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean>} attributes
 */
export function makeSvg(tag, attributes) {
  return withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
}

/**
 * Set CSS variables: `{x: 3}` sets `--x`.
 * @template {ElementCSSInlineStyle} Made
 * @param {Made} element
 * @param {Record<string, string | number>} variables
 */
export function withVariables(element, variables) {
  for (const [name, value] of Object.entries(variables))
    element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fill an element anew if the facts that it shows have changed. The keyboard's focus keeps its place.
 * @param {HTMLElement} element
 * @param {unknown} facts
 * @param {() => Child[]} draw
 */
export function redraw(element, facts, draw) {
  const digest = JSON.stringify([document.documentElement.lang, facts]);
  if (drawn.get(element) === digest) return;
  drawn.set(element, digest);
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = buttons().indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  element.replaceChildren(...present(draw()));
  buttons()[focused]?.focus({ preventScroll: true });
}

/**
 * Have the browser report an error that was caught, as it would any other.
 * @param {unknown} error
 */
export function rethrow(error) {
  setTimeout(() => {
    throw error;
  });
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

const ICONS = {
  arrange: "M4 6h16M4 12h11M4 18h6",
  clear: "M12 4v12M7 11l5 5 5-5M5 20h14",
  close: "M6 6l12 12M18 6L6 18",
  computer:
    "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3zM12 8V4M9 12.5v2M15 12.5v2",
  crown: "M4 18L3 7l5 4 4-6 4 6 5-4-1 11z",
  medal: "M8 3l4 6 4-6M12 21a6 6 0 1 0 0-12 6 6 0 0 0 0 12z",
  group: "M12 5v14M5 12h14",
  hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3.5-3-3.5-6.5a6 5.5 0 0 1 12 0c0 3.5-3.5 4.5-3.5 6.5z",
  log: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  menu: "M4 7h16M4 12h16M4 17h16",
  score: "M4 4v16h16M8 15l4-5 3 3 5-7",
  rules: "M12 6c-2-1.5-5-2-8-1.5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-13c-3-.5-6 0-8 1.5v13",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const svg = makeSvg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true });
  svg.append(makeSvg("path", { d: ICONS[name] }));
  return svg;
}
