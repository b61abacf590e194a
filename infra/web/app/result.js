// The result of a deal: who won, each seat's score and cards, and the way on.

/** @import { ResultRow, Table } from "./api.js" */
/** @import { IconName } from "./dom.js" */
/** @import { Page, Screen } from "./main.js" */
import { button, showWayOn } from "./buttons.js";
import { icon, make, redraw } from "./dom.js";
import { felt, jokersOf, laidOpen } from "./pieces.js";
import { openReview } from "./review.js";
import { openScore } from "./score.js";
import { avatar } from "./seats.js";
import { announce, inked, lines, prose, word } from "./words.js";

/**
 * @param {Page} page
 * @returns {Screen}
 */
export function resultScreen(page) {
  const scroller = make("div", "scroller");
  const footer = make("footer", "way-on");
  return {
    element: make("section", "result", scroller, footer),
    show(table) {
      const { result, seats } = table;
      if (!result) return;
      redraw(scroller, [result, seats.map((seat) => seat.name)], () => {
        const { winner, headline, ending, rows, after } = result;
        announce(headline);
        const crowned =
          winner !== null && make("span", "crowned", icon("crown"), avatar(seats[winner], winner));
        return [
          make("div", "podium", felt(), crowned, make("h2", "", ...inked(headline)), ...lines(ending)),
          result.upshot.length > 0 && make("div", "panel", prose(result.upshot)),
          table.hasReview && link(() => openReview(page, table), "review", "hint"),
          make("ol", "scores", ...rows.map((row) => drawRow(row, table))),
          after.length > 0 && make("div", "panel", prose(after)),
          table.hasScores && link(() => openScore(page), "score", "score"),
        ];
      });
      showWayOn(footer, table, page.act);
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
  return make(
    "li",
    row.seat !== null && row.seat === table.me ? "mine" : "",
    make("span", "place", String(row.place)),
    avatar(seat, row.seat ?? table.seats.length + row.place),
    make(
      "div",
      "who",
      make("bdi", "name", seat.name),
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
}
