// Follows one table, and shows each state of it on the screen that it calls for.

/** @import { Action, Refusal, Table } from "./api.js" */
/** @import { Child } from "./dom.js" */
import { button, steadyButtons } from "./buttons.js";
import { Connection } from "./connection.js";
import { byId, make } from "./dom.js";
import { askFirst, closeSheet, toast } from "./sheet.js";
import { closePage, greetClient, startParam, user, vibrate } from "./telegram.js";
import { learnWords, word } from "./words.js";

/**
 * @typedef {object} Page What every screen is given.
 * @property {Connection} connection
 * @property {(action: Action) => void} act
 *
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(table: Table) => void | Promise<void>} show Settles when the table has been played out.
 * @property {(table: Table) => Child[]} [history] What the log holds above the moves.
 * @property {() => void} [close]
 */

const GAMES = {
  thirteen: () => import("./thirteen.js"),
  ramee: () => import("./ramee.js"),
  house: () => import("./house.js"),
};

const connection = new Connection({ onTable, onLink, onShutOut });
/** @type {Page} */
const page = { connection, act };

/** @type {<Module>(loading: Promise<Module>) => Promise<Module>} */
let loaded;
/** @type {{name: string, screen: Screen} | null} */
let current = null;
/** @type {Table | null} */
let latest = null;
let showing = Promise.resolve();
let isActing = false;

/** @param {typeof loaded} loader Recovers if a module does not arrive. */
export function open(loader) {
  loaded = loader;
  greetClient();
  showing = learnWords(connection, user.language_code ?? navigator.language);
  connection.follow(startParam);
  // Every screen needs these. They wait their turn, since the bot takes only so many calls at once.
  showing.then(() => loaded(Promise.all([import("./header.js"), import("./pieces.js")])));
}

/** @param {Table} table */
function onTable(table) {
  latest = table;
  // Tables that arrive while moves are being played out wait, and only the last of them is shown.
  showing = showing.then(() => (table === latest ? show(table) : undefined)).catch(reportError);
}

/** @param {Table} table */
async function show(table) {
  const { deal, result } = table;
  const dealName = `deal ${deal?.id} ${table.me} ${table.language}`;
  const isDealShown = deal && (!result || current?.name === dealName);
  const [{ showHeader }] = await Promise.all([
    loaded(import("./header.js")),
    learnWords(connection, table.language),
  ]);
  showHeader(page, table, () => current?.screen.history?.(table) ?? []);
  if (deal) document.body.dataset.game = deal.board.game;
  if (isDealShown) {
    await showOn(dealName, table, async () => {
      const [{ DealScreen }, { game }] = await loaded(
        Promise.all([import("./deal.js"), GAMES[deal.board.game]()]),
      );
      return new DealScreen(page, game, current !== null && !current.name.startsWith(`deal ${deal.id} `));
    });
  }
  if (result) {
    await showOn(`result ${deal?.id}`, table, async () =>
      (await loaded(import("./result.js"))).resultScreen(page),
    );
  } else if (table.lobby) {
    await showOn(`lobby ${table.language}`, table, async () =>
      (await loaded(import("./lobby.js"))).lobbyScreen(page),
    );
  } else if (!deal) {
    await showOn("idle", table, async () => (await loaded(import("./idle.js"))).idleScreen(page));
  }
}

/**
 * @param {string} name
 * @param {Table} table
 * @param {() => Promise<Screen>} create Called unless the screen of that name is up.
 */
async function showOn(name, table, create) {
  if (current?.name !== name) replaceScreen(name, await create());
  await current?.screen.show(table);
  steadyButtons();
}

/**
 * @param {string} name
 * @param {Screen} screen
 */
function replaceScreen(name, screen) {
  current?.screen.close?.();
  current = { name, screen };
  byId("screen").replaceChildren(screen.element);
}

/** @param {Action} action */
function act(action) {
  if (action.question) askFirst(action, () => send(action));
  else send(action);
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
  if (refusal && !isDoneAlready) {
    vibrate("refusal");
    toast(refusal.reason ?? word("failed"));
  }
  isActing = false;
  await showing;
  byId("screen").ariaBusy = String(isActing);
}

/** @param {boolean} isLost */
function onLink(isLost) {
  const text = isLost ? word("reconnecting") || "…" : "";
  if (byId("trouble").textContent !== text) byId("trouble").textContent = text;
}

/**
 * @param {number} status
 * @param {Partial<Refusal>} refusal
 */
async function onShutOut(status, refusal) {
  await showing;
  const reason = status === 401 ? word("openAgain") : (refusal.reason ?? word("failed"));
  const leave = button("button best", closePage, word("close"));
  closeSheet();
  byId("header").replaceChildren();
  replaceScreen("shut out", {
    element: make("section", "shut-out", make("p", "", reason), leave),
    show() {},
  });
}
