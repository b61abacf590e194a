// The page: keeps one phone for each person in step with the server.

import { element, find } from "./dom.js";
import { Phone } from "./phone.js";
import { refreshTimes } from "./text.js";

/** @import { Act, Person, Snapshot } from "./snapshot.js" */

const POLL_MS = 300;
const PHONE_SPAN = 392;
const MARGINS = 30;
const SMALLEST_SCALE = 0.78;

/** @type {Map<number, Phone>} */
const phones = new Map();
/** @type {Snapshot | undefined} */
let state;
let pressed = false;
let acting = 0;

/** @param {Snapshot} next */
function accept(next) {
  if (state && next.run !== state.run) return location.reload();
  if (state && next.revision <= state.revision) return;
  state = next;
  draw();
}

function draw() {
  // A button that moved between press and release would lose its click, or pass it to another.
  if (pressed || !state) return;
  for (const person of state.people) {
    (phones.get(person.id) ?? addPhone(person, state)).update(person, state);
  }
  find("#add").hidden = state.full;
  find("#promote").hidden = state.bot.isAdmin;
  arrange();
}

/**
 * @param {Person} person
 * @param {Snapshot} state
 */
function addPhone(person, state) {
  const phone = new Phone(person, state, act);
  const toggle = element("button", { className: "chip", ariaPressed: "true" }, person.name);
  toggle.onclick = () => {
    phone.node.hidden = !phone.node.hidden;
    toggle.ariaPressed = String(!phone.node.hidden);
    arrange();
  };
  phones.set(person.id, phone);
  find("#phones").append(phone.node);
  find("#people").append(toggle);
  return phone;
}

/** Shrink the phones a little before resorting to sideways scrolling, and invite the first move on one. */
function arrange() {
  const shown = [...phones.values()].filter((phone) => !phone.node.hidden);
  const fitting = innerWidth / (shown.length * PHONE_SPAN + MARGINS);
  const scale = Math.min(1, Math.max(SMALLEST_SCALE, fitting));
  const size = `${100 / scale}%`;
  // Under `zoom` or `scale`, Playwright misses what it clicks inside a frame.
  Object.assign(find("#phones").style, {
    width: size,
    height: size,
    transform: scale < 1 ? `scale(${scale})` : "",
  });
  for (const phone of shown) phone.invite(Boolean(state?.fresh) && phone === shown[0]);
}

/** @type {Act} */
async function act(action, path = "act") {
  document.body.ariaBusy = String(++acting > 0);
  try {
    const response = await fetch(path, { method: "POST", body: JSON.stringify(action) });
    if (!response.ok) return { text: await response.text() };
    const reply = await response.json();
    accept(reply.state);
    return reply.answer;
  } catch {
    find("#offline").hidden = false;
    return null;
  } finally {
    document.body.ariaBusy = String(--acting > 0);
  }
}

async function poll() {
  // After an outage this may be another run, whose revisions started again.
  const since = find("#offline").hidden ? state?.revision : "";
  const response = await fetch(`state?since=${since ?? ""}`).catch(() => null);
  find("#offline").hidden = Boolean(response?.ok);
  try {
    if (response?.status === 200) accept(await response.json());
    if (!pressed) refreshTimes();
  } finally {
    setTimeout(poll, POLL_MS);
  }
}

function release() {
  pressed = false;
  // Later, so that the click lands first.
  setTimeout(draw);
}

addEventListener("pointerdown", ({ button }) => (pressed = button === 0));
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, release);
addEventListener("resize", arrange);

find("#promote").onclick = () => act({ do: "promote" });
find("#add").onclick = async () => {
  await act({ do: "add" });
  find("#phones").lastElementChild?.scrollIntoView();
};

poll();
