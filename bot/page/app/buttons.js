// Buttons. One that acts on the table takes no tap until it has stood still for a moment, so that neither a
// double tap nor a tap meant for what was there before can make a move.

/** @import { Action, Table } from "./api.js" */
/** @import { Child, IconName } from "./dom.js" */
import { icon, make, redraw, withAttributes } from "./dom.js";
import { inked, lines } from "./words.js";

/** @typedef {(action: Action) => void} Act */

export const STEADY_MS = 400;

/** @type {WeakMap<Element, {place: string, timer: number}>} */
const standing = new WeakMap();
let wasPressedTooSoon = false;
export let isUsingKeyboard = false;

/**
 * @param {string} className
 * @param {() => void} onTap
 * @param {Child[]} children
 */
export function button(className, onTap, ...children) {
  const element = withAttributes(make("button", className, ...children), { type: "button" });
  element.addEventListener("click", onTap);
  return element;
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} onTap
 */
export function iconButton(name, label, onTap) {
  return withAttributes(button("round", onTap, icon(name)), { "aria-label": label, title: label });
}

/**
 * A button that takes taps once `steadyButtons` has seen it stand still.
 * @param {string} className
 * @param {() => void} onTap
 * @param {Child[]} children
 */
export function guardedButton(className, onTap, ...children) {
  const element = button(className, () => isSteady(element) && !wasPressedTooSoon && onTap(), ...children);
  return withAttributes(element, { "data-guarded": "", "aria-disabled": true });
}

/**
 * @param {Action} action
 * @param {Act} act
 * @param {Child[]} children
 */
export function actionButton(action, act, ...children) {
  const label = make("span", "label", ...inked(action.label));
  return guardedButton(`button ${action.style ?? ""}`, () => act(action), label, ...children);
}

/**
 * Fill the foot of a lobby or a result with the table's notes, and its buttons such as Deal.
 * @param {HTMLElement} footer
 * @param {Table} table
 * @param {Act} act
 */
export function showWayOn(footer, { notes, actions }, act) {
  redraw(footer, [notes, actions], () => [
    ...lines(notes, "quiet"),
    ...actions.map((action) => actionButton(action, act)),
  ]);
}

/** @param {Element} element */
function isSteady(element) {
  return element.getAttribute("aria-disabled") === "false";
}

/**
 * Call after drawing. It starts the wait of each button that is new or has moved.
 * @param {boolean} isAllNew Start it for every button, as when what covered them has gone.
 */
export function steadyButtons(isAllNew = false) {
  for (const element of document.querySelectorAll("[data-guarded]")) {
    const place = placeOf(/** @type {HTMLElement} */ (element));
    const before = standing.get(element);
    if (before?.place === place && !isAllNew) continue;
    clearTimeout(before?.timer);
    element.setAttribute("aria-disabled", "true");
    const timer = setTimeout(() => element.setAttribute("aria-disabled", "false"), STEADY_MS);
    standing.set(element, { place, timer });
  }
}

/**
 * Where the layout puts an element, whatever the scrolling and animation.
 * @param {HTMLElement} element
 * @returns {string}
 */
function placeOf(element) {
  const outer = element.offsetParent;
  return `${element.offsetLeft},${element.offsetTop} ${outer instanceof HTMLElement ? placeOf(outer) : ""}`;
}

// A tap counts from when the finger or the key went down, which may be long before it comes up.
addEventListener(
  "pointerdown",
  ({ target }) => {
    const pressed = target instanceof Element && target.closest("[data-guarded]");
    wasPressedTooSoon = !pressed || !isSteady(pressed);
    isUsingKeyboard = false;
  },
  true,
);
addEventListener("keydown", (event) => {
  wasPressedTooSoon = event.repeat;
  isUsingKeyboard = true;
});
addEventListener("click", () => (wasPressedTooSoon = false));
