// House Thirteen's board: the deck, the die, the set last laid, and each seat's sets.

/** @import { HouseBoard, SeatNumber } from "../../page/app/api.js" */
/** @import { Dealt, Game, Scene } from "../../page/app/arena.js" */
import { dieFace } from "../../page/app/cards.js";
import { make, withAttributes } from "../../page/app/dom.js";
import { Hand } from "../../page/app/hand.js";
import { drawName } from "../../page/app/names.js";
import { backs, faceUp, pile, spread } from "../../page/app/pieces.js";
import { word } from "../../page/app/words.js";

/** @param {Dealt} table */
function boardOf(table) {
  return /** @type {HouseBoard} */ (table.deal.board);
}

/**
 * @param {Scene} scene
 * @param {SeatNumber} seat
 */
function setsShown({ table, pending }, seat) {
  const sets = boardOf(table).sets[seat];
  const toCome = pending.filter((event) => event.kind === "lay" && event.seat === seat);
  return sets.slice(0, sets.length - toCome.length);
}

/** @type {Game} */
export const game = {
  hand: (onChange) => new Hand(onChange),

  newCards: (table) => boardOf(table).gained,

  flights({ kind, seat, other, cards }) {
    const one = [cards[0] ?? null];
    if (kind === "lay") return [{ from: seat, to: "laid", cards }];
    if (kind === "take") return [{ from: "deck", to: seat, cards: one }];
    if (other === undefined) return [];
    if (kind === "draw") return [{ from: other, to: seat, cards: one }];
    if (kind === "give") return [{ from: seat, to: other, cards: one }];
    if (kind === "devil") return [{ from: seat, to: other, cards: ["DEVIL"] }];
    const several = [null, null, null, null];
    return [
      { from: seat, to: other, cards: several },
      { from: other, to: seat, cards: several },
    ];
  },

  board({ table, pending, actionOn, act }) {
    const { events } = table.deal;
    const past = events.slice(0, events.length - pending.length).reverse();
    const face = pending.length ? past[0]?.face : (boardOf(table).face ?? past[0]?.face);
    const laid = past.find((event) => event.kind === "lay");
    const deck = boardOf(table).deck + pending.filter(({ kind }) => kind === "take").length;
    const die = make("span", "die", dieFace(face ?? null));
    return [
      deck > 0 &&
        pile(
          { place: "deck", caption: word("deck"), action: actionOn("deck"), act },
          ...backs("house", deck),
        ),
      pile({ place: "die", caption: word("die"), action: actionOn("die"), act }, die),
      laid &&
        pile(
          { place: "laid", caption: drawName(table.seats[laid.seat].name, table.seats), act },
          spread(laid.cards),
        ),
    ];
  },

  besideSeat(scene, seat) {
    const sets = setsShown(scene, seat);
    const tops = make("span", "sets", ...sets.map(([top]) => faceUp(top)));
    return (
      sets.length > 0 &&
      withAttributes(tops, { role: "img", "aria-label": word("setsLaid", { n: sets.length }) })
    );
  },

  history(table) {
    const holders = boardOf(table).sets.flatMap((sets, seat) =>
      sets.length
        ? make("div", "holder", make("bdi", "", table.seats[seat].name), ...sets.map((set) => spread(set)))
        : [],
    );
    return [holders.length > 0 && make("h3", "", word("sets")), ...holders];
  },
};
