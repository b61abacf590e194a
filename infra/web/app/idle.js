// The screen of a table with no game: the games to choose from.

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
    show({ notes, actions }) {
      delete document.body.dataset.game;
      redraw(games, [notes, actions], () => [
        ...lines(notes),
        ...actions.map((action) => {
          const game = String(action.body.game);
          const emblem = withAttributes(spread(EMBLEMS[game] ?? []), { "aria-hidden": true });
          return actionButton(action, page.act, make("span", "about", word(`about ${game}`)), emblem);
        }),
      ]);
    },
  };
}
