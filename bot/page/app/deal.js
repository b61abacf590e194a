// The screen of a deal in play: the arena, what is asked of this person, their hand, and the bar below it.

/** @import { Action, Choice, Hint, Table } from "./api.js" */
/** @import { Dealt, Game } from "./arena.js" */
/** @import { Page } from "./main.js" */
import { Arena, CALL_MS } from "./arena.js";
import { actionButton, button, guardedButton, isUsingKeyboard, steadyButtons } from "./buttons.js";
import { icon, make, redraw, withAttributes, withVariables } from "./dom.js";
import { Playback } from "./motion.js";
import { faceDown, faceUp, felt, jokersOf } from "./pieces.js";
import { reactionRow } from "./reactions.js";
import { sound } from "./sounds.js";
import { vibrate } from "./telegram.js";
import { announce, inked, lines, word } from "./words.js";

const DEALING_MS = 700;
const MOVE_MS = 620;
/** Many moves are played faster, to fit in about this time, and beyond `MOST_PLAYED` the earliest are left out. */
const PLAYBACK_MS = 5000;
const MOST_PLAYED = 20;
const MOST_LARGE_CORNERS = 7;
const CLOCK_TICK_MS = 500;

export class DealScreen {
  #page;
  #game;
  #hand;
  #arena;
  #advice = make("div", "advice");
  #prompt = make("p", "prompt");
  #offers = make("div", "offers");
  #notes = make("div", "hand-notes");
  #tools = make("div", "tools");
  #controls = make("div", "controls");
  #ticking;
  /** @type {Dealt | null} Null while moves are being played out. */
  #table = null;
  /** @type {number | null} */
  #eventsShown;
  #isToDealOut;
  #isMyTurn = false;

