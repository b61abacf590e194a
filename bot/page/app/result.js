// The result of a deal: who won, each seat's score and cards, and the way on.

/** @import { ResultRow, Table } from "./api.js" */
/** @import { IconName } from "./dom.js" */
/** @import { Page, Screen } from "./main.js" */
import { button, guardedButton, showWayOn } from "./buttons.js";
import { icon, make, redraw, withAttributes } from "./dom.js";
import { recall, remember } from "./memory.js";
import { drawName } from "./names.js";
import { felt, jokersOf, laidOpen } from "./pieces.js";
import { reactionRow } from "./reactions.js";
import { openReview } from "./review.js";
import { openScore } from "./score.js";
import { avatar } from "./seats.js";
import { sound } from "./sounds.js";
import { user, vibrate } from "./telegram.js";
import { openStandings } from "./tournament.js";
import { announce, inked, lines, prose, word } from "./words.js";

const MEMORY = `result ${user.id}`;
/** The next deal takes one turn, and a rematch takes another for its lobby. */
const TURNS_TO_NEXT_DEAL = 2;

/** @type {{at: string, table: Table} | null} */
let kept = recall(MEMORY);

/**
 * The table as it was at its last result, if this phone saw that. The bot forgets it at the next deal.
 * @param {Table} table
 * @param {string} key
 */
export function lastResultAt(table, key) {
  const at = `${key} ${document.body.dataset.version}`;
  const isLast = kept?.at === at && (table.deal?.id ?? table.turn) <= kept.table.turn + TURNS_TO_NEXT_DEAL;
  if (table.result || !isLast) {
    kept = table.result ? { at, table } : null;
    remember(MEMORY, kept);
  }
  return kept?.table ?? null;
}

/**
 * @param {Page} page
 * @returns {Screen}
 */
export function resultScreen(page) {
  const scroller = make("div", "scroller");
  const footer = make("footer", "way-on");
  let isCalled = false;
  if (page.latest?.result?.winner === page.latest?.me && page.latest?.me !== null) sound("win");
  return {
    element: make("section", "result", scroller, footer),
    show(table) {
      const { result, seats } = table;
      if (!result) return;
      const { latest } = page;
      const hasReview = table.hasReview && table === latest;
      redraw(scroller, [result, hasReview, seats.map((seat) => seat.name)], () => {
        const { winner, headline, ending, rows, after } = result;
        announce(headline);
        const crowned =
          winner !== null && make("span", "crowned", icon("crown"), avatar(seats[winner], winner));
        return [
          make(
            "div",
            crowned ? "podium won" : "podium",
            felt(),
            crowned,
            make("h2", "", ...inked(headline)),
            ...lines(ending),
            reactionRow(table, page.connection),
          ),
          result.upshot.length > 0 && make("div", "panel", prose(result.upshot)),
          make("ol", "scores", ...rows.map((row) => drawRow(row, table))),
          hasReview && link(() => openReview(page, table), "review", "hint"),
          after.length > 0 && make("div", "panel", prose(after)),
          table.inTournament && link(() => openStandings(page), "standings", "crown"),
          table.hasScores && link(() => openScore(page), "score", "score"),
        ];
      });
      if (!latest || table === latest) return showWayOn(footer, table, page.act);
      const isMyTurn = latest.me !== null && latest.deal?.mover === latest.me;
      redraw(footer, [isMyTurn, latest.phase], () => [
        make("p", "quiet", word(isMyTurn ? "yourTurn" : latest.deal ? "dealtAgain" : "movedOn")),
        guardedButton("button best", () => page.showLastResult(false), word("toTable")),
      ]);
      if (isMyTurn && !isCalled) {
        vibrate("turn");
        sound("turn");
      }
      isCalled = isMyTurn;
    },
  };
}

/**
 * @param {() => void} onTap
 * @param {string} label
 * @param {IconName} picture
 */
function link(onTap, label, picture) {
  return make("div", "panel", button("row", onTap, word(label), icon(picture)));
}

/**
 * @param {ResultRow} row
 * @param {Table} table
 */
function drawRow(row, table) {
  const seat = row.seat === null ? { name: row.name, isComputer: false } : table.seats[row.seat];
  const element = make(
    "li",
    row.seat !== null && row.seat === table.me ? "mine" : "",
    make("span", "place", String(row.place)),
    avatar(seat, row.seat ?? table.seats.length + row.place),
    make(
      "div",
      "who",
      drawName(seat.name, table.seats),
      ...lines(row.notes.length ? [row.notes.join(" · ")] : [], "quiet"),
    ),
    make(
      "div",
      "score",
      make("b", "", row.score),
      row.total && make("span", "quiet", word("total", { n: row.total })),
    ),
    laidOpen(row.groups, jokersOf(table)),
  );
  return withAttributes(element, { "data-seat": row.seat ?? "" });
}
