// Ramee's board: the stock with the cut card under it, and the open pile.

/** @import { RameeBoard } from "../../page/app/api.js" */
/** @import { Dealt, Game } from "../../page/app/arena.js" */
import { make } from "../../page/app/dom.js";
import { backs, faceUp, pile, spread } from "../../page/app/pieces.js";
import { word } from "../../page/app/words.js";
import { GroupedHand } from "./groups.js";

const OPEN_CARDS_SHOWN = 3;

/** @param {Dealt} table */
function boardOf(table) {
  return /** @type {RameeBoard} */ (table.deal.board);
}

/** @type {Game} */
export const game = {
  hand: (onChange, connection) => new GroupedHand(onChange, connection),

  newCards(table) {
    const { drawn } = boardOf(table);
    return drawn ? [drawn] : [];
  },

  flights({ kind, seat, cards }) {
    if (kind === "draw stock") return [{ from: "stock", to: seat, cards: [cards[0] ?? null] }];
    if (kind === "draw open") return [{ from: "open", to: seat, cards }];
    if (kind === "discard") return [{ from: seat, to: "open", cards }];
    return [];
  },

  board({ table, pending, actionOn, act }) {
    const { stock, openPile, cut, jokers } = boardOf(table);
    const open = [...openPile];
    for (const { kind, cards } of [...pending].reverse()) {
      if (kind === "discard") open.pop();
      if (kind === "draw open") open.push(...cards);
    }
    const count = stock + pending.filter(({ kind }) => kind === "draw stock").length;
    return [
      pile({ place: "cut", caption: word("cut"), act }, faceUp(cut, jokers)),
      pile(
        { place: "stock", caption: word("stock"), action: actionOn("stock"), act },
        ...backs("ramee", count),
      ),
      pile(
        { place: "open", caption: word("openPile"), action: actionOn("open"), act },
        ...open.slice(-OPEN_CARDS_SHOWN).map((card) => faceUp(card, jokers)),
      ),
    ];
  },

  history(table) {
    const { openPile, taken, jokers } = boardOf(table);
    /** @param {string[]} cards */
    const row = (cards) => make("div", "card-rows", ...cards.map((card) => faceUp(card, jokers)));
    const takers = taken.flatMap((cards, seat) =>
      cards.length
        ? make("div", "holder", make("bdi", "", table.seats[seat].name), spread(cards, jokers))
        : [],
    );
    return [
      openPile.length > 0 && make("h3", "", word("discards")),
      row([...openPile].reverse()),
      takers.length > 0 && make("h3", "", word("taken")),
      ...takers,
    ];
  },
};
