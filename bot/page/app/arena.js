// The far part of the table in a deal: the seats, the game's board between them, and each move played out.

/** @import { Action, Card, Deal, Event, SeatNumber, Table } from "./api.js" */
/** @import { Act } from "./buttons.js" */
/** @import { Child } from "./dom.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Connection } from "./connection.js" */
import { button } from "./buttons.js";
import { make, prefersStillness, redraw, withVariables } from "./dom.js";
import { openLog } from "./header.js";
import { flash, flashAt, flyAway, flyIn } from "./motion.js";
import { faceDown, faceUp, jokersOf } from "./pieces.js";
import { drawSeat, seatRound } from "./seats.js";
import { sound } from "./sounds.js";
import { vibrate } from "./telegram.js";
import { lines, word } from "./words.js";

/**
 * @typedef {Table & {deal: Deal}} Dealt
 *
 * @typedef {object} Flight Cards that move between seats and the board's `data-place`s.
 * @property {SeatNumber | string} from
 * @property {SeatNumber | string} to
 * @property {(Card | null)[]} cards Null for one that is face down.
 *
 * @typedef {object} Scene The table at one point of its playing out.
 * @property {Dealt} table
 * @property {Event[]} pending The events that the table holds, but that are yet to be shown.
 * @property {(on: Action["on"]) => Action | undefined} actionOn
 * @property {Act} act
 *
 * @typedef {object} Game How one game is drawn.
 * @property {(scene: Scene) => Child[]} board
 * @property {(event: Event) => Flight[]} flights
 * @property {(onChange: () => void, connection: Connection) => Hand} hand
 * @property {(scene: Scene, seat: SeatNumber) => Child} [besideSeat]
 * @property {(table: Dealt) => Card[]} [newCards]
 * @property {(table: Dealt) => Child[]} [history]
 */

export const CALL_MS = 1300;
const SHAKE = [0, -5, 5, -5, 5, 0].map((x) => ({ transform: `translateX(${x}px)` }));
const BUBBLE_MS = 900;
const HURRY_SECONDS = 10;
/** By the number of seats, the least height at which they fit round the board. With less, they go above it. */
const RING_HEIGHTS = [0, 0, 190, 190, 190, 230, 230, 250, 250];
const LEAST_BOARD_HEIGHT = 84;
const NEWS_LINE_HEIGHT = 18;

/**
 * As 1:05, or with hours as 23:01:05.
 * @param {number} seconds
 */
