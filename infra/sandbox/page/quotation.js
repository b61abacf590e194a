// Telegram's expandable quotation: folded to three lines, until it is tapped.

import { fromTemplate } from "./dom.js";

/** As in phone.css. */
const FOLDED_LINES = 3;

export function expandableQuotation(children) {
  const node = fromTemplate("quotation");
  const [quoted, mark] = node.children;
  quoted.append(...children);
  node.onclick = ({ target }) => {
    const selecting = target !== mark && !getSelection().isCollapsed && getSelection().containsNode(quoted, true);
    if (!selecting && !target.closest("a")) mark.ariaExpanded = String(mark.ariaExpanded !== "true");
  };
  // The Tab key can reach a link that is folded away.
  quoted.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && (mark.ariaExpanded = "true"));
  new ResizeObserver(() => {
    mark.hidden = Math.round(quoted.scrollHeight / parseFloat(getComputedStyle(quoted).lineHeight)) <= FOLDED_LINES;
  }).observe(quoted);
  return node;
}

/** Give `parent` new children, whose quotations are open if the old ones were. */
export function replaceKeepingFolds(parent, children) {
  const before = [...parent.querySelectorAll(".fold")].map((mark) => mark.ariaExpanded);
  parent.replaceChildren(...children);
  parent.querySelectorAll(".fold").forEach((mark, index) => (mark.ariaExpanded = before[index] ?? "false"));
}
