/** Draws the cards and the die as SVG. A card is 100 by 140 units, and its colours are in cards.css. */

import * as house from "../../games/house/art.js";
import * as playing from "./playing-art.js";

/** @typedef {import("./playing-art.js").Drawing} Drawing */

const { box, oval } = playing;

// On the widest card, the corner that shows in an overlapped hand is 37 units across.
const CORNER_X = 19.5;
const INSIDE = box(3, 3, 94, 134, 6);

/**
 * The face of a card such as `10H`, `JK`, `G1` or `DEVIL`. `isJoker` marks a wild card in rummy.
 * @param {string} card
 * @param {{isJoker?: boolean}} [options]
 */
export function cardFace(card, { isJoker = false } = {}) {
  if (card === "JK") return joker(isJoker);
  if (card === "DEVIL") return devil();
  const [rank, suit] = [card.slice(0, -1), card.slice(-1)];
  if (rank in playing.RANKS && suit in playing.SUITS) return playingCard(rank, suit, isJoker);
  const [kind, index] = [card[0], Number(card.slice(1)) - 1];
  if (kind === "G" && index in house.COLOURS) return ghost(house.COLOURS[index]);
  if (kind === "R" && index in house.COLOURS) return resource(house.COLOURS[index]);
  if (kind === "F" && index in house.OBJECTS) return fragment(house.OBJECTS[index]);
  throw new RangeError(`"${card}" is not a card`);
}

/** @param {string} game "thirteen", "ramee" or "house" */
export function cardBack(game) {
  if (game === "thirteen") return latticeBack("wine", playing.LOTUS);
  if (game === "ramee") return latticeBack("navy", playing.PEACOCK_FEATHER);
  if (game === "house") return houseBack();
  throw new RangeError(`"${game}" is not a game`);
}

/** @param {string | null} face "pass", "devil", "trade", "draw two", or null before the roll */
export function dieFace(face) {
  const drawing = face === null ? house.NOT_ROLLED : house.DIE_FACES[face];
  if (!drawing) throw new RangeError(`"${face}" is not a face of the die`);
  return picture("ink", 100, [
    path("tan", box(0, 0, 100, 100, 20)),
    path("paper", box(1.5, 1.5, 97, 93, 18.5)),
    placed(drawing, 50, 48, 72),
  ]);
}

/** @type {(rank: string, suit: string, isJoker: boolean) => SVGSVGElement} */
function playingCard(rank, suit, isJoker) {
  const { name, pip } = playing.SUITS[suit];
  return onCard(name, [
    ...centrepiece(rank, pip),
    ...(isJoker ? wildRibbon() : []),
    placed([["suit", playing.RANKS[rank], 4.8]], CORNER_X, 7, 98),
    placed([["suit", pip]], CORNER_X, 42, 21.5),
  ]);
}

/** @type {(rank: string, pip: string) => SVGElement[]} */
function centrepiece(rank, pip) {
  if (rank in playing.COURTS) {
    return [arch(), placed(playing.COURTS[rank], 66, 76, 68), placed([["paper", pip]], 66, 117, 21)];
  }
  if (rank === "A") {
    return [arch(), placed(playing.ACE_FLOURISH, 66, 74, 54), placed([["suit", pip]], 66, 74, 50)];
  }
  return [placed([["suit", pip]], 66, 102, 55)];
}

/** @param {boolean} isJoker */
function joker(isJoker) {
  return onCard("violet", [
    arch(),
    placed(playing.JESTER, 66, 76, 68),
    placed(playing.JESTERS_CAP, 66, 40, 52),
    ...(isJoker ? wildRibbon() : []),
    placed(playing.JESTERS_CAP, CORNER_X, 25, 32),
  ]);
}

function arch() {
  const outline = "M38 35a28 28 0 0 1 56 0V133H38Z";
  return element("g", {}, [path("tint", outline), path("gold", outline, 1.2)]);
}

/** Gold behind the whole index, so that a wild card shows even when its star is covered. */
function wildRibbon() {
  const outline = "M9 1H36V86L18.5 78L1 86V9Q1 1 9 1Z";
  return [
    path("yellow", outline),
    path("copper", outline, 1.5),
    placed([["ink", playing.STAR]], 18.5, 65, 21),
  ];
}