  /**
   * @param {Page} page
   * @param {Game} game
   * @param {boolean} isFromStart The deal began while the page was open, so all of it is played out.
   */
  constructor(page, game, isFromStart) {
    this.#page = page;
    this.#game = game;
    this.#eventsShown = isFromStart ? 0 : null;
    this.#isToDealOut = isFromStart;
    this.#hand = game.hand(() => this.#offerForLifted(), page.connection);
    this.#arena = new Arena(game, this.#hand, page.act);
    const bar = make("div", "bar", this.#arena.ownSeat, this.#tools, this.#controls);
    const near = make(
      "div",
      "near-side",
      this.#advice,
      this.#prompt,
      this.#offers,
      this.#hand.element,
      this.#notes,
      bar,
    );
    this.element = make("section", "deal", felt(), this.#arena.element, near);
    this.#ticking = setInterval(() => this.#showClock(), CLOCK_TICK_MS);
  }

  close() {
    clearInterval(this.#ticking);
  }

  /** @param {Table} table */
  history(table) {
    return this.#game.history?.(/** @type {Dealt} */ (table)) ?? [];
  }

  /**
   * @param {Table} shown
   * @param {boolean} isLive
   */
  async show(shown, isLive) {
    const table = /** @type {Dealt} */ (shown);
    const { deal, me } = table;
    this.element.classList.toggle("watching", me === null);
    if (!isLive) this.#eventsShown = null;
    await this.#playOut(table);
    if (table.result) return;
    this.#table = table;
    this.#hand.show(table);
    this.#hand.markNew(this.#game.newCards?.(table) ?? []);
    redraw(this.#notes, deal.handNotes, () => lines(deal.handNotes));
    const isMyTurn = deal.mover === me && deal.choice.offers.length + deal.choice.controls.length > 0;
    if (isMyTurn && !this.#isMyTurn) {
      vibrate("turn");
      sound("turn");
      announce([deal.choice.prompt, ...deal.choice.advice].join(" "));
    }
    this.#isMyTurn = isMyTurn;
    this.element.classList.toggle("my-turn", isMyTurn);
    if (isMyTurn && this.#hand.lifted.length) this.#showChoice({ ...deal.choice, offers: [] });
    this.#offerForLifted();
  }

  /** @param {Dealt} table */
  async #playOut(table) {
    const { events } = table.deal;
    const pending = events.slice(this.#eventsShown ?? events.length).slice(-MOST_PLAYED);
    this.#eventsShown = events.length;
    if (!pending.length && !this.#isToDealOut) return;
    const playback = new Playback(this.element);
    const pace = Math.min(1, PLAYBACK_MS / (pending.length * MOVE_MS));
    this.#table = null;
    this.#clearChoice(table);
    if (pending.some(({ seat }) => seat !== table.me)) this.#isMyTurn = false;
    if (this.#isToDealOut) {
      this.#isToDealOut = false;
      this.#hand.show(table);
      this.#arena.show(table, [], pending, null);
      this.#arena.dealOut();
      await playback.wait(DEALING_MS);
    }
    for (const [index, event] of pending.entries()) {
      announce(event.text);
      const later = pending.slice(index + 1);
      if (playback.isSkipped) continue;
      this.#arena.play(table, event, later);
      if (event.call) await playback.wait(event.kind === "roll" ? CALL_MS * pace : CALL_MS);
      else if (later.length || table.result) await playback.wait(MOVE_MS * pace);
    }
    if (table.result) await playback.wait(MOVE_MS);
    if (pending.some(({ seat }) => seat === table.me)) this.#hand.lift([]);
    playback.end();
    this.element.classList.remove("playing-out");
  }

  /** Offer what the table offers or, if cards are lifted, what the bot makes of them. */
  async #offerForLifted() {
    const table = this.#table;
    if (!table) return;
    const cards = this.#hand.liftedCards;
    if (!cards.length || !table.deal.mostPicks || !this.#isMyTurn) return this.#showChoice(table.deal.choice);
    this.#offers.setAttribute("inert", ""); // they are for other cards than those now lifted
    /** @type {Choice | null} */
    const choice = await this.#page.connection.ask("pick", { cards });
    const isCurrent = table === this.#table && String(cards) === String(this.#hand.liftedCards);
    if (isCurrent) this.#showChoice(choice?.turn === table.turn ? choice : table.deal.choice);
  }

  async #showHint() {
    const table = this.#table;
    /** @type {Hint | null} */
    const hint = table && (await this.#page.connection.ask("hint", { turn: table.turn }));
    if (!table || !hint || table !== this.#table) return;
    this.#hand.lift(hint.offer.cards ?? []);
    const offers = [{ ...hint.offer, style: hint.offer.style ?? "best" }];
    this.#showChoice({ ...table.deal.choice, prompt: hint.reason, offers }, true);
    announce(`${hint.offer.label}. ${hint.reason}`);
  }

  /**
   * They stand in the place of the offers while there are none.
   * @param {Dealt} table
   */
  #showReactions(table) {
    redraw(this.#offers, table.reactions.offered, () => [reactionRow(table, this.#page.connection)]);
    this.#offers.removeAttribute("inert");
    this.#offers.dataset.count = "1";
    steadyButtons();
  }

  /** @param {Dealt} table */
  #clearChoice(table) {
    this.element.classList.add("playing-out");
    this.element.classList.remove("my-turn");
    for (const part of [this.#advice, this.#prompt, this.#controls]) redraw(part, null, () => []);
    this.#showReactions(table);
    this.#showClock();
  }

  /**
   * @param {Choice} choice
   * @param {boolean} isHint
   */
  #showChoice(choice, isHint = false) {
    const table = this.#table;
    if (!table) return;
    const { act } = this.#page;
    const offers = choice.offers.length ? choice.offers : table.actions;
    const prompt = [...(choice.offers.length ? [] : table.notes), choice.prompt].filter(Boolean).join("\n");
    redraw(this.#advice, choice.advice, () => lines(choice.advice));
    redraw(this.#prompt, prompt, () => [make("span", "", ...inked(prompt))]);
    if (offers.length || this.#isMyTurn)
      redraw(this.#offers, [offers, this.#hand.liftedCards], () => this.#drawOffers(table, offers));
    else this.#showReactions(table);
    this.#offers.removeAttribute("inert");
    this.#offers.dataset.count = String(this.#offers.children.length);
    redraw(this.#controls, choice.controls, () => choice.controls.map((action) => actionButton(action, act)));
    this.#showTools(table, isHint);
    this.#arena.show(table, [...choice.offers, ...choice.controls]);
    this.#showClock();
    steadyButtons();
    if (this.#hand.lifted.length && !isHint) announce(choice.offers[0]?.label ?? choice.prompt);
    if (isUsingKeyboard && document.activeElement === document.body)
      this.#hand.held[0]?.element.focus({ preventScroll: true });
  }

  /**
   * @param {Dealt} table
   * @param {boolean} isHint
   */
  #showTools(table, isHint) {
    const isLifting = this.#hand.lifted.length > 0 || isHint;
    const hasHint = table.deal.hasHint && this.#isMyTurn;
    const putBack = () => {
      this.#hand.lift([]);
      this.#offerForLifted();
    };
    redraw(this.#tools, [isLifting, hasHint, this.#hand.liftedCards], () => [
      isLifting && button("tool", putBack, icon("clear"), word("clear")),
      !isLifting && hasHint && button("tool", () => this.#showHint(), icon("hint"), word("hint")),
      ...(table.hand.length ? this.#hand.tools() : []),
    ]);
  }

  /**
   * @param {Dealt} table
   * @param {Action[]} offers
   */
  #drawOffers(table, offers) {
    const { act } = this.#page;
    const blind = offers.filter((offer) => offer.on === "face down");
    const backs = blind.map((offer) => {
      const back = guardedButton("blind", () => act(offer), faceDown(table.deal.board.game));
      return withAttributes(back, { "aria-label": offer.label });
    });
    const buttons = offers
      .filter((offer) => !blind.includes(offer))
      .map((offer) => this.#drawOffer(table, offer));
    return [
      backs.length > 0 && withVariables(make("div", "backs", ...backs), { count: backs.length }),
      ...buttons,
    ];
  }

  /**
   * @param {Dealt} table
   * @param {Action} offer
   */
  #drawOffer(table, offer) {
    const { label, caption = label, cards = [] } = offer;
    const drawing = make("span", "corners", ...cards.map((card) => faceUp(card, jokersOf(table))));
    drawing.classList.toggle("many", cards.length > MOST_LARGE_CORNERS);
    const element = actionButton({ ...offer, label: caption }, () => this.#page.act(offer), drawing);
    element.classList.toggle("with-cards", cards.length > 0);
    element.classList.toggle("ready", cards.length > 0 && this.#hand.hasLifted(cards));
    return withAttributes(element, { "aria-label": label });
  }

  #showClock() {
    this.#arena.showClock(this.#table?.deal.clock ?? null, this.#page.connection.now);
  }
}
