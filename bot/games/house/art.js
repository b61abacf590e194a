/** The drawings on House Thirteen's cards and die. Each is about 100 units wide, centred on the origin. */

import { box, oval, STAR } from "../../page/app/playing-art.js";

/** @typedef {import("../../page/app/playing-art.js").Drawing} Drawing */

/** The five colours in the engine's order, each with the shape that stands for it in the chat. */
export const COLOURS = [
  {
    name: "flame",
    shape:
      "M2-52C4-32 22-26 20-6Q30-12 31-24C54 10 42 50 0 50C-42 50-52 12-32-18Q-30-6-22-2C-28-24-14-42 2-52Z" +
      "M0 6C-6 18-16 22-16 31C-16 46 16 46 16 31C16 22 6 18 0 6Z",
  },
  {
    name: "drop",
    shape: "M0-52C12-26 36-8 36 15A36 35 0 0 1-36 15C-36-8-12-26 0-52ZM-25 14Q-25 37-3 40Q-17 30-25 14Z",
  },
  {
    name: "clover",
    shape:
      "M0-3L-18-22C-34-42-8-58 0-41C8-58 34-42 18-22ZM3 0L22-18C42-34 58-8 41 0C58 8 42 34 22 18Z" +
      "M0 3L18 22C34 42 8 58 0 41C-8 58-34 42-18 22ZM-3 0L-22 18C-42 34-58 8-41 0C-58-8-42-34-22-18Z" +
      oval(0, 0, 6),
  },
  { name: "star", shape: STAR },
  {
    name: "grapes",
    shape:
      [-29, 0, 29].map((x) => oval(x, -14, 13.5)).join("") +
      [-14.5, 14.5].map((x) => oval(x, 12, 13.5)).join("") +
      `${oval(0, 38, 13.5)}M-4-30Q-4-42-14-48L-8-53Q0-47 2-39Q12-58 34-46Q22-28 4-33V-30Z`,
  },
];

/** @type {Drawing} */
export const SMALL_GHOST = [
  ["paper", "M-42 48V-6C-42-64 42-64 42-6V48L28 34L14 48L0 34L-14 48L-28 34Z"],
  ["ink", oval(-16, -8, 9, 13) + oval(16, -8, 9, 13)],
];

/** @type {Drawing} */
export const GHOST = [
  [
    "paper",
    "M0-68C22-68 31-50 31-28Q38-24 46-30C54-22 44-4 33 0C34 24 36 44 46 60Q32 66 24 54Q16 72 4 56" +
      "Q-8 72-17 54Q-28 64-38 56C-31 40-32 20-33 0C-44-4-54-22-46-30Q-38-24-31-28C-31-50-22-68 0-68Z",
  ],
  ["ink", oval(-11, -39, 5.5, 8) + oval(11, -39, 5.5, 8) + oval(0, -21, 4.5, 6)],
];

/** @type {Drawing} */
export const JAR = [
  ["brown", box(-17, -66, 34, 20, 4)],
  ["paper", `M-18-48H18V-36C36-30 44-20 44-4V38Q44 56 26 56H-26Q-44 56-44 38V-4C-44-20-36-30-18-36Z`],
  ["parchment", box(-25, -53, 50, 11, 5)],
];

/** @type {Drawing} */
export const DEVIL = [
  ["gold", "M-34-8C-50-20-50-38-40-54Q-34-34-14-28ZM34-8C50-20 50-38 40-54Q34-34 14-28Z"],
  [
    "scarlet",
    "M0-32C20-32 33-22 36-6L50-12Q48 8 35 14C30 34 12 42 0 56C-12 42-30 34-35 14Q-48 8-50-12L-36-6" +
      "C-33-22-20-32 0-32Z",
  ],
  [
    "ink",
    "M-30-13L-4 1C-10 14-32 10-30-13ZM30-13L4 1C10 14 32 10 30-13ZM-24 17Q0 29 24 17C16 43-16 43-24 17Z",
  ],
  ["gold", oval(-17, 1, 4) + oval(17, 1, 4)],
  ["paper", "M-17 20L-12 31L-7 23ZM17 20L12 31L7 23Z"],
];

