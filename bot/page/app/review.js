// The review of a deal: the moves where a hard computer would have done clearly better.

/** @import { Review, Table } from "./api.js" */
/** @import { Page } from "./main.js" */
import { make } from "./dom.js";
import { jokersOf, laidOpen } from "./pieces.js";
import { openSheet } from "./sheet.js";
import { lines, prose, word } from "./words.js";

/**
 * @param {Page} page
 * @param {Table} table
 */
export async function openReview(page, table) {
  const body = openSheet(word("review"), make("div", "spinner"));
  /** @type {Review | null} */
  const review = await page.connection.ask("review", { turn: table.turn });
  if (!review) return body.replaceChildren(word("failed"));
  const moves = review.moves.map(({ title, situation, groups, comparison }) =>
    make(
      "section",
      "reviewed",
      make("h3", "", title),
      ...lines(situation, "note"),
      laidOpen(groups, jokersOf(table)),
      prose(comparison),
    ),
  );
  body.replaceChildren(...lines(review.verdict, "note"), ...moves, ...lines([review.note], "quiet"));
}
