// The page's fixed words, which the bot translates, and the bot's text as elements.

/** @import { Prose } from "./api.js" */
/** @import { Connection } from "./connection.js" */
import { byId, make } from "./dom.js";

const CARD_IN_TEXT = /((?:10|[2-9JQKA])[♠♣♦♥])\uFE0F?/u;
/** @type {Record<string, string>} */
const SUITS = { "♠": "spades", "♣": "clubs", "♦": "diamonds", "♥": "hearts" };
const NOT_AS_EMOJI = "\uFE0E";
const SPOKEN_LINES_KEPT = 8;

/** @type {Record<string, string>} */
let words = {};
let language = "";

/**
 * @param {Connection} connection
 * @param {string} tag
 */
export async function learnWords(connection, tag) {
  if (tag === language) return;
  const url = new URL(`words.json?language=${encodeURIComponent(tag)}`, import.meta.url);
  const reply = await connection.request(url.href);
  if (reply.status !== 200) return;
  ({ words, language } = reply.body);
  document.documentElement.lang = language;
}

/**
 * @param {string} key One of those in `bot/page/labels.py`. A card's is the card.
 * @param {Record<string, string | number>} blanks
 */
export function word(key, blanks = {}) {
  return (words[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));
}

/**
 * Text in which each card, such as `10♥`, has its suit's colour.
 * @param {string} text
 */
export function inked(text) {
  return text
    .split(CARD_IN_TEXT)
    .map((part, index) =>
      index % 2 ? make("span", `named ${SUITS[part.slice(-1)]}`, part + NOT_AS_EMOJI) : part,
    );
}

/**
 * @param {string[]} texts
 * @param {string} className
 */
export function lines(texts, className = "") {
  return texts.map((text) => make("p", className, ...inked(text)));
}

/** @param {Prose} text */
export function prose(text) {
  const drawn = text.map((line) =>
    make("p", "", ...line.map((span) => make(span.isBold ? "b" : "span", "", ...inked(span.text)))),
  );
  return make("div", "prose", ...drawn);
}

/**
 * Have a screen reader say this.
 * @param {string} text
 */
export function announce(text) {
  const spoken = byId("spoken");
  spoken.append(make("p", "", text));
  if (spoken.children.length > SPOKEN_LINES_KEPT) spoken.firstElementChild?.remove();
}
