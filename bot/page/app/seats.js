// The seats round the table.

/** @import { Action, Seat, SeatNumber } from "./api.js" */
/** @import { Act } from "./buttons.js" */
/** @import { Child } from "./dom.js" */
import { actionButton, guardedButton } from "./buttons.js";
import { icon, make, withAttributes, withVariables } from "./dom.js";
import { drawName } from "./names.js";
import { word } from "./words.js";

/** By how many sit across from the viewer: where those on the left are, as shares of the width and height. */
const LEFT_PLACES = [
  [],
  [],
  [[0.1, 0.14]],
  [[0, 0.3]],
  [
    [0, 0.56],
    [0.27, 0.02],
  ],
  [
    [0, 0.8],
    [0.07, 0.16],
  ],
  [
    [0, 0.98],
    [0, 0.42],
    [0.31, 0.01],
  ],
  [
    [0, 1],
    [0, 0.5],
    [0.2, 0.04],
  ],
];
const HUES = [18, 205, 325, 150, 262, 42, 182, 352];

/**
 * Put seats clockwise round the table, with `nearest` at the bottom.
 * @param {HTMLElement[]} seats
 * @param {SeatNumber} nearest
 */
export function seatRound(seats, nearest) {
  const others = Math.max(seats.length - 1, 0);
  const left = LEFT_PLACES[others];
  const right = left.map(([x, y]) => [1 - x, y]).reverse();
  const places = [[0.5, 1], ...left, ...(others % 2 ? [[0.5, 0]] : []), ...right];
  return seats.map((seat, number) => {
    const order = (number - nearest + seats.length) % seats.length;
    const [x, y] = places[order];
    return withVariables(seat, { x, y, order });
  });
}

/**
 * @param {Pick<Seat, "name" | "isComputer">} seat
 * @param {SeatNumber} number
 */
export function avatar(seat, number) {
  const initial = seat.name.match(/\p{L}|\p{N}|\p{Extended_Pictographic}/u)?.[0] ?? "?";
  const element = make("span", "avatar", seat.isComputer ? icon("computer") : initial.toUpperCase());
  return withVariables(withAttributes(element, { "aria-hidden": true }), { hue: HUES[number % HUES.length] });
}

/**
 * @param {Seat[]} seats
 * @param {SeatNumber} number
 * @param {{act: Act, isMover?: boolean, title?: string, action?: Action, extra?: Child}} state
 *   `title` stands in for the name, and `action` is made by tapping the seat.
 */
export function drawSeat(seats, number, { act, isMover = false, title, action, extra }) {
  const seat = seats[number];
  const held = seat.cards ? make("span", "held", String(seat.cards)) : null;
  if (held) withAttributes(held, { role: "img", "aria-label": word("cardsHeld", { n: seat.cards ?? 0 }) });
  const parts = [
    make("span", "portrait", avatar(seat, number), held, isMover && make("span", "time")),
    make(
      "span",
      "plate",
      drawName(title ?? seat.name, seats),
      seat.points && make("span", "points", seat.points),
    ),
    seat.note && make("span", "seat-note", seat.note),
    isMover && make("span", "unseen", word("toMove")),
    seat.level && actionButton(seat.level, act),
    extra,
  ];
  const element = action
    ? withAttributes(
        guardedButton("seat inviting", () => act(action), ...parts),
        { "aria-label": action.label },
      )
    : withAttributes(make("div", "seat", ...parts), { role: "group", "aria-label": seat.name });
  element.classList.toggle("mover", isMover);
  element.classList.toggle("noted", Boolean(seat.note));
  element.classList.toggle("out", seat.isOut);
  return withAttributes(element, { "data-seat": number });
}
