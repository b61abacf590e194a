// How often the page asks the bot for news, and how long it waits after a failure. All are in milliseconds.

/** @import { Table } from "./api.js" */

/** While somebody else is to move. */
export const POLL_WAITING_MS = 1000;
/** On one's own turn, in the lobby and at a result. */
export const POLL_RESTING_MS = 2500;
/** Once nothing has changed for `QUIET_AFTER_MS`, which is longer than any timed turn. */
export const POLL_QUIET_MS = 8000;
export const QUIET_AFTER_MS = 180_000;
/** For `CROWDED_FOR_MS` after a 429, which leaves room for the webhook. */
export const POLL_CROWDED_MS = 4000;
export const CROWDED_FOR_MS = 30_000;

export const RETRY_FIRST_MS = 1000;
export const RETRY_LONGEST_MS = 16_000;
export const REQUEST_TIMEOUT_MS = 12_000;

/**
 * @param {Table | null} table
 * @param {number} sinceChange
 * @param {number} sinceCrowded
 */
export function pollInterval(table, sinceChange, sinceCrowded) {
  if (sinceChange > QUIET_AFTER_MS) return POLL_QUIET_MS;
  if (sinceCrowded < CROWDED_FOR_MS) return POLL_CROWDED_MS;
  const isWaiting = table?.phase === "playing" && table.deal?.mover !== table.me;
  return isWaiting ? POLL_WAITING_MS : POLL_RESTING_MS;
}

/**
 * Doubles with each failure, and is partly random, so that pages that failed together do not return together.
 * @param {number} failures
 */
export function retryDelay(failures) {
  return Math.min(RETRY_FIRST_MS * 2 ** failures, RETRY_LONGEST_MS) * (0.5 + Math.random() / 2);
}
