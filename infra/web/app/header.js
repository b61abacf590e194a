// The strip above the table, and the sheets that it opens: the menu, the rules and the log.

/** @import { Rules, Table } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Page } from "./main.js" */
import { actionButton, button, iconButton } from "./buttons.js";
import { byId, icon, make, redraw, withAttributes } from "./dom.js";
import { recall, remember } from "./memory.js";
import { openScore } from "./score.js";
import { closeSheet, openSheet } from "./sheet.js";
import { openInTelegram } from "./telegram.js";
import { inked, lines, prose, word } from "./words.js";

const FOUR_COLOUR = "four-colour";

/** @type {{table: Table, history: () => Child[]}} */
let shown;

document.body.classList.toggle(FOUR_COLOUR, recall(FOUR_COLOUR) === true);

/**
 * @param {Page} page
 * @param {Table} table
 * @param {() => Child[]} history
 */
export function showHeader(page, table, history) {
  // The menu's buttons are those of the phase in which it was opened.
  if (shown && shown.table.phase !== table.phase && document.querySelector("#sheet .stack")) closeSheet();
  shown = { table, history };
  document.title = table.title;
  redraw(byId("header"), [table.title, table.subtitle, !table.deal, !table.lobby], () => [
    iconButton("menu", word("menu"), () => openMenu(page)),
    make(
      "div",
      "titles",
      make("h1", "", table.title),
      table.subtitle !== table.title && make("p", "", table.subtitle),
    ),
    table.deal && iconButton("log", word("log"), openLog),
    table.lobby && iconButton("rules", word("rules"), () => openRules(page)),
  ]);
}

/** @param {Page} page */
function openMenu(page) {
  const { table } = shown;
  const isFourColour = document.body.classList.contains(FOUR_COLOUR);
  const deck = button("row", toggleDeck, make("span", "", word("fourColour")), make("span", "switch"));
  function toggleDeck() {
    const isOn = document.body.classList.toggle(FOUR_COLOUR);
    deck.setAttribute("aria-checked", String(isOn));
    remember(FOUR_COLOUR, isOn);
  }
  openSheet(
    table.title,
    ...lines([table.subtitle, ...table.notes], "quiet"),
    table.phase !== "idle" && button("row", () => openRules(page), word("rules"), icon("rules")),
    table.hasScores && button("row", () => openScore(page), word("score"), icon("score")),
    table.share && button("row", () => openInTelegram(table.share), word("share")),
    withAttributes(deck, { role: "switch", "aria-checked": isFourColour }),
    make("div", "stack", ...table.menu.map((action) => actionButton(action, page.act))),
  );
}

/** @param {Page} page */
async function openRules(page) {
  const body = openSheet(word("rules"), make("div", "spinner"));
  /** @type {Rules | null} */
  const rules = await page.connection.ask("rules");
  if (!rules) return body.replaceChildren(word("failed"));
  body.replaceChildren(prose(rules.rules));
  if (rules.fairness.length) {
    body.append(make("details", "fairness", make("summary", "", word("fairness")), ...lines(rules.fairness)));
  }
}

export function openLog() {
  const { table, history } = shown;
  if (!table.deal) return;
  const { events, notes, handNotes } = table.deal;
  const moves = events.map((event) => make("li", event.isLead ? "lead" : "", ...inked(event.text)));
  openSheet(
    word("log"),
    ...lines([...table.notes, ...notes, ...handNotes], "note"),
    ...history(),
    make("h3", "", word(moves.length ? "moves" : "noMoves")),
    withAttributes(make("ol", "log", ...moves.reverse()), { reversed: "" }),
  );
}
