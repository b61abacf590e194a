// Dragging a card of a rummy hand: onto a group to join it, onto bare felt to start one, or up to lift it.

/** @import { GroupedHand } from "./groups.js" */
/** @import { Held } from "../../page/app/hand.js" */
import { make, withVariables } from "../../page/app/dom.js";
import { word } from "../../page/app/words.js";

/** A finger that has moved less than this is tapping. */
const SLACK = 8;
/** How far from a card a drop still joins its group. */
const REACH = 10;
const ROW_REACH = 3;

/** @param {GroupedHand} hand */
export function followDrags(hand) {
  hand.element.addEventListener("pointerdown", (down) => {
    const held = hand.held.find(({ element }) => element.contains(/** @type {Node} */ (down.target)));
    if (held && down.isPrimary && down.button === 0) drag(hand, held, down);
  });
}

/**
 * @param {GroupedHand} hand
 * @param {Held} held
 * @param {PointerEvent} down
 */
function drag(hand, held, down) {
  const listening = new AbortController();
  const caret = make("span", "caret");
  const tray = make("span", "tray", word("newGroup"));
  let isDragging = false;

  /** @param {PointerEvent} event */
  function onMove(event) {
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (!isDragging && Math.hypot(x, y) < SLACK) return;
    if (!isDragging) hand.element.append(caret, tray);
    isDragging = true;
    hand.element.classList.add("dragging");
    withVariables(held.element, { "drag-x": `${x}px`, "drag-y": `${y}px` }).classList.add("dragged");
    const target = targetAt(hand, held, event);
    const room = hand.element.getBoundingClientRect();
    caret.hidden = !target;
    tray.classList.toggle("aimed", !target && event.clientY >= room.top);
    if (target) withVariables(caret, { x: `${target.x - room.left}px`, y: `${target.y - room.top}px` });
  }

  /** @param {PointerEvent} event */
  function onEnd(event) {
    listening.abort();
    if (!isDragging) return;
    const target = targetAt(hand, held, event);
    caret.remove();
    tray.remove();
    hand.element.classList.remove("dragging");
    held.element.classList.remove("dragged");
    ignoreNextClick();
    if (event.type === "pointercancel") return;
    if (target) hand.move(held, target.group, target.before);
    else if (event.clientY >= hand.element.getBoundingClientRect().top) hand.move(held, null);
    else if (!hand.lifted.includes(held)) hand.toggle(held);
  }

  /**
   * @param {"pointermove" | "pointerup" | "pointercancel"} type
   * @param {(event: PointerEvent) => void} handle
   */
  const listen = (type, handle) =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), listening);
  listen("pointermove", onMove);
  listen("pointerup", onEnd);
  listen("pointercancel", onEnd);
}

/**
 * The gap between cards that is nearest to the pointer, if the pointer is over a group.
 * @param {GroupedHand} hand
 * @param {Held} dragged
 * @param {PointerEvent} pointer
 */
function targetAt(hand, dragged, { clientX: x, clientY: y }) {
  const gaps = hand.groups.flatMap((group) => {
    const others = group.filter((held) => held !== dragged);
    const boxes = others.map(({ element }) => element.getBoundingClientRect());
    const isOver = boxes.some(
      (box) =>
        x > box.left - REACH &&
        x < box.right + REACH &&
        y > box.top - ROW_REACH &&
        y < box.bottom + ROW_REACH,
    );
    if (!isOver) return [];
    const last = boxes[boxes.length - 1];
    return [
      ...boxes.map((box, index) => ({ group, before: others[index], x: box.left, y: box.top })),
      { group, before: undefined, x: last.right - 3, y: last.top },
    ];
  });
  return gaps.sort((one, other) => Math.abs(one.x - x) - Math.abs(other.x - x)).shift();
}

/** A mouse's drag ends in a click, which would lift the card. */
function ignoreNextClick() {
  const listening = new AbortController();
  addEventListener("click", (event) => event.stopPropagation(), { capture: true, signal: listening.signal });
  setTimeout(() => listening.abort());
}
