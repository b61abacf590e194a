// A tournament's standings, and the way from one round's table to the next.

/** @import { Page } from "./main.js" */
import { make } from "./dom.js";
import { openSheet } from "./sheet.js";
import { prose, word } from "./words.js";

/** @typedef {{text: Parameters<typeof prose>[0], key: string, isOn: boolean}} Standings */

const ASK_EVERY_MS = 5000;

/** @type {Promise<Standings | null> | null} */
let asking = null;
let wasSeated = false;
let isWaiting = false;

/** @param {Page} page */
function ask(page) {
  // A second question would cancel the first.
  asking ??= page.connection.ask("standings", {}).finally(() => {
    asking = null;
  });
  return asking;
}

/** @param {Page} page */
export async function openStandings(page) {
  const body = openSheet(word("standings"), make("div", "spinner"));
  const standings = await ask(page);
  body.replaceChildren(standings ? prose(standings.text) : word("failed"));
}

/**
 * Once a player's round is over, wait for their next table and go there.
 * @param {Page} page
 */
export async function followRounds(page) {
  const isPlaying = () => page.latest?.me !== null && !page.latest?.over;
  wasSeated ||= page.latest?.me !== null;
  if (isWaiting || !wasSeated) return;
  isWaiting = true;
  while (page.latest?.inTournament && !isPlaying()) {
    const standings = await ask(page);
    if (!standings?.isOn) return;
    if (standings.key && standings.key !== page.connection.key) {
      const address = new URL(location.href);
      address.searchParams.set("startapp", standings.key);
      return location.replace(address);
    }
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
  isWaiting = false;
}
