// Keeps the keyboard's focus in its place while a message is redrawn.

const KINDS = [".key:enabled", ".fold", "a"];

/** Run `redraw`. Focus then goes to the control with the same label, or else the nearest of its kind. */
export function keepingFocus(message, redraw) {
  const focused = document.activeElement;
  const kind = message.contains(focused) && KINDS.find((selector) => focused.matches(selector));
  if (!kind) return redraw();
  const [label, place] = [labelOf(focused), placeOf(focused, message)];
  redraw();
  const controls = [...message.querySelectorAll(kind)];
  const namesakes = controls.filter((control) => labelOf(control) === label);
  const distance = (control) => Math.hypot(...placeOf(control, message).map((along, axis) => along - place[axis]));
  const [nearest] = (namesakes.length ? namesakes : controls).sort((a, b) => distance(a) - distance(b));
  (nearest ?? message).focus({ preventScroll: true });
}

/** A picked card is the same button, with a tick. */
function labelOf(control) {
  return control.textContent.replace("✓", "").trim();
}

/** The control's centre, measured from the bottom of its message, since a chat grows from there. */
function placeOf(control, message) {
  const { x, y, width, height } = control.getBoundingClientRect();
  const { left, bottom } = message.getBoundingClientRect();
  return [x + width / 2 - left, bottom - y - height / 2];
}
