// The strip above the table, and the sheets that it opens: the menu, the rules and the log.

/** @import { Rules, Table } from "./api.js" */
/** @import { Child } from "./dom.js" */
/** @import { Page } from "./main.js" */
import { actionButton, button, iconButton } from "./buttons.js";
import { byId, icon, make, redraw, withAttributes } from "./dom.js";
import { Preference } from "./memory.js";
import { openScore } from "./score.js";
import { closeSheet, openSheet } from "./sheet.js";
import { sounds } from "./sounds.js";
import { openInTelegram } from "./telegram.js";
import { openStandings } from "./tournament.js";
import { inked, lines, prose, word } from "./words.js";

const fourColour = new Preference("four-colour", false);

/** @type {{table: Table, history: () => Child[]}} */
let shown;

document.body.classList.toggle(fourColour.name, fourColour.isOn);

/**
 * @param {Page} page
 * @param {Table} table
 * @param {() => Child[]} history
 */
export function showHeader(page, table, history) {
  // An open menu, or a question, would go on offering what the table no longer does.
  if (shown && offered(shown.table) !== offered(table) && document.querySelector("#sheet .stack"))
    closeSheet();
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

/** @param {Table} table */
function offered({ match, phase, menu }) {
  return String([match, phase, menu.map(({ label }) => label)]);
}

/** @param {Page} page */
function openMenu(page) {
  const { table } = shown;
  openSheet(
    table.title,
    ...lines([table.subtitle, ...table.notes], "quiet"),
    table.phase !== "idle" && button("row", () => openRules(page), word("rules"), icon("rules")),
    page.lastResult &&
      !table.result &&
      button("row", () => page.showLastResult(true), word("lastResult"), icon("medal")),
    table.inTournament && button("row", () => openStandings(page), word("standings"), icon("crown")),
    table.hasScores && button("row", () => openScore(page), word("score"), icon("score")),
    table.share && button("row", () => openInTelegram(table.share), word("share")),
    make("div", "stack", ...table.menu.map((action) => actionButton(action, page.act))),
    drawSwitch(fourColour, word("fourColour")),
    drawSwitch(sounds, word("sounds")),
  );
}

/**
 * @param {Preference} preference
 * @param {string} label
 */
function drawSwitch(preference, label) {
  const toggle = () => {
    preference.toggle();
    row.setAttribute("aria-checked", String(preference.isOn));
    document.body.classList.toggle(fourColour.name, fourColour.isOn);
  };
  const row = button("row", toggle, make("span", "", label), make("span", "switch"));
  return withAttributes(row, { role: "switch", "aria-checked": preference.isOn });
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
