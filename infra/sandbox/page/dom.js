// Building blocks. Text only ever enters the page as text nodes.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

const drawn = new WeakMap();

/** Whether `node` last showed something other than `value`. Redrawing only then keeps focus and selections. */
export function changed(node, value) {
  const json = JSON.stringify(value);
  const differs = drawn.get(node) !== json;
  drawn.set(node, json);
  return differs;
}

/** Give `parent` one child for each item, reusing the children that it has. */
export function fill(parent, items, create, update) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, index) => update(parent.children[index] ?? parent.appendChild(create()), item));
}

export function hueOf({ id = 0, bot }) {
  return bot ? 165 : (id * 137) % 360;
}

export function drawAvatar(node, who) {
  node.classList.toggle("bot", Boolean(who.bot));
  node.style.setProperty("--hue", hueOf(who));
  node.textContent = who.bot ? "" : [...who.name][0];
}