function countdown(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

export class Arena {
  #seats = make("div", "seats");
  #board = make("div", "board");
  #news = button("news", openLog);
  #middle = make("div", "middle", this.#board, this.#news);
  element = make("div", "arena", this.#seats, this.#middle);
  /** The viewer's own seat, which goes below their hand. */
  ownSeat = make("div", "own-seat");
  #game;
  #hand;
  #act;

  /**
   * @param {Game} game
   * @param {Hand} hand
   * @param {Act} act
   */
  constructor(game, hand, act) {
    this.#game = game;
    this.#hand = hand;
    this.#act = act;
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** Tell the styles how much room there is, since iOS 15 has no container queries. */
  #fit() {
    const { element } = this;
    element.classList.toggle("cramped", element.clientHeight < RING_HEIGHTS[Number(element.dataset.seats)]);
    const { clientWidth: width, clientHeight: height } = this.#middle;
    const lines = Math.min(Math.max(Math.floor((height - LEAST_BOARD_HEIGHT) / NEWS_LINE_HEIGHT), 0), 4);
    withVariables(element, { "room-width": `${width}px`, "room-height": `${height}px`, lines });
  }

  /**
   * @param {Dealt} table
   * @param {Action[]} actions Those that may be tapped now.
   * @param {Event[]} pending
   * @param {SeatNumber | null} mover
   */
  show(table, actions, pending = [], mover = table.deal.mover) {
    const { deal, me } = table;
    const tappable = actions.filter((action) => action.on !== undefined);
    /** @type {Scene} */
    const scene = { table, pending, act: this.#act, actionOn: (on) => tappable.find((one) => one.on === on) };
    const counts = this.#countsBefore(table, pending);
    const seats = table.seats.map((seat, number) => {
      const isAhead = pending.some((event) => event.seat === number);
      return { ...seat, cards: counts[number], ...(isAhead && { note: "", isOut: false }) };
    });
    const facts = [deal.board, deal.eventCount, pending.length, tappable];
    /** @param {SeatNumber} number */
    const draw = (number) =>
      drawSeat(seats, number, {
        act: this.#act,
        isMover: number === mover,
        title: number === me && number === mover && actions.length ? word("yourTurn") : undefined,
        action: scene.actionOn(number),
        extra: this.#game.besideSeat?.(scene, number),
      });
    this.element.dataset.seats = String(seats.length);
    redraw(this.#seats, [facts, seats, mover], () =>
      seatRound([...seats.keys()].map(draw), me ?? 0).filter((_, number) => number !== me),
    );
    redraw(this.ownSeat, [facts, seats, mover, !actions.length], () => [me !== null && draw(me)]);
    redraw(this.#board, facts, () => this.#game.board(scene));
    const latest = deal.events[deal.events.length - pending.length - 1];
    const news = [...(latest ? [latest.text] : []), ...(pending.length ? [] : deal.notes)];
    redraw(this.#news, news, () => lines(news));
    this.#news.hidden = !news.length;
    this.#fit();
  }

  /**
   * @param {Deal["clock"]} clock
   * @param {number} now
   */
  showClock(clock, now) {
    const left = clock ? Math.min(Math.max(Math.ceil(clock.deadline - now), 0), clock.length) : 0;
    for (const part of [this.element, this.ownSeat]) {
      withVariables(part, { left: clock ? left / clock.length : 1 });
      part.classList.toggle("hurried", clock !== null && left <= HURRY_SECONDS);
      const time = part.querySelector(".time");
      if (time) time.textContent = clock ? countdown(left) : "";
    }
  }

  /**
   * Show one event happening.
   * @param {Dealt} table
   * @param {Event} event
   * @param {Event[]} pending Those after it.
   */
  play(table, event, pending) {
    const { me } = table;
    const flights = this.#game.flights(event);
    const origins = flights.map(({ from, cards }) => {
      const own = from === me ? this.#hand.release(cards.filter((card) => card !== null)) : [];
      return cards.map((_, index) => own[index] ?? this.#place(from, me).getBoundingClientRect());
    });
    const heldBefore = this.#hand.held;
    if (pending.some(({ seat, other }) => seat === me || other === me)) this.#hand.lay();
    else this.#hand.show(table);
    this.show(table, [], pending, event.seat);
    const arrived = this.#hand.held
      .filter((held) => !heldBefore.includes(held))
      .map(({ element }) => element);
    flights.forEach(({ to, cards }, number) => {
      const place = this.#place(to, me);
      const lying = typeof to === "string" ? [...place.querySelectorAll(".card")].slice(-cards.length) : [];
      cards.forEach((card, order) => {
        const [from, landed] = [origins[number][order], (to === me ? arrived : lying)[order]];
        const flying = () => (card ? faceUp(card, jokersOf(table)) : faceDown(table.deal.board.game));
        if (landed) flyIn(landed, from, order);
        else flyAway(flying(), from, place.getBoundingClientRect(), order);
      });
    });
    if (event.kind === "chop") sound("chop");
    else if (flights.length) sound("card");
    if (event.kind === "chop" && !prefersStillness())
      this.#board.animate(SHAKE, { duration: 400, delay: 250 });
    const seat = this.#seats.querySelector(`[data-seat="${event.seat}"] .avatar`);
    if (event.kind === "pass" && seat) flashAt(seat, "bubble", BUBBLE_MS, word("pass"));
    if (event.kind === "roll") this.#board.querySelector(".die")?.classList.add("rolling");
    if (event.call) {
      vibrate("call");
      const caller = make("bdi", "", table.seats[event.seat].name);
      flash(this.element, `call ${event.kind.replace(" ", "-")}`, CALL_MS, make("b", "", event.call), caller);
    }
  }

  /** Fly the whole hand in from the middle of the table. */
  dealOut() {
    const middle = this.#board.getBoundingClientRect();
    const from = new DOMRect(middle.left + middle.width / 2 - 15, middle.top + middle.height / 2, 30, 0);
    for (const [order, { element }] of this.#hand.held.entries()) flyIn(element, from, order);
  }

  /**
   * @param {SeatNumber | string} place
   * @param {SeatNumber | null} me
   */
  #place(place, me) {
    if (place === me) return this.#hand.element;
    const selector = typeof place === "string" ? `[data-place="${place}"]` : `[data-seat="${place}"] .avatar`;
    return this.element.querySelector(selector) ?? this.#board;
  }

  /**
   * How many cards each seat held before these events.
   * @param {Dealt} table
   * @param {Event[]} pending
   */
  #countsBefore(table, pending) {
    const counts = table.seats.map((seat) => seat.cards);
    for (const event of [...pending].reverse()) {
      const { kind, seat, other = seat } = event;
      if (kind === "trade") [counts[seat], counts[other]] = [counts[other], counts[seat]];
      for (const { from, to, cards } of this.#game.flights(event)) {
        if (typeof from === "number") counts[from] = (counts[from] ?? 0) + cards.length;
        if (typeof to === "number") counts[to] = (counts[to] ?? 0) - cards.length;
      }
    }
    return counts;
  }
}
