// The screen of a table with no game: the games to choose from, each with its lesson.

/** @import { Action } from "./api.js" */
/** @import { Act } from "./buttons.js" */
/** @import { Page, Screen } from "./main.js" */
import { actionButton } from "./buttons.js";
import { make, redraw, withAttributes } from "./dom.js";
import { felt, spread } from "./pieces.js";
import { lines, word } from "./words.js";

/** @type {Record<string, string[]>} */
const EMBLEMS = { thirteen: ["2S", "2D", "2H"], ramee: ["QH", "KH", "JK"], house: ["G2", "F1", "DEVIL"] };

/**
 * @param {Page} page
 * @returns {Screen}
 */
export function idleScreen(page) {
  const games = make("div", "games");
  return {
    element: make("section", "idle", felt(), games),
    show({ notes, actions, menu }) {
      delete document.body.dataset.game;
      const lessons = menu.filter((action) => action.route === "learn");
      const others = menu.filter((action) => !lessons.includes(action));
      redraw(games, [notes, actions, menu], () => [
        ...lines(notes),
        ...actions.map((action) => drawGame(action, lessons, page.act)),
        others.length > 0 && make("div", "others", ...others.map((action) => actionButton(action, page.act))),
      ]);
    },
  };
}

/**
 * @param {Action} action
 * @param {Action[]} lessons
 * @param {Act} act
 */
function drawGame(action, lessons, act) {
  const game = String(action.body.game);
  const emblem = withAttributes(spread(EMBLEMS[game] ?? []), { "aria-hidden": true });
  const lesson = lessons.find((each) => each.body.game === game);
  return make(
    "div",
    "game",
    actionButton(action, act, make("span", "about", word(`about ${game}`)), emblem),
    lesson &&
      withAttributes(actionButton({ ...lesson, label: word("teach") }, act), { "aria-label": lesson.label }),
  );
}
