// Where each card of a hand goes, in pixels from the top left of the room that the hand has.

/**
 * @typedef {{x: number, y: number, turn: number}} Spot `turn` is in degrees.
 * @typedef {{x: number, y: number, width: number}} Band Where a group's name goes.
 * @typedef {{cardWidth: number, cardHeight: number, spots: Spot[], bands: Band[]}} Layout
 * @typedef {{width: number, height: number}} Room
 */

const TALLNESS = 7 / 5;
const WIDEST_CARD = 76;
const NARROWEST_CARD = 30;
/** Left free above the cards, for those that are lifted. */
const HEADROOM = 12;
/** The least of a card's width that a finger is left with, in a fan and in a group. */
const LEAST_IN_FAN = 30;
const LEAST_IN_GROUP = 24;
/** The share of a card's height that shows above the next row. */
const SHOWN = 0.56;
const FAN_RADIUS = 1300;
const BAND_HEIGHT = 16;
const GROUP_GAP = 7;
const ROW_GAP = 5;
const WIDEST_IN_GROUP = 56;
/** How far down a card its rank and suit reach, as a share of its width. */
const CORNER_HEIGHT = 0.74;

/**
 * Cards held in one or more fans, one in front of another.
 * @param {number} count
 * @param {Room} room
 * @returns {Layout}
 */
export function fanned(count, room) {
  const width = room.width - 8;
  const rowCount = Math.ceil(count / (Math.floor((width - 56) / LEAST_IN_FAN) + 1));
  const tallest = (room.height - HEADROOM - 6) / (1 + SHOWN * Math.max(rowCount - 1, 0.5));
  const cardWidth = Math.min(WIDEST_CARD, tallest / TALLNESS);
  const rise = cardWidth * TALLNESS * SHOWN;
  const top = HEADROOM + (room.height - HEADROOM - 6 - cardWidth * TALLNESS - rise * (rowCount - 1)) / 2;
  const longest = Math.ceil(count / rowCount);
  const step = Math.min(cardWidth * 0.72, (width - cardWidth) / Math.max(longest - 1, 1));
  const spots = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / longest);
    const inRow = Math.min(longest, count - row * longest);
    const offset = ((index % longest) - (inRow - 1) / 2) * step;
    return {
      x: (room.width - cardWidth) / 2 + offset,
      y: top + row * rise + offset ** 2 / (2 * FAN_RADIUS),
      turn: ((offset / FAN_RADIUS) * 180) / Math.PI,
    };
  });
  return { cardWidth, cardHeight: cardWidth * TALLNESS, spots, bands: [] };
}

/**
 * Groups side by side in rows, with the largest cards that fit. Where room is short, their feet are cut off.
 * @param {number[]} sizes
 * @param {Room} room
 * @returns {Layout}
 */
export function grouped(sizes, room) {
  const height = room.height - HEADROOM;
  /** @param {number} rowCount */
  const rowHeight = (rowCount) => (height + ROW_GAP) / rowCount - ROW_GAP;
  /** @param {number} rowCount */
  const widestFor = (rowCount) => (rowHeight(rowCount) - BAND_HEIGHT) / CORNER_HEIGHT;
  const usualRows = sizes.reduce((sum, size) => sum + size, 0) > 16 ? 3 : 2;
  let cardWidth = Math.floor(Math.max(NARROWEST_CARD, Math.min(WIDEST_IN_GROUP, widestFor(usualRows))));
  let rows = packed(sizes, cardWidth, room.width);
  while (cardWidth > NARROWEST_CARD && cardWidth > widestFor(rows.length)) {
    rows = packed(sizes, --cardWidth, room.width);
  }
  rows = evened(rows, sizes, cardWidth, room.width);
  const cardHeight = Math.min(cardWidth * TALLNESS, rowHeight(rows.length));
  const top = HEADROOM + (height + ROW_GAP - rows.length * (cardHeight + ROW_GAP)) / 2;
  /** @type {Layout} */
  const layout = { cardWidth, cardHeight, spots: [], bands: [] };
  rows.forEach((row, rowNumber) => {
    const overlaps = row.reduce((sum, part) => sum + part.size - 1, 0);
    const fixed = row.length * (cardWidth + GROUP_GAP) - GROUP_GAP;
    const step = Math.min(cardWidth * 0.68, (room.width - fixed) / Math.max(overlaps, 1));
    const y = top + rowNumber * (cardHeight + ROW_GAP);
    let x = (room.width - fixed - overlaps * step) / 2;
    for (const { group, size } of row) {
      const width = cardWidth + (size - 1) * step;
      for (let index = 0; index < size; index++) layout.spots.push({ x: x + index * step, y, turn: 0 });
      layout.bands[group] ??= { x, y: y + cardHeight - BAND_HEIGHT, width };
      x += width + GROUP_GAP;
    }
  });
  return layout;
}

/**
 * As many rows, but of more equal length, and with no further group split.
 * @param {ReturnType<typeof packed>} rows
 * @param {number[]} sizes
 * @param {number} cardWidth
 * @param {number} width
 */
function evened(rows, sizes, cardWidth, width) {
  for (let narrower = width / 2; narrower < width; narrower += LEAST_IN_GROUP) {
    const tried = packed(sizes, cardWidth, narrower);
    if (tried.length === rows.length && tried.flat().length === rows.flat().length) return tried;
  }
  return rows;
}

/**
 * Fill rows with the groups in order. Only a group too long for any row is split.
 * @param {number[]} sizes
 * @param {number} cardWidth
 * @param {number} width
 */
function packed(sizes, cardWidth, width) {
  const longest = Math.max(Math.floor((width - cardWidth) / LEAST_IN_GROUP) + 1, 1);
  /** @type {{group: number, size: number}[][]} */
  const rows = [];
  let free = 0;
  sizes.forEach((whole, group) => {
    const each = Math.ceil(whole / Math.ceil(whole / longest));
    for (let left = whole; left > 0; left -= each) {
      const size = Math.min(left, each);
      const needed = cardWidth + (size - 1) * LEAST_IN_GROUP;
      if (needed > free) {
        rows.push([]);
        free = width;
      }
      rows[rows.length - 1].push({ group, size });
      free -= needed + GROUP_GAP;
    }
  });
  return rows;
}
