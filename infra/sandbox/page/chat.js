// One chat on one phone: its messages, their keyboards, and its scroll position.

import { changed, drawAvatar, element, fill, find, fromTemplate, hueOf } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { replaceKeepingFolds } from "./quotation.js";
import { formatTime, richText, withSuits } from "./text.js";

/** @import { Button, Command, History, Message, Upload } from "./snapshot.js" */

const NEAR_BOTTOM = 40;

/**
 * A photo is given its size at once, so that the chat does not jump when it loads.
 * @param {Upload} upload
 * @param {string} href
 */
function attachment({ name, bytes, size }, href) {
  if (size) {
    const photo = element("img", { src: href, alt: "Photo", width: size[0], height: size[1] });
    return element("a", { className: "photo", href, target: "_blank" }, photo);
  }
  const label = [element("b", {}, name), element("span", {}, `${(bytes / 1024).toFixed(1)} KB`)];
  return element("a", { className: "document", href, download: name }, ...label);
}

export class Chat {
  /** @type {Message[]} */
  messages = [];
  /** @type {Command[]} */
  menu = [];
  /** @type {Message | undefined} */
  pinned;
  /** @type {Map<number, HTMLElement>} */
  #nodes = new Map();
  #readUpTo = 0;
  #following = true;
  #scrollTop = 0;

  /**
   * @param {string} name
   * @param {number} personId
   * @param {(serial: number, button: Button, key: HTMLElement) => void} onKey
   */
  constructor(name, personId, onKey) {
    this.name = name;
    this.personId = personId;
    this.onKey = onKey;
    this.node = fromTemplate("chat");
    this.node.classList.add(name);
    this.list = find(".messages", this.node);
    this.node.addEventListener("scroll", () => this.#noteScroll());
    const resizing = new ResizeObserver(() => this.#follow());
    for (const part of [this.node, this.list]) resizing.observe(part);
  }

  get unread() {
    return this.messages.filter(
      ({ serial, sender }) => serial > this.#readUpTo && sender.id !== this.personId,
    ).length;
  }

  markRead() {
    this.#readUpTo = Math.max(this.#readUpTo, this.messages[this.messages.length - 1]?.serial ?? 0);
  }

  showPinned() {
    if (this.pinned) this.#nodes.get(this.pinned.serial)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {History} history */
  update({ messages, menu, pinned }) {
    Object.assign(this, { messages, menu, pinned: messages.find(({ serial }) => serial === pinned) });
    const serials = new Set(messages.map((message) => message.serial));
    for (const [serial, node] of this.#nodes) {
      if (serials.has(serial)) continue;
      if (node.contains(document.activeElement)) this.node.focus({ preventScroll: true });
      node.remove();
      this.#nodes.delete(serial);
    }
    for (const message of messages) {
      const node = this.#nodes.get(message.serial) ?? this.#add(message);
      keepingFocus(node, () => this.#draw(node, message));
    }
    this.#follow();
  }

  /** @param {Message} message */
  #add({ serial, sender, date, ephemeral, service, sound, file }) {
    const node = fromTemplate("message");
    const own = sender.id === this.personId;
    node.classList.toggle("own", own);
    node.classList.toggle("ephemeral", ephemeral);
    node.classList.toggle("service", service);
    find(".sound", node).hidden = !sound;
    node.style.setProperty("--hue", hueOf(sender));
    drawAvatar(find(".avatar", node), sender);
    find(".sender", node).textContent = sender.name;
    find(".sent", node).textContent = formatTime(new Date(date * 1000), "t");
    if (file) find(".body", node).before(attachment(file, `uploads/${this.personId}/${this.name}/${serial}`));
    this.#nodes.set(serial, this.list.appendChild(node));
    // They asked for this message, so it is worth leaving the history for.
    if (own || ephemeral) this.#following = true;
    return node;
  }

  /**
   * @param {HTMLElement} node
   * @param {Message} message
   */
  #draw(node, { serial, text, entities, buttons }) {
    const body = find(".text", node);
    if (changed(body, [text, entities])) replaceKeepingFolds(body, richText(text, entities));
    const keyboard = find(".keyboard", node);
    if (!changed(keyboard, buttons)) return;
    /** @type {(key: HTMLButtonElement, button: Button) => void} */
    const drawKey = (key, button) => {
      key.replaceChildren(...withSuits(button.text));
      key.disabled = !button.url && !button.callback_data && !button.web_app;
      key.dataset.style = button.style ?? "";
      key.classList.toggle("link", Boolean(button.url || button.web_app));
      key.classList.toggle("app", Boolean(button.web_app));
      key.onclick = () => this.onKey(serial, button, key);
    };
    /** @type {(row: Element, keys: Button[]) => void} */
    const drawRow = (row, keys) => fill(row, keys, () => element("button", { className: "key" }), drawKey);
    fill(keyboard, buttons, () => element("div", { className: "row" }), drawRow);
  }

  /** Only scrolling up lets go of the bottom: a message that grows does not. */
  #noteScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.node;
    if (scrollHeight - clientHeight - scrollTop < NEAR_BOTTOM) this.#following = true;
    else if (scrollTop < this.#scrollTop) this.#following = false;
    this.#scrollTop = scrollTop;
  }

  #follow() {
    if (!this.#following) return;
    this.node.scrollTop = this.node.scrollHeight;
    this.#scrollTop = this.node.scrollTop;
  }
}
