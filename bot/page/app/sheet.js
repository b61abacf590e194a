// What covers the table for a while: a sheet that rises from the bottom, a question, or a toast.

/** @import { Action } from "./api.js" */
/** @import { Child } from "./dom.js" */
import { guardedButton, iconButton, STEADY_MS, steadyButtons } from "./buttons.js";
import { byId, make, withAttributes } from "./dom.js";
import { events, showBackButton } from "./telegram.js";
import { inked, lines, word } from "./words.js";

const TOAST_MS = 4000;

// Not a <dialog>, which iOS 15 lacks.
const [backdrop, sheet] = [byId("backdrop"), byId("sheet")];
/** @type {Element | null} */
let opener = null;
let openedAt = 0;
let toastTimer = 0;

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function openSheet(title, ...children) {
  const heading = withAttributes(make("h2", "", title), { id: "sheet-title" });
  const body = withAttributes(make("div", "sheet-body", ...children), { tabindex: 0 });
  const close = iconButton("close", word("close"), closeSheet);
  sheet.replaceChildren(make("header", "", heading, close), body);
  if (backdrop.hidden) opener = document.activeElement;
  cover(true);
  openedAt = performance.now();
  close.focus();
  steadyButtons();
  return body;
}

export function closeSheet() {
  if (backdrop.hidden) return;
  cover(false);
  sheet.replaceChildren();
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  steadyButtons(true);
}

/** @param {boolean} isCovered */
function cover(isCovered) {
  backdrop.hidden = !isCovered;
  for (const id of ["header", "screen"]) byId(id).toggleAttribute("inert", isCovered);
  showBackButton(isCovered);
}

/**
 * Put an action's question, and go on if the answer is yes.
 * @param {Action} action
 * @param {() => void} onYes
 */
export function askFirst(action, onYes) {
  const label = action.label.replace(/…$/, "");
  const agree = () => {
    closeSheet();
    onYes();
  };
  // Cancel is lowest, where the button that led here was.
  const answers = make(
    "div",
    "stack",
    guardedButton(`button ${action.style === "grave" ? "grave" : "best"}`, agree, ...inked(label)),
    guardedButton("button", closeSheet, word("cancel")),
  );
  openSheet(label, ...lines((action.question ?? "").split("\n"), "question"), answers);
}

/** @param {string} text */
export function toast(text) {
  byId("toast").replaceChildren(...inked(text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

backdrop.addEventListener("click", (event) => {
  // The second half of a double tap that opened the sheet lands here.
  if (event.target === backdrop && performance.now() - openedAt >= STEADY_MS) closeSheet();
});
addEventListener("keydown", (event) => event.key === "Escape" && closeSheet());
events.addEventListener("back", closeSheet);
events.addEventListener("visibility", () => showBackButton(!backdrop.hidden));
