// A message's text and entities, as nodes. Offsets are in UTF-16 units, as JavaScript's are.

import { element } from "./dom.js";
import { expandableQuotation } from "./quotation.js";

/** @import { Child } from "./dom.js" */
/** @import { Entity } from "./snapshot.js" */

/** @type {Record<string, keyof HTMLElementTagNameMap>} */
const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
};
const COMMAND = /((?<![\w/])\/\w{1,64}(?:@\w+)?)/;
const SUIT = /([♠♣♦♥][\ufe0e\ufe0f]?)/;

/**
 * @param {string} text
 * @param {Entity[]} entities
 * @returns {Child[]}
 */
export function richText(text, entities, from = 0, to = text.length) {
  const nodes = [];
  const rest = [...entities];
  for (let entity = rest.shift(); entity; entity = rest.shift()) {
    const end = entity.offset + entity.length;
    const inner = [];
    while (rest[0]?.offset < end) inner.push(...rest.splice(0, 1));
    const literal = ["code", "pre", "text_link"].includes(entity.type) && !inner.length;
    const children = literal ? [text.slice(entity.offset, end)] : richText(text, inner, entity.offset, end);
    nodes.push(...withCommands(text.slice(from, entity.offset)), wrap(entity, children));
    from = end;
  }
  return [...nodes, ...withCommands(text.slice(from, to))];
}

export function refreshTimes() {
  for (const node of document.querySelectorAll("time")) {
    if (node.dataset.format !== "r") continue;
    const text = formatTime(new Date(node.dateTime), "r");
    if (node.textContent !== text) node.textContent = text;
  }
}

/**
 * @param {Date} date
 * @param {string} format
 */
export function formatTime(date, format) {
  if (format === "r") {
    const seconds = Math.round((date.getTime() - Date.now()) / 1000);
    /** @type {[Intl.RelativeTimeFormatUnit, number][]} */
    const units = [
      ["day", 86400],
      ["hour", 3600],
      ["minute", 60],
    ];
    const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? ["second", 1];
    return new Intl.RelativeTimeFormat().format(Math.round(seconds / size), unit);
  }
  /** @type {Record<string, Intl.DateTimeFormatOptions>} */
  const parts = {
    w: { weekday: "long" },
    d: { dateStyle: "short" },
    D: { dateStyle: "long" },
    t: { timeStyle: "short" },
    T: { timeStyle: "medium" },
  };
  return [...format].map((letter) => date.toLocaleString([], parts[letter])).join(" ");
}

/**
 * @param {Entity} entity
 * @param {Child[]} children
 */
function wrap(entity, children) {
  if (entity.type === "text_link") return link({ url: entity.url }, children);
  if (entity.type === "expandable_blockquote") return expandableQuotation(children);
  if (entity.type === "spoiler") return element("span", { className: "spoiler" }, ...children);
  if (entity.type !== "date_time") return element(TAGS[entity.type] ?? "span", {}, ...children);
  const date = new Date((entity.unix_time ?? 0) * 1000);
  const format = entity.date_time_format;
  const node = element(
    "time",
    { dateTime: date.toJSON() },
    ...(format ? [formatTime(date, format)] : children),
  );
  node.dataset.format = format;
  return node;
}

/** @param {string} text */
function withCommands(text) {
  return text
    .split(COMMAND)
    .flatMap((part, index) => (index % 2 ? link({ command: part }, [part]) : withSuits(part)));
}

/**
 * Phones tend to draw suits as coloured emoji, where a desktop font would leave them all black.
 * @param {string} text
 */
export function withSuits(text) {
  /** @param {string} part */
  const suit = (part) => element("span", { className: /[♥♦]/.test(part) ? "suit red" : "suit" }, part);
  return text.split(SUIT).map((part, index) => (index % 2 ? suit(part) : part));
}

/**
 * The phone acts on a link's data. Its href leads nowhere, so the page is never left.
 * @param {DOMStringMap} data
 * @param {Child[]} children
 */
function link(data, children) {
  const node = element("a", { href: "#" }, ...children);
  Object.assign(node.dataset, data);
  return node;
}
