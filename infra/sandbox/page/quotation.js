// Telegram's expandable quotation: folded to three lines, until it is tapped.

import { find, fromTemplate, targetOf } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** As in phone.css. */
const FOLDED_LINES = 3;

/** @param {Child[]} children */
export function expandableQuotation(children) {
  const node = fromTemplate("quotation");
  const [quoted, mark] = [find(".quoted", node), find(".fold", node)];
  quoted.append(...children);
  node.onclick = (event) => {
    const selection = getSelection();
    const selecting =
      event.target !== mark && !selection?.isCollapsed && selection?.containsNode(quoted, true);
    if (!selecting && !targetOf(event, "a")) mark.ariaExpanded = String(mark.ariaExpanded !== "true");
  };
  // The Tab key can reach a link that is folded away.
  quoted.addEventListener("focusin", () => {
    if (quoted.querySelector(":focus-visible")) mark.ariaExpanded = "true";
  });
  new ResizeObserver(() => {
    mark.hidden =
      Math.round(quoted.scrollHeight / parseFloat(getComputedStyle(quoted).lineHeight)) <= FOLDED_LINES;
  }).observe(quoted);
  return node;
}

/**
 * Give `parent` new children, whose quotations are open if the old ones were.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function replaceKeepingFolds(parent, children) {
  const before = [...parent.querySelectorAll(".fold")].map((mark) => mark.ariaExpanded);
  parent.replaceChildren(...children);
  parent.querySelectorAll(".fold").forEach((mark, index) => {
    mark.ariaExpanded = before[index] ?? "false";
  });
}
