// The page: keeps one phone for each person in step with the server.

import { element } from "./dom.js";
import { Phone } from "./phone.js";
import { refreshTimes } from "./text.js";

const POLL_MS = 300;
const PHONE_SPAN = 392;
const MARGINS = 30;
const SMALLEST_ZOOM = 0.78;

const byId = (id) => document.getElementById(id);
const phones = new Map();
let state;
let pressed = false;
let acting = 0;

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
    if (!phones.has(person.id)) addPhone(person);
    phones.get(person.id).update(person, state);
  }
  byId("add").hidden = state.full;
  arrange();
}

function addPhone(person) {
  const phone = new Phone(person, act);
  const toggle = element("button", { className: "chip", ariaPressed: "true" }, person.name);
  toggle.onclick = () => {
    phone.node.hidden = !phone.node.hidden;
    toggle.ariaPressed = String(!phone.node.hidden);
    arrange();
  };
  phones.set(person.id, phone);
  byId("phones").append(phone.node);
  byId("people").append(toggle);
}

/** Shrink the phones a little before resorting to sideways scrolling, and invite the first move on one. */
function arrange() {
  const shown = [...phones.values()].filter((phone) => !phone.node.hidden);
  const fitting = innerWidth / (shown.length * PHONE_SPAN + MARGINS);
  byId("phones").style.zoom = Math.min(1, Math.max(SMALLEST_ZOOM, fitting));
  shown.forEach((phone, index) => phone.invite(state.fresh && index === 0));
}

async function act(action) {
  document.body.ariaBusy = String(++acting > 0);
  try {
    const response = await fetch("act", { method: "POST", body: JSON.stringify(action) });
    if (!response.ok) return { text: await response.text() };
    const reply = await response.json();
    accept(reply.state);
    return reply.answer;
  } catch {
    byId("offline").hidden = false;
  } finally {
    document.body.ariaBusy = String(--acting > 0);
  }
}

async function poll() {
  // After an outage this may be another run, whose revisions started again.
  const since = byId("offline").hidden ? state?.revision : "";
  const response = await fetch(`state?since=${since ?? ""}`).catch(() => null);
  byId("offline").hidden = Boolean(response?.ok);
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

byId("add").onclick = async () => {
  await act({ do: "add" });
  byId("phones").lastChild.scrollIntoView();
};

poll();