/** @param {{name: string, shape: string}} colour */
function ghost({ name, shape }) {
  return onCard(name, [
    path("night", INSIDE),
    path("glow", "M70 10A13 13 0 1 0 88 28A13 13 0 0 1 70 10Z"),
    placed(house.GHOST, 62, 89, 62),
    placed([["suit", shape]], 62, 102, 29),
    placed(house.SMALL_GHOST, CORNER_X, 17, 23),
    placed([["glow", shape]], CORNER_X, 41, 24),
  ]);
}

/** @param {{name: string, shape: string}} colour */
function resource({ name, shape }) {
  return onCard(name, [
    path("suit", INSIDE),
    path("glow", house.COBWEB, 1),
    placed(house.JAR, 60, 93, 66),
    placed([["suit", shape]], 60, 101, 42),
    placed([["paper", shape]], CORNER_X + 1, 24, 31),
  ]);
}

/** @param {Drawing} object */
function fragment(object) {
  return onCard("ink", [
    path("brown", INSIDE),
    path("parchment", house.TORN_PAPER),
    outlined(placed(object, 60, 88, 62), 3),
    outlined(placed(object, CORNER_X + 1, 25, 33), 4.5),
  ]);
}

function devil() {
  return onCard("scarlet", [
    path("ink", INSIDE),
    path("wine", house.HELLFIRE),
    placed(house.DEVIL, 58, 80, 66),
    placed(house.DEVIL, CORNER_X + 1, 24, 31),
  ]);
}

/** @type {(colour: string, emblem: Drawing) => SVGSVGElement} */
function latticeBack(colour, emblem) {
  let lattice = "";
  for (let y = 15; y < 130; y += 10) {
    for (let x = 15; x < 90; x += 10) lattice += `M${x} ${y - 5}l5 5l-5 5l-5-5Z`;
  }
  return onCard(colour, [
    path("suit", box(5, 5, 90, 130, 5)),
    path("mist", lattice),
    path("gold", box(9.5, 9.5, 81, 121, 2), 1.2),
    path("suit", oval(50, 70, 29)),
    path("gold", oval(50, 70, 29), 2),
    placed(emblem, 50, 70, 44),
  ]);
}

function houseBack() {
  return onCard("dusk", [
    path("suit", box(5, 5, 90, 130, 5)),
    path("ink", "M5 122Q50 104 95 122V130Q95 135 90 135H10Q5 135 5 130Z"),
    placed(house.HAUNTED_HOUSE, 50, 72, 76),
    path("lilac", oval(18, 20, 1.3) + oval(36, 14, 0.9) + oval(80, 18, 1.5) + oval(86, 36, 0.9)),
  ]);
}

/** @type {(colour: string, parts: SVGElement[]) => SVGSVGElement} */
function onCard(colour, parts) {
  const edge = box(0.6, 0.6, 98.8, 138.8, 8.5);
  return picture(colour, 140, [path("paper", edge), ...parts, path("steel", edge, 1.2)]);
}

/**
 * `colour` is what the layers called "suit" take, and what "tint", "night" and "glow" are shades of.
 * @type {(colour: string, height: number, parts: SVGElement[]) => SVGSVGElement}
 */
function picture(colour, height, parts) {
  const attributes = { class: `art art-${colour}`, viewBox: `0 0 100 ${height}`, "aria-hidden": "true" };
  return element("svg", attributes, parts);
}

/** @type {(drawing: Drawing, x: number, y: number, width: number) => SVGElement} */
function placed(drawing, x, y, width) {
  const layers = drawing.map((layer) => path(...layer));
  return element("g", { transform: `translate(${x} ${y}) scale(${width / 100})` }, layers);
}

/** @type {(group: SVGElement, width: number) => SVGElement} */
function outlined(group, width) {
  return element("g", { class: "art-outlined", "stroke-width": width }, [group]);
}

/** @type {(colour: string, d: string, width?: number) => SVGElement} */
function path(colour, d, width) {
  const line = width ? { fill: "none", stroke: "currentColor", "stroke-width": width } : undefined;
  return element("path", { class: `art-${colour}`, d, fill: "currentColor", ...line }, []);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {SVGElement[]} children
 */
function element(tag, attributes, children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}