/** @type {Drawing} */
const KEY = [
  ["gold", "M-3-13L46 35L35 46L29 40L19 50L10 41L20 31L15 26L7 34L-2 25L6 17L-13-3A27 27 0 1 1-3-13Z"],
  ["parchment", oval(-26, -26, 10)],
];

/** @type {Drawing} */
const BELL = [
  ["brown", oval(0, 37, 11) + oval(0, -41, 8)],
  ["copper", "M0-38C36-38 22 8 42 24V33H-42V24C-22 8-36-38 0-38Z"],
  ["gold", box(-45, 22, 90, 12, 5)],
  ["paper", "M-10-24Q-17-18-18 2", 5],
];

/** @type {Drawing} */
const CROWN = [
  ["gold", "M-37 26L-45-24L-20-2L0-34L20-2L45-24L37 26Z"],
  ["red", box(-39, 24, 78, 15, 4) + oval(0, -36, 8) + oval(-43, -26, 7) + oval(43, -26, 7) + oval(0, 6, 7)],
];

/** @type {Drawing} */
const VIOLIN = [
  [
    "copper",
    "M-6-24C22-24 26-6 17 1C6 4 7 14 19 16C36 36 22 54-6 54S-48 36-31 16C-19 14-18 4-29 1C-38-6-34-24-6-24Z",
  ],
  ["brown", oval(-6, -50, 7)],
  ["ink", "M-8-44H-4L-2 12H-10ZM-10 34H-2L-6 50Z"],
  ["ink", "M-16-40H4M-14 23H2M-23 25Q-21 32-25 36M11 25Q9 32 13 36", 3.5],
  ["brown", "M44-46L38 50", 6],
];

/** @type {Drawing} */
const CLOCK = [
  ["ink", "M-22 32L-32 47M22 32L32 47M0-34V-45M-7-46H7", 7],
  ["gold", "M-44-18C-56-38-32-56-16-42ZM44-18C56-38 32-56 16-42Z"],
  ["red", oval(0, 5, 40)],
  ["paper", oval(0, 5, 29)],
  ["ink", "M0-14V6L13 15", 6],
];

/** @type {Drawing} */
const BOOK = [
  ["blue", "M-50-26H50V38H10Q0 45-10 38H-50Z"],
  ["paper", "M0-26Q-18-42-42-34V26Q-18 20 0 33Q18 20 42 26V-34Q18-42 0-26Z"],
  ["ink", "M0-26V33", 4],
  [
    "steel",
    "M-32-20Q-20-22-10-15M-32-5Q-20-7-10 0M-32 10Q-20 8-10 15M32-20Q20-22 10-15M32-5Q20-7 10 0" +
      "M32 10Q20 8 10 15",
    4,
  ],
];

/** @type {Drawing} */
const HAT = [
  ["slate", "M-49 20Q0 34 49 20C50 48-50 48-49 20Z"],
  ["slate", "M-32-37Q0-47 32-37L26 26Q0 33-26 26Z"],
  ["red", "M-28 7Q0 14 28 7L26 24Q0 31-26 24Z"],
  ["steel", "M-19-29L-17-2", 5],
];

/** @type {Drawing} */
const RING = [
  ["silver", oval(0, 17, 33)],
  ["parchment", oval(0, 17, 21)],
  ["ice", "M-15-49H15L27-35L0-9L-27-35Z"],
  ["ink", "M-26-35H26M-6-48L-10-35L0-10L10-35L6-48", 2.5],
];

/** @type {Drawing} */
const TORCH = [
  ["yellow", "M-2-20L12-50Q42-42 50-12L20 2Z"],
  ["teal", "M-49 30L-16-3L3 16L-30 49Z"],
  ["silver", "M-18-5L-8-26L26 8L5 18Z"],
  ["paper", "M-24 24L-17 17", 7],
];

/** @type {Drawing} */
const DOOR = [
  ["brown", "M-33 46V-18C-33-60 33-60 33-18V46Z"],
  ["ink", "M-11-46V46M11-46V46", 2.5],
  ["ink", "M-32-16H-16M-32 26H-16M-41 47H41", 7],
  ["gold", oval(20, 8, 8)],
];

