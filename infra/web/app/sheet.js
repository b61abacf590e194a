// What covers the table for a while: a sheet that rises from the bottom, a question, or a toast.

/** @import { Action } from "./api.js" */
/** @import { Child } from "./dom.js" */
import { guardedButton, iconButton, STEADY_MS, steadyButtons } from "./buttons.js";
import { byId, make, withAttributes } from "./dom.js";
import { events, showBackButton } from "./telegram.js";
import { inked, lines, word } from "./words.js";

const TOAST_MS = 4000;

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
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
  if (!sheet.open) sheet.showModal();
  openedAt = performance.now();
  close.focus();
  showBackButton(true);
  steadyButtons();
  return body;
}

export function closeSheet() {
  sheet.close();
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

sheet.addEventListener("click", (event) => {
  // The second half of a double tap that opened the sheet lands on its backdrop.
  if (event.target === sheet && performance.now() - openedAt >= STEADY_MS) closeSheet();
});
sheet.addEventListener("close", () => {
  showBackButton(sheet.open);
  steadyButtons(true);
});
events.addEventListener("back", closeSheet);
