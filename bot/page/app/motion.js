// The motion of a deal: cards that fly, words that are called out, and a wait that a tap cuts short.

/** @import { Child } from "./dom.js" */
import { make, prefersStillness, withAttributes, withVariables } from "./dom.js";

const FLIGHT_MS = 320;
const STAGGER_MS = 28;
/** A tap sooner than this is the second half of the double tap that made the move. */
const SKIP_AFTER_MS = 300;

/**
 * Have a card that is already in its place arrive there from somewhere else.
 * @param {Element} card
 * @param {DOMRect} from
 * @param {number} order Its place among cards that fly together.
 */
export function flyIn(card, from, order) {
  if (prefersStillness()) return;
  const to = card.getBoundingClientRect();
  const x = from.left + from.width / 2 - (to.left + to.width / 2);
  const y = from.top + from.height / 2 - (to.top + to.height / 2);
  const resting = getComputedStyle(card).transform.replace("none", "");
  const start = {
    transform: `translate(${x}px, ${y}px) ${resting} scale(${Math.min(from.width / to.width, 1.2)})`,
    offset: 0,
  };
  card.animate([start], {
    duration: FLIGHT_MS,
    delay: order * STAGGER_MS,
    easing: "cubic-bezier(.2, .8, .25, 1)",
    fill: "backwards",
  });
}

/**
 * Fly a card to a seat, where it vanishes.
 * @param {HTMLElement} card
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} order
 */
export function flyAway(card, from, to, order) {
  if (prefersStillness()) return;
  card.classList.add("flying");
  document.body.append(withAttributes(card, { "aria-hidden": true }));
  /** @param {DOMRect} box */
  const centre = (box) => `translate(${box.left + box.width / 2}px, ${box.top + box.height / 2}px)`;
  const frames = [
    { transform: `${centre(from)} scale(1)` },
    { opacity: 1, offset: 0.8 },
    { transform: `${centre(to)} scale(0.55)`, opacity: 0 },
  ];
  const timing = { duration: FLIGHT_MS * 1.3, delay: order * STAGGER_MS * 2, easing: "ease-in-out" };
  card.animate(frames, { ...timing, fill: "both" }).onfinish = () => card.remove();
}

/**
 * Show something over the table for a while.
 * @param {Element} parent
 * @param {string} className
 * @param {number} ms
 * @param {Child[]} children
 */
export function flash(parent, className, ms, ...children) {
  const element = withAttributes(make("div", `flash ${className}`, ...children), { "aria-hidden": true });
  parent.append(withVariables(element, { lasts: `${ms}ms` }));
  setTimeout(() => element.remove(), ms);
  return element;
}

/**
 * Show something for a while over an element, which may be drawn anew meanwhile, or lie below the screen.
 * @param {Element} element
 * @param {string} className
 * @param {number} ms
 * @param {string} text
 */
export function flashAt(element, className, ms, text) {
  const [box, page] = [element.getBoundingClientRect(), document.body.getBoundingClientRect()];
  const [x, y] = [
    box.left + box.width / 2 - page.left,
    Math.min(box.top + box.height / 2 - page.top, page.height - 20),
  ];
  withVariables(flash(document.body, `spot ${className}`, ms, make("span", "", text)), {
    x: `${x}px`,
    y: `${y}px`,
  });
}

/** The time in which moves are played out. A tap or Escape ends it, and does nothing else. */
export class Playback {
  isSkipped = false;
  #listening = new AbortController();
  #startedAt = Date.now();
  #wake = () => {};

  /** @param {HTMLElement} screen */
  constructor(screen) {
    const options = { capture: true, signal: this.#listening.signal };
    screen.addEventListener("click", (event) => this.#skip(event), options);
    addEventListener("keydown", (event) => event.key === "Escape" && this.#skip(event), options);
  }

  /**
   * @param {number} ms
   * @returns {Promise<void>}
   */
  wait(ms) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, this.isSkipped ? 0 : ms);
    });
  }

  end() {
    this.#listening.abort();
    if (!this.isSkipped) return;
    for (const element of document.querySelectorAll(".flash, .flying")) element.remove();
  }

  /** @param {Event} event */
  #skip(event) {
    if (event.type === "click" && /** @type {Element} */ (event.target).closest(".reactions")) return;
    event.stopPropagation();
    if (Date.now() - this.#startedAt < SKIP_AFTER_MS) return;
    this.isSkipped = true;
    this.#wake();
  }
}
