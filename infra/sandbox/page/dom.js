// Building blocks. Text only ever enters the page as text nodes.

/** @typedef {Node | string} Child */
/** @typedef {{id?: number, name?: string, bot?: boolean}} Someone */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * An element that index.html is known to have.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  const node = within.querySelector(selector);
  if (!(node instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return node;
}

/** @param {string} id */
export function fromTemplate(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (find(`#${id}`));
  return /** @type {HTMLElement} */ (find("*", content).cloneNode(true));
}

/**
 * The nearest element that matches, at or around an event's target.
 * @param {Event} event
 * @param {string} selector
 */
export function targetOf({ target }, selector) {
  return target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest(selector)) : null;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Whether `node` last showed something other than `value`. Redrawing only then keeps focus and selections.
 * @param {Element} node
 * @param {unknown} value
 */
export function changed(node, value) {
  const json = JSON.stringify(value);
  const differs = drawn.get(node) !== json;
  drawn.set(node, json);
  return differs;
}

/**
 * Give `parent` one child for each item, reusing the children that it has.
 * @template Item
 * @template {Element} Made
 * @param {Element} parent
 * @param {Item[]} items
 * @param {() => Made} create
 * @param {(child: Made, item: Item) => void} update
 */
export function fill(parent, items, create, update) {
  while (parent.children.length > items.length) parent.lastChild?.remove();
  for (const [index, item] of items.entries()) {
    update(/** @type {Made} */ (parent.children[index] ?? parent.appendChild(create())), item);
  }
}

/** @param {Someone} who */
export function hueOf({ id = 0, bot }) {
  return String(bot ? 165 : (id * 137) % 360);
}

/**
 * @param {HTMLElement} node
 * @param {Someone} who
 */
export function drawAvatar(node, who) {
  node.classList.toggle("bot", Boolean(who.bot));
  node.style.setProperty("--hue", hueOf(who));
  node.textContent = who.bot ? "" : [...(who.name ?? "")][0];
}
