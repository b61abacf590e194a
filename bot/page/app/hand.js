// The cards that a person holds. A tap lifts one or puts it back, and the arrow keys move among them.

/** @import { Card, Group, Table } from "./api.js" */
/** @import { Layout, Room } from "./layout.js" */
import { button } from "./buttons.js";
import { cardFace } from "./cards.js";
import { make, withAttributes, withVariables } from "./dom.js";
import { fanned } from "./layout.js";
import { jokersOf, spokenCard } from "./pieces.js";
import { vibrate } from "./telegram.js";
import { word } from "./words.js";

/** @typedef {{card: Card, element: HTMLButtonElement}} Held Twins are told apart by their elements. */

/** A hand of more cards than this is given more of the screen, for the rest of the deal. */
const LARGE_HAND = 20;
/** Stands in while the hand is not on show, and so has no size. */
const USUAL_ROOM = { width: 344, height: 180 };
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Hand {
  element = withAttributes(make("div", "hand"), { role: "group", "aria-label": word("yourHand") });
  /** @type {Held[][]} */
  groups = [];
  /** @type {Held[]} In the order in which they were lifted. */
  lifted = [];
  mostLifted = 0;
  /** @type {Card[]} */
  #jokers = [];

  /** @param {() => void} onChange Called when the person lifts a card or puts one back. */
  constructor(onChange) {
    this.onChange = onChange;
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.lay()).observe(this.element);
  }

  get held() {
    return this.groups.flat();
  }

  get liftedCards() {
    return this.lifted.map(({ card }) => card);
  }

  /**
   * Whether just these cards are lifted, in any order.
   * @param {Card[]} cards
   */
  hasLifted(cards) {
    return String([...cards].sort()) === String(this.liftedCards.sort());
  }

  /** @param {Table} table */
  show(table) {
    this.#jokers = jokersOf(table);
    this.mostLifted = table.deal?.mostPicks ?? 0;
    if (table.hand.length > LARGE_HAND) this.element.classList.add("large");
    this.hold(this.arrangement(table).map(({ cards }) => cards));
  }

  /**
   * @param {Table} table
   * @returns {Group[]}
   */
  arrangement(table) {
    return table.deal?.groups ?? [];
  }

  /**
   * Hold just these cards. Those already held keep their elements, and so slide to their new places.
   * @param {Card[][]} groups
   */
  hold(groups) {
    const spare = this.held;
    this.groups = groups.map((cards) => cards.map((card) => takeFrom(spare, card) ?? this.#newCard(card)));
    this.#drop(spare);
    this.lay();
  }

  /**
   * Let cards go, lifted ones before their twins.
   * @param {Card[]} cards
   * @returns {DOMRect[]} Where they were.
   */
  release(cards) {
    const candidates = [...new Set([...this.lifted, ...this.sparestFirst()])];
    const leaving = cards.flatMap((card) => takeFrom(candidates, card) ?? []);
    const places = leaving.map(({ element }) => element.getBoundingClientRect());
    this.#drop(leaving);
    return places;
  }

  /** The cards in the order in which their owner would part with twins. */
  sparestFirst() {
    return this.held;
  }

  /** @param {Card[]} cards */
  lift(cards) {
    const candidates = this.sparestFirst();
    this.lifted = cards.flatMap((card) => takeFrom(candidates, card) ?? []);
    this.lay();
  }

  /**
   * Mark the cards that have just come.
   * @param {Card[]} cards
   */
  markNew(cards) {
    const candidates = this.held.reverse();
    const marked = cards.map((card) => takeFrom(candidates, card));
    for (const held of this.held) held.element.classList.toggle("new", marked.includes(held));
  }

  /** @returns {HTMLElement[]} Buttons for the bar below the hand. */
  tools() {
    return [];
  }

  /**
   * @param {Room} room
   * @returns {Layout}
   */
  layout(room) {
    return fanned(this.held.length, room);
  }

  lay() {
    const { held, element: hand } = this;
    const focused = held.find(({ element }) => element === document.activeElement);
    const room = hand.clientWidth ? { width: hand.clientWidth, height: hand.clientHeight } : USUAL_ROOM;
    const layout = this.layout(room);
    /** @type {(one: Held, index: number) => void} */
    const place = ({ element }, index) => {
      const { x, y, turn } = layout.spots[index];
      withVariables(element, { x: `${x}px`, y: `${y}px`, turn: `${turn}deg`, index });
    };
    // A screen reader goes by the order of the elements.
    if (held.some(({ element }, index) => hand.children[index] !== element)) {
      for (const [index, one] of held.entries()) if (!one.element.parentNode) place(one, index);
      hand.prepend(...held.map(({ element }) => element));
      hand.getBoundingClientRect(); // so that cards which were here already slide from their old places
      focused?.element.focus({ preventScroll: true });
    }
    withVariables(hand, { card: `${layout.cardWidth}px`, "card-height": `${layout.cardHeight}px` });
    held.forEach((one, index) => {
      place(one, index);
      withAttributes(one.element, {
        "aria-label": spokenCard(one.card, this.#jokers),
        "aria-pressed": this.lifted.includes(one),
        tabindex: one === (focused ?? held[0]) ? 0 : -1,
      });
    });
    return layout;
  }

  /** @param {Held} held */
  toggle(held) {
    if (!this.mostLifted) return;
    const others = this.lifted.filter((one) => one !== held);
    this.lifted = others.length < this.lifted.length ? others : [...others, held].slice(-this.mostLifted);
    vibrate("lift");
    this.lay();
    this.onChange();
  }

  /**
   * @param {Card} card
   * @returns {Held}
   */
  #newCard(card) {
    const face = cardFace(card, { isJoker: this.#jokers.includes(card) });
    const held = { card, element: button("card", () => this.toggle(held), face) };
    held.element.dataset.card = card;
    return held;
  }

  /** @param {Held[]} leaving */
  #drop(leaving) {
    const hadFocus = leaving.some(({ element }) => element === document.activeElement);
    for (const { element } of leaving) element.remove();
    /** @param {Held} held */
    const stays = (held) => !leaving.includes(held);
    this.lifted = this.lifted.filter(stays);
    this.groups = this.groups.map((group) => group.filter(stays)).filter((group) => group.length);
    if (hadFocus) this.held[0]?.element.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { held } = this;
    const index = held.findIndex(({ element }) => element === event.target);
    if (index < 0 || !(event.key in ARROWS)) return;
    event.preventDefault();
    held[(index + ARROWS[event.key] + held.length) % held.length].element.focus();
    this.lay();
  }
}

/**
 * Remove the first of these that is this card, and return it.
 * @param {Held[]} candidates
 * @param {Card} card
 */
function takeFrom(candidates, card) {
  const index = candidates.findIndex((held) => held.card === card);
  return index < 0 ? undefined : candidates.splice(index, 1)[0];
}
