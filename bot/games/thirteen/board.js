// Thirteen's board: the play to beat, on top of the round's earlier plays.

/** @import { ThirteenBoard } from "../../page/app/api.js" */
/** @import { Game } from "../../page/app/arena.js" */
import { make, withAttributes } from "../../page/app/dom.js";
import { drawName } from "../../page/app/names.js";
import { spread } from "../../page/app/pieces.js";
import { word } from "../../page/app/words.js";
import { SortedHand } from "./hand.js";

const PLAYS_SHOWN = 3;

/** @type {Game} */
export const game = {
  hand: (onChange) => new SortedHand(onChange),

  flights: ({ seat, cards }) => (cards.length ? [{ from: seat, to: "play", cards }] : []),

  board({ table, pending }) {
    const { events } = table.deal;
    const { toBeat } = /** @type {ThirteenBoard} */ (table.deal.board);
    const plays = events.slice(0, events.length - pending.length).filter((event) => event.cards.length);
    const lead = plays.map((play) => play.isLead).lastIndexOf(true);
    const round = plays.slice(Math.max(lead, 0)).slice(-PLAYS_SHOWN);
    const rows = round.map((play) => withAttributes(spread(play.cards), { "aria-hidden": true }));
    const isOver = !toBeat.length && !pending.length && !table.result;
    const top = rows[rows.length - 1];
    if (top) withAttributes(top, { "data-place": "play", role: "group", "aria-label": word("toBeat") });
    if (top && !isOver) top.removeAttribute("aria-hidden");
    const mark = withAttributes(make("span", "monogram", "13"), { "aria-hidden": true });
    const player =
      top &&
      !isOver &&
      make("div", "played-by", drawName(table.seats[round[round.length - 1].seat].name, table.seats));
    return [make("div", isOver ? "plays finished" : "plays", mark, ...rows, player)];
  },
};
