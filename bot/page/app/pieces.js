// What lies on a table: cards, rows and piles of them, and the table itself.

/** @import { Action, Card, Group, Table } from "./api.js" */
/** @import { Act } from "./buttons.js" */
/** @import { Child } from "./dom.js" */
import { guardedButton } from "./buttons.js";
import { cardBack, cardFace } from "./cards.js";
import { make, withAttributes, withVariables } from "./dom.js";
import { word } from "./words.js";

export function felt() {
  return make("div", "rail", make("div", "felt"));
}

/** @param {Table} table */
export function jokersOf(table) {
  const board = table.deal?.board;
  return board && "jokers" in board ? board.jokers : [];
}

/**
 * @param {Card} card
 * @param {Card[]} jokers
 */
export function spokenCard(card, jokers) {
  return card !== "JK" && jokers.includes(card) ? word("asJoker", { card: word(card) }) : word(card);
}

/**
 * @param {Card} card
 * @param {Card[]} jokers
 */
export function faceUp(card, jokers = []) {
  const element = make("span", "card", cardFace(card, { isJoker: jokers.includes(card) }));
  return withAttributes(element, { role: "img", "aria-label": spokenCard(card, jokers) });
}

/** @param {"thirteen" | "ramee" | "house"} game */
export function faceDown(game) {
  return make("span", "card", cardBack(game));
}

/**
 * Cards side by side, which overlap more when there is less room.
 * @param {Card[]} cards
 * @param {Card[]} jokers
 */
export function spread(cards, jokers = []) {
  const row = make("span", "spread", ...cards.map((card) => faceUp(card, jokers)));
  return withVariables(row, { count: cards.length });
}

/**
 * A hand that is laid open, with each group's name under it.
 * @param {Group[]} groups
 * @param {Card[]} jokers
 */
export function laidOpen(groups, jokers) {
  const drawn = groups.map(({ cards, name, mark }) =>
    make("span", "shown-group", spread(cards, jokers), name && make("span", `band ${mark}`, name)),
  );
  return drawn.length > 0 && make("div", "shown", ...drawn);
}

/**
 * A pile or the die, which is a button whenever an action may be made by tapping it.
 * @param {{place: string, caption: Child, action?: Action, act: Act}} pile
 * @param {Child[]} children
 */
export function pile({ place, caption, action, act }, ...children) {
  const parts = [
    withAttributes(make("span", "heap", ...children), { "data-place": place }),
    make("span", "caption", caption),
  ];
  if (!action) return make("div", "pile", ...parts);
  const element = guardedButton("pile inviting", () => act(action), ...parts);
  return withAttributes(element, { "aria-label": action.label });
}

/**
 * The backs of a pile, which is thicker the more it holds.
 * @param {"ramee" | "house"} game
 * @param {number} count
 */
export function backs(game, count) {
  const layers = Array.from({ length: Math.min(Math.ceil(count / 8), 4) }, () => faceDown(game));
  return [...layers, count > 0 && make("b", "count", String(count))];
}