/** @type {Drawing} */
const MASK = [
  ["lilac", "M-40-44Q0-28 40-44C48 4 30 48 0 48S-48 4-40-44Z"],
  ["ink", "M-29-9Q-19-25-8-9Q-19-12-29-9ZM29-9Q19-25 8-9Q19-12 29-9ZM-21 12Q0 21 21 12C14 38-14 38-21 12Z"],
];

/** @type {Drawing} */
const HAMMER = [
  ["copper", "M3-21L19-5L-31 48Q-47 49-48 32Z"],
  ["steel", "M-32-42Q2-58 22-36L31-27L35-29L51-13L25 13L9-3L11-7L-4-22Q-14-36-32-42Z"],
];

/** @type {Drawing} */
const SHOE = [
  ["brown", "M-46-26Q-28-14-12-30C0-14 14-6 32-2Q50 2 49 22H-47Q-51-2-46-26Z"],
  ["slate", "M-48 20H50V28H4L-18 25V34H-47Z"],
  ["paper", "M-7-18L-14-10M3-11L-4-3M13-6L7 2", 4.5],
];

export const OBJECTS = [KEY, BELL, CROWN, VIOLIN, CLOCK, BOOK, HAT, RING, TORCH, DOOR, MASK, HAMMER, SHOE];

/** @type {Drawing} */
export const HAUNTED_HOUSE = [
  ["parchment", oval(0, -14, 46)],
  [
    "ink",
    "M-54 70Q-46 58-34 55L-36 12H-44L-28-12H-26V-24H-19V-12H-12L-13-26H-20Q-4-42 2-68Q6-42 20-26" +
      "H14V2H28L43 22H36" +
      "L34 55Q46 58 54 70Z",
  ],
  ["ink", "M20-34Q25-43 30-36Q34-45 41-42Q34-38 32-30Q26-35 20-34Z"],
  ["yellow", `${oval(1, -16, 5)}M-27 16h9v13h-9ZM-4 4h9v13h-9ZM19 26h9v12h-9ZM-7 54V40C-7 30 8 30 8 40V54Z`],
];

// These three are in the card's own units, from its top left corner.
export const COBWEB =
  "M97 3L58 5M97 3L64 22M97 3L79 37M97 3L95 43M63 5Q71 11 68 20Q79 21 81 33Q89 29 95 37" +
  "M78 4Q83 8 81 12Q87 13 88 20Q92 18 96 22";
export const TORN_PAPER =
  "M9 3H58L64 10L72 9L75 19L84 22L86 31L97 37V112L91 117L92 123L83 126L80 133L72 132L67 137H26" +
  "L21 131L13 131L11 123L3 119V9Q3 3 9 3Z";
export const HELLFIRE =
  "M3 131V104Q12 110 13 120Q22 112 20 100Q34 110 34 124Q46 120 48 110Q56 118 56 126" +
  "Q68 120 68 106Q80 114 80 122Q92 112 97 96V131Q97 137 91 137H9Q3 137 3 131Z";

/** @type {Record<string, Drawing>} */
export const DIE_FACES = {
  pass: [
    ["violet", box(-48, -35, 50, 70, 7)],
    ["lilac", box(-41, -28, 36, 56, 3), 2.5],
    ["paper", "M-16 0H40", 20],
    ["ink", "M-16 0H44M25-20L45 0L25 20", 11],
  ],
  devil: DEVIL,
  trade: [
    ["violet", "M-36-22H38M19-41L38-22L19-3", 11],
    ["ink", "M36 22H-38M-19 3L-38 22L-19 41", 11],
  ],
  "draw two": [
    ["violet", box(-46, -48, 50, 70, 7)],
    ["lilac", box(-39, -41, 36, 56, 3), 2.5],
    ["paper", box(-26, -32, 58, 78, 10)],
    ["violet", box(-22, -28, 50, 70, 7)],
    ["lilac", box(-15, -21, 36, 56, 3), 2.5],
    ["paper", oval(30, 28, 24)],
    ["ink", "M13 28H47M30 11V45", 11],
  ],
};

/** @type {Drawing} */
export const NOT_ROLLED = [
  ["steel", "M-20-20C-18-46 22-44 22-19C22-4 0-4 0 12", 13],
  ["steel", oval(0, 36, 8.5)],
];
