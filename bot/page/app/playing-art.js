/** The drawings on playing cards and their backs. Each is about 100 units wide, centred on the origin. */

/**
 * Layers from back to front. Colours are named in cards.css. A layer with a width is a line, not a fill.
 * @typedef {[colour: string, path: string, width?: number][]} Drawing
 */

/** @type {(x: number, y: number, rx: number, ry?: number) => string} */
export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 1 ${2 * rx} 0a${rx} ${ry} 0 1 1 ${-2 * rx} 0Z`;

/** @type {(x: number, y: number, width: number, height: number, radius: number) => string} */
export const box = (x, y, width, height, r) =>
  `M${x + r} ${y}h${width - 2 * r}a${r} ${r} 0 0 1 ${r} ${r}v${height - 2 * r}a${r} ${r} 0 0 1 ${-r} ${r}` +
  `h${2 * r - width}a${r} ${r} 0 0 1 ${-r} ${-r}v${2 * r - height}a${r} ${r} 0 0 1 ${r} ${-r}Z`;

/**
 * Centre lines, 21 units down from the origin. Drawn, so that they are as bold and as wide on every phone.
 * @type {Record<string, string>}
 */
export const RANKS = {
  2: "M-7 5C-6-2 7-2 7 5.8C7 11-4 15-7 21H7.5",
  3: "M-6.5 3C-3-2 6.5-.5 6.5 5Q6.5 10-1 10Q7.5 10 7.5 15.3C7.5 22-4 23-7.3 17.5",
  4: "M4.5 21V0H2.5L-8.5 15.5H9",
  5: "M6.5 0H-5L-6 10C0 6 7.5 8 7.5 14C7.5 22-3.5 23.5-7 18",
  6: `M5 .8C-2-2.5-7.5 2-7.5 14${oval(0, 14.5, 7.5, 6.7)}`,
  7: "M-7.5 0H7.5Q0 9-2 21",
  8: oval(0, 4.7, 6.4, 4.9) + oval(0, 15.5, 7.6, 5.7),
  9: `M-5 20.2C2 23.5 7.5 19 7.5 7${oval(0, 6.5, 7.5, 6.7)}`,
  10: `M-12.5 3L-8.5 0V21${box(-0.5, -0.2, 13.5, 21.4, 6.75)}`,
  J: "M-1.5 0H6V14.5C6 23.3-7 23.3-7 15.5",
  Q: `${oval(0, 10.3, 9, 10.5)}M2 14L10.5 22`,
  K: "M-7 0V21M7 0L-7 13.5M-1.2 8.5L8 21",
  A: "M-9 21L-.8 0H.8L9 21M-6 15.5H6",
};

/** @type {Record<string, {name: string, pip: string}>} */
export const SUITS = {
  S: {
    name: "spades",
    pip:
      "M0-50C14-28 44-13 44 11C44 35 14 38 4 21Q6 40 18 49H-18Q-6 40-4 21C-14 38-44 35-44 11" +
      "C-44-13-14-28 0-50Z",
  },
  C: {
    name: "clubs",
    pip:
      oval(0, -28, 22) +
      oval(-29, 12, 22) +
      oval(29, 12, 22) +
      oval(0, 3, 12) +
      "M3 8Q4 39 18 49H-18Q-4 39-3 8Z",
  },
  D: { name: "diamonds", pip: "M0-51Q19-23 42 0Q19 23 0 51Q-19 23-42 0Q-19-23 0-51Z" },
  H: { name: "hearts", pip: "M0 48C-14 26-48 7-48-19C-48-52-8-54 0-24C8-54 48-52 48-19C48 7 14 26 0 48Z" },
};

export const STAR = "M0-48L15-16L50-12L24 12L31 47L0 30L-31 47L-24 12L-50-12L-15-16Z";

const ROBE = "M-41 84V54C-41 32-32 23-15 17H15C32 23 41 32 41 54V84Z";

/** @type {Drawing} */
const HEAD = [
  ["tan", "M-8 0H8V14L15 17Q0 40-15 17L-8 14Z"],
  ["skin", "M-20-40H20V-16C20 0 10 10 0 10S-20 0-20-16Z"],
  ["ink", oval(-9, -18, 2.4, 2.9) + oval(9, -18, 2.4, 2.9)],
  ["tan", "M0-17L-2-8H2", 2],
];

/** @type {Drawing} */
export const JESTERS_CAP = [
  ["violet", "M0 28H-28C-28 10-32-2-43 6C-44-26-10-28 0 6C10-28 44-26 43 6C32-2 28 10 28 28Z"],
  ["red", "M0 28L-15-10Q-12-30 0-42Q12-30 15-10Z"],
  ["gold", box(-31, 24, 62, 13, 5) + oval(-43, 11, 8) + oval(43, 11, 8) + oval(0, -42, 8)],
];

/** @type {Drawing} */
export const JESTER = [
  ["violet", ROBE],
  ["red", "M0 17H15C32 23 41 32 41 54V84H0Z"],
  ["paper", "M-15 15L-33 44L-14 38L0 60L14 38L33 44L15 15Z"],
  ["gold", oval(-32, 46, 5) + oval(32, 46, 5) + oval(0, 62, 5)],
  ...HEAD,
  ["red", "M-11-4Q0 0 11-4Q0 13-11-4Z"],
];

/** @type {Record<string, Drawing>} */
export const COURTS = {
  J: [
    ["brown", "M-22-40C-32-20-24-14-31-4Q-26 6-12 2H12Q26 6 31-4C24-14 32-20 22-40Z"],
    ["suit", ROBE],
    ["gold", "M-30 26L-24 21V84H-30ZM30 26L24 21V84H30Z"],
    ...HEAD,
    ["gold", "M-12 11L0 24L12 11L24 20L12 33L0 25L-12 33L-24 20Z"],
    ["brown", "M-6-1Q0 3 6-1", 2],
    ["gold", "M-2-46C-4-72 12-86 31-86C32-66 22-50-2-46Z"],
    ["paper", "M4-54Q11-72 23-79", 1.5],
    ["suit", "M-23-33C-42-40-32-60-4-58C16-57 40-48 23-33Z"],
    ["gold", box(-24, -37, 48, 8, 3)],
  ],
  Q: [
    ["brown", "M0-48C-34-48-28-14-34 2C-42 22-30 32-14 30H14C30 32 42 22 34 2C28-14 34-48 0-48Z"],
    ["suit", ROBE],
    ...HEAD,
    ["gold", "M-18 19Q0 42 18 19M-26 82Q-22 58-31 38M26 82Q22 58 31 38", 4],
    ["brown", "M0-36Q-8-23-22-21V-43H22V-21Q8-23 0-36Z"],
    ["red", "M-7-1Q-3-5 0-3Q3-5 7-1Q0 7-7-1Z"],
    ["gold", "M-21-39L-28-59Q-14-46-12-54Q-4-56 0-68Q4-56 12-54Q14-46 28-59L21-39Q0-46-21-39Z"],
    ["gold", oval(-22, 1, 3.5) + oval(22, 1, 3.5)],
    ["suit", oval(0, -70, 4.5) + oval(-28, -61, 3.5) + oval(28, -61, 3.5) + oval(0, -51, 3)],
  ],
  K: [
    ["suit", ROBE],
    ["gold", "M-29 23L-16 16Q-24 50-21 84H-33Q-37 46-29 23ZM29 23L16 16Q24 50 21 84H33Q37 46 29 23Z"],
    ["steel", "M-23-38C-30-20-28-12-32-2Q-30 10-14 8H14Q30 10 32-2C28-12 30-20 23-38Z"],
    ...HEAD,
    ["silver", "M-21-16Q-16-2 0-8Q16-2 21-16C26 8 14 22 0 33C-14 22-26 8-21-16Z"],
    ["steel", "M0-8Q-8-11-17 1Q-6 4 0-3Q6 4 17 1Q8-11 0-8Z"],
    ["steel", "M-14-24H-6M14-24H6M0 10V24M-8 9L-6 18M8 9L6 18", 2],
    ["suit", "M-24-44C-26-72 26-72 24-44Z"],
    ["gold", "M-24-30L-31-64L-14-49L0-70L14-49L31-64L24-30Z"],
    ["gold", "M0-68V-83M-6-77H6", 4.5],
    ["suit", oval(0, -39, 4) + oval(-15, -39, 2.8) + oval(15, -39, 2.8)],
  ],
};

/** @type {Drawing} */
export const ACE_FLOURISH = [
  ["gold", "M0-92L7-76L0-60L-7-76ZM0 92L7 76L0 60L-7 76Z"],
  [
    "gold",
    "M-6-58C-18-78-38-68-29-58M6-58C18-78 38-68 29-58M-6 58C-18 78-38 68-29 58M6 58C18 78 38 68 29 58",
    3.5,
  ],
];

/** @type {Drawing} */
export const LOTUS = [
  ["gold", "M0 32C-26 36-46 24-52 6C-34 2-12 12 0 32C12 12 34 2 52 6C46 24 26 36 0 32Z"],
  ["parchment", "M0 32C-28 24-40 0-36-26C-16-18-2 0 0 32C2 0 16-18 36-26C40 0 28 24 0 32Z"],
  ["paper", "M0 32C-24 10-22-20 0-44C22-20 24 10 0 32Z"],
];

/** @type {Drawing} */
export const PEACOCK_FEATHER = [
  ["gold", "M0-54C14-36 38-18 38 8C38 30 18 40 3 42L0 56L-3 42C-18 40-38 30-38 8C-38-18-14-36 0-54Z"],
  ["teal", "M0-32C10-18 26-8 26 9C26 40-26 40-26 9C-26-8-10-18 0-32Z"],
  ["paper", oval(0, 9, 16)],
  ["navy", oval(0, 12, 10)],
];
