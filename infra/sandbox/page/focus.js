// Keeps the keyboard's focus in its place while a message is redrawn.

const KINDS = [".key:enabled", ".fold", "a"];

/**
 * Run `redraw`. Focus then goes to the control with the same label, or else the nearest of its kind.
 * @param {HTMLElement} message
 * @param {() => void} redraw
 */
export function keepingFocus(message, redraw) {
  const focused = document.activeElement;
  const kind = message.contains(focused) && KINDS.find((selector) => focused?.matches(selector));
  if (!focused || !kind) return redraw();
  const [label, place] = [labelOf(focused), placeOf(focused, message)];
  redraw();
  const controls = /** @type {HTMLElement[]} */ ([...message.querySelectorAll(kind)]);
  const namesakes = controls.filter((control) => labelOf(control) === label);
  /** @param {Element} control */
  const distance = (control) =>
    Math.hypot(...placeOf(control, message).map((along, axis) => along - place[axis]));
  const [nearest] = (namesakes.length ? namesakes : controls).sort((a, b) => distance(a) - distance(b));
  (nearest ?? message).focus({ preventScroll: true });
}

/**
 * A picked card is the same button, with a tick.
 * @param {Element} control
 */
function labelOf(control) {
  return control.textContent.replace("✓", "").trim();
}

/**
 * The control's centre, measured from the bottom of its message, since a chat grows from there.
 * @param {Element} control
 * @param {Element} message
 */
function placeOf(control, message) {
  const { x, y, width, height } = control.getBoundingClientRect();
  const { left, bottom } = message.getBoundingClientRect();
  return [x + width / 2 - left, bottom - y - height / 2];
}
