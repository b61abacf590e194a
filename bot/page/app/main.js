// Follows one table, and shows each state of it on the screen that it calls for.

/** @import { Action, Refusal, Table } from "./api.js" */
/** @import { Child } from "./dom.js" */
import { game as house } from "../../games/house/board.js";
import { game as ramee } from "../../games/ramee/board.js";
import { game as thirteen } from "../../games/thirteen/board.js";
import { button, steadyButtons } from "./buttons.js";
import { Connection } from "./connection.js";
import { DealScreen } from "./deal.js";
import { byId, make, rethrow } from "./dom.js";
import { showHeader } from "./header.js";
import { idleScreen } from "./idle.js";
import { lobbyScreen } from "./lobby.js";
import { showReactions } from "./reactions.js";
import { lastResultAt, resultScreen } from "./result.js";
import { askFirst, closeSheet, openSheet, toast } from "./sheet.js";
import { closePage, greetClient, openInTelegram, startParam, user, vibrate } from "./telegram.js";
import { followRounds } from "./tournament.js";
import { learnWords, word } from "./words.js";

/**
 * @typedef {object} Page What every screen is given.
 * @property {Connection} connection
 * @property {(action: Action) => void} act
 * @property {Table | null} latest
 * @property {Table | null} lastResult The table as it was at its latest result.
 * @property {(isShown: boolean) => void} showLastResult
 *
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(table: Table, isLive: boolean) => void | Promise<void>} show Settles when the table has been
 *   played out. Unless `isLive`, nobody was watching, and it is shown at once.
 * @property {(table: Table) => Child[]} [history] What the log holds above the moves.
 * @property {() => void} [close]
 */

const GAMES = { thirteen, ramee, house };

const connection = new Connection({ onTable, onReactions: showReactions, onLink, onShutOut });
/** @type {Page} */
const page = { connection, act, latest: null, lastResult: null, showLastResult };

/** @type {{name: string, screen: Screen} | null} */
let current = null;
let lastDeal = "";
let shownMatch = 0;
let isActing = false;
/** A result stays up until its reader leaves it, whoever else deals again. A tournament does not wait. */
let isReadingResult = false;
let updates = 0;

greetClient();
let showing = learnWords(connection, user.language_code ?? navigator.language);
connection.follow(startParam);

/**
 * @param {Table} table
 * @param {boolean} isLive
 */
function onTable(table, isLive) {
  page.latest = table;
  page.lastResult = lastResultAt(table, connection.key);
  if (table.result || isActing || !isLive || table.inTournament) isReadingResult = Boolean(table.result);
  followRounds(page);
  update(isLive);
}

/** @param {boolean} isShown */
function showLastResult(isShown) {
  isReadingResult = isShown;
  closeSheet();
  update(true);
}

/** @param {boolean} isLive */
function update(isLive) {
  const number = ++updates;
  // Tables that arrive while moves are being played out wait, and only the last of them is shown.
  showing = showing.then(() => (number === updates ? show(isLive) : undefined)).catch(rethrow);
}

/** @param {boolean} isLive */
async function show(isLive) {
  const { latest } = page;
  const table = (isReadingResult && page.lastResult) || latest;
  if (!table || !latest) return;
  const { deal, result } = table;
  await learnWords(connection, latest.language);
  shownMatch = latest.match;
  showHeader(page, { ...latest, deal }, () => current?.screen.history?.(table) ?? []);

  /**
   * @param {string} name
   * @param {() => Screen} create Called unless the screen of that name is up.
   */
  const showOn = async (name, create) => {
    if (current?.name !== name) replaceScreen(name, create());
    await current?.screen.show(table, isLive);
    steadyButtons();
  };
  const dealId = `${connection.key} ${deal?.id}`;
  const dealName = `deal ${dealId} ${table.me} ${table.language}`;
  if (deal) document.body.dataset.game = deal.board.game;
  if (deal && (!result || current?.name === dealName)) {
    const isFromStart = isLive && dealId !== lastDeal;
    lastDeal = dealId;
    await showOn(dealName, () => new DealScreen(page, GAMES[deal.board.game], isFromStart));
  }
  if (result) await showOn(`result ${dealId}`, () => resultScreen(page));
  else if (table.lobby) await showOn(`lobby ${table.language}`, () => lobbyScreen(page));
  else if (!deal) await showOn("idle", () => idleScreen(page));
}

/**
 * @param {string} name
 * @param {Screen} screen
 */
function replaceScreen(name, screen) {
  current?.screen.close?.();
  current = { name, screen };
  document.body.dataset.screen = screen.element.className;
  byId("screen").replaceChildren(screen.element);
}

/** @param {Action} action */
function act(action) {
  const meant = { ...action, body: { ...action.body, match: shownMatch } };
  if (action.question) askFirst(action, () => send(meant));
  else send(meant);
}

/** @param {Action} action */
async function send(action) {
  if (isActing) return;
  isActing = true;
  closeSheet();
  byId("screen").ariaBusy = "true";
  vibrate("move");
  const refusal = await connection.act(action);
  // Whoever is second to ask for the next deal has got it all the same.
  const isDoneAlready = refusal?.isStale && ["deal", "next-deal", "rematch"].includes(action.route);
  if (refusal?.wayIn !== undefined) offerWayIn(refusal.reason ?? "", refusal.wayIn);
  else if (refusal && !isDoneAlready) {
    vibrate("refusal");
    toast(refusal.reason ?? word("failed"));
  }
  isActing = false;
  await showing;
  byId("screen").ariaBusy = String(isActing);
}

/**
 * @param {string} reason
 * @param {string} address The table's message in its group, or empty if the group has no addresses.
 */
function offerWayIn(reason, address) {
  const go = button("button best", () => (address ? openInTelegram(address) : closePage()), word("toGroup"));
  openSheet(word("toGroup"), make("p", "question", reason), make("div", "stack", go));
}

/** @param {"sending" | "reconnecting" | null} trouble */
function onLink(trouble) {
  const text = trouble ? word(trouble) || "…" : "";
  if (byId("trouble").textContent !== text) byId("trouble").textContent = text;
}

/**
 * @param {number} status
 * @param {Partial<Refusal>} refusal
 */
async function onShutOut(status, refusal) {
  await showing;
  const isExpired = status === 401;
  const reason = isExpired ? word("expired") : (refusal.reason ?? word("failed"));
  const leave = button("button best", closePage, word(isExpired ? "toChat" : "close"));
  closeSheet();
  byId("header").replaceChildren();
  replaceScreen("shut out", {
    element: make("section", "shut-out", make("p", "", reason), leave),
    show() {},
  });
}
