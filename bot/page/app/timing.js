// How often the page asks the bot for news, and how long it waits after a failure. All are in milliseconds.

/** @import { Table } from "./api.js" */

/** With a socket, in case it has died unnoticed, and so that the bot knows that the page is still open. */
export const POLL_PUSHED_MS = 30_000;
/** The rest are for a page with no socket. This one is while somebody else is to move. */
export const POLL_WAITING_MS = 1200;
/** Only the clock or a pause can change anything. */
export const POLL_OWN_TURN_MS = 5000;
/** In the lobby and at a result. */
export const POLL_RESTING_MS = 2500;
/** Once nothing has changed for `QUIET_AFTER_MS`, which is longer than any timed turn. */
export const POLL_QUIET_MS = 8000;
export const QUIET_AFTER_MS = 180_000;
/** For `CROWDED_FOR_MS` after a 429, which leaves room for the webhook. */
export const POLL_CROWDED_MS = 4000;
export const CROWDED_FOR_MS = 30_000;

export const REOPEN_LONGEST_MS = 120_000;
/** A socket that is lost sooner than this counts as one that failed to open. */
export const SOCKET_SETTLED_MS = 60_000;
export const RETRY_FIRST_MS = 1000;
export const RETRY_LONGEST_MS = 16_000;
/** After this long with no answer to a tap, the page says that it is being sent. */
export const SLOW_MS = 700;
export const REQUEST_TIMEOUT_MS = 12_000;

/**
 * @param {Table | null} table
 * @param {number} sinceChange
 * @param {number} sinceCrowded
 */
export function pollInterval(table, sinceChange, sinceCrowded) {
  if (sinceChange > QUIET_AFTER_MS) return POLL_QUIET_MS;
  const isPlaying = table?.phase === "playing";
  if (isPlaying && table.deal?.mover === table.me) return POLL_OWN_TURN_MS;
  if (sinceCrowded < CROWDED_FOR_MS) return POLL_CROWDED_MS;
  return isPlaying ? POLL_WAITING_MS : POLL_RESTING_MS;
}

/**
 * Doubles with each failure, and is partly random, so that pages that failed together do not return together.
 * @param {number} failures
 */
export function retryDelay(failures, longest = RETRY_LONGEST_MS) {
  return Math.min(RETRY_FIRST_MS * 2 ** failures, longest) * (0.5 + Math.random() / 2);
}
