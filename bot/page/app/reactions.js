// Reactions: a row of one-tap buttons, and each one rising from its sender's seat.

/** @import { Table } from "./api.js" */
/** @import { Connection } from "./connection.js" */
import { guardedButton } from "./buttons.js";
import { make, withAttributes } from "./dom.js";
import { flashAt } from "./motion.js";
import { announce, word } from "./words.js";

const RISING_MS = 2200;

/** @type {Map<number, number>} By seat, when the last one shown was sent. */
const shown = new Map();

/**
 * @param {Table} table
 * @param {Connection} connection
 */
export function reactionRow({ reactions }, connection) {
  /** @param {string} emoji */
  function send(emoji) {
    row.toggleAttribute("inert", true);
    setTimeout(() => row.toggleAttribute("inert", false), reactions.pause * 1000);
    connection.act({ label: emoji, route: "react", body: { emoji } });
  }
  const buttons = reactions.offered.map((emoji) => guardedButton("", () => send(emoji), emoji));
  const row = make("div", "reactions", ...buttons);
  return buttons.length > 0 && withAttributes(row, { role: "group", "aria-label": word("react") });
}

/**
 * @param {Table} table
 * @param {boolean} isLive
 */
export function showReactions({ reactions, seats }, isLive) {
  for (const { seat, emoji, at } of reactions.sent) {
    if (at <= (shown.get(seat) ?? 0)) continue;
    shown.set(seat, at);
    const avatar = document.querySelector(`[data-seat="${seat}"] .avatar`);
    if (!isLive || !avatar) continue;
    flashAt(avatar, "reaction", RISING_MS, emoji);
    announce(`${seats[seat].name}: ${emoji}`);
  }
}
