// The evening's score sheets: a chart of the totals, and every deal.

/** @import { Score, Sheet } from "./api.js" */
/** @import { Page } from "./main.js" */
import { make, makeSvg, withAttributes, withVariables } from "./dom.js";
import { drawName } from "./names.js";
import { openSheet } from "./sheet.js";
import { lines, word } from "./words.js";

const HUES = [42, 205, 8, 262, 150, 325, 182, 90];
const CHART = { width: 320, height: 130, edge: 6 };

/** @param {Page} page */
export async function openScore(page) {
  const body = openSheet(word("score"), make("div", "spinner"));
  /** @type {Score | null} */
  const score = await page.connection.ask("score");
  if (!score) return body.replaceChildren(word("failed"));
  body.replaceChildren(score.note, ...score.sheets.map(drawSheet));
}

/** @param {Sheet} sheet */
function drawSheet(sheet) {
  const { title, rows, players, bestMoment } = sheet;
  const hasHistory = rows.length > 1;
  const totals = players.map(({ name, total }, rank) => {
    const key = hasHistory && make("span", "curve-key");
    if (key && rank < HUES.length) withVariables(key, { colour: colourOf(rank) });
    return make("li", "", key, drawName(name, players), make("b", "", total));
  });
  return make(
    "section",
    "score-sheet",
    make("h3", "", title),
    hasHistory && chart(sheet),
    make("ol", "totals", ...totals),
    ...lines(bestMoment ? [bestMoment] : [], "note"),
    hasHistory && dealByDeal(sheet),
  );
}

/** @param {Sheet} sheet */
function dealByDeal({ title, rows, players }) {
  const heads = players.map(({ name }) =>
    withAttributes(make("th", "", drawName(name, players)), { scope: "col" }),
  );
  const deals = rows.map(({ label }, row) =>
    make(
      "tr",
      "",
      withAttributes(make("th", "", label), { scope: "row" }),
      ...players.map(({ scores }) => make("td", "", scores[row])),
    ),
  );
  const table = make("table", "", make("tr", "", make("td"), ...heads), ...deals.reverse());
  const scroller = withVariables(make("div", "deals", table), { columns: players.length });
  return withAttributes(scroller, { tabindex: 0, role: "group", "aria-label": title });
}

/** @param {number} rank */
function colourOf(rank) {
  return `hsl(${HUES[rank]} 75% var(--curve-lightness))`;
}

/** @param {Sheet} sheet */
function chart({ rows, players }) {
  const { width, height, edge } = CHART;
  const curves = players.slice(0, HUES.length).map(({ curve }) => [0, ...curve]);
  const [low, high] = [Math.min(...curves.flat()), Math.max(...curves.flat())];
  const played = [0];
  for (const { deals } of rows) played.push(played[played.length - 1] + deals);
  /** @param {number} row */
  const x = (row) => edge + ((width - 2 * edge) * played[row]) / played[rows.length];
  /** @param {number} total */
  const y = (total) => edge + ((height - 2 * edge) * (high - total)) / Math.max(high - low, 1);
  const svg = makeSvg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true });
  const drawn = curves.map((totals, rank) => {
    const points = totals.map((total, row) => `${x(row)},${y(total)}`).join(" ");
    return withVariables(makeSvg("polyline", { points }), { colour: colourOf(rank) });
  });
  svg.append(makeSvg("path", { d: `M0 ${y(0)}H${width}` }), ...drawn.reverse());
  return svg;
}
