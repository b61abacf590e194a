// The lobby: who sits at the table, the game and its rules, and the way to the first deal.

/** @import { Setting } from "./api.js" */
/** @import { Act } from "./buttons.js" */
/** @import { Page, Screen } from "./main.js" */
import { actionButton, button, showWayOn, steadyButtons } from "./buttons.js";
import { make, redraw, withAttributes } from "./dom.js";
import { felt } from "./pieces.js";
import { drawSeat, seatRound } from "./seats.js";
import { openInTelegram } from "./telegram.js";
import { inked, lines, word } from "./words.js";

/**
 * @param {Page} page
 * @returns {Screen}
 */
export function lobbyScreen({ act }) {
  const [seats, middle, summary, computers] = ["seats", "middle", "summary", "computers"].map((name) =>
    make("div", name),
  );
  const [games, settings, prices] = [make("div"), make("div"), make("div")];
  const [settingsFold, pricesFold] = [fold("settings", settings), fold("houseRules", prices)];
  const arena = make("div", "arena", felt(), seats, middle);
  const footer = make("footer", "way-on");
  const panel = make("div", "panel", games, settingsFold, pricesFold);
  return {
    element: make("section", "lobby", make("div", "scroller", arena, summary, computers, panel), footer),
    show(table) {
      const { lobby, me } = table;
      if (!lobby) return;
      document.body.dataset.game = lobby.game;
      arena.dataset.seats = String(table.seats.length);
      redraw(seats, [table.seats, me], () => {
        const drawn = table.seats.map((_, number) => drawSeat(table.seats, number, { act }));
        return seatRound(drawn, me ?? 0);
      });
      redraw(middle, table.title, () => [make("span", "monogram", table.title)]);
      redraw(summary, lobby.summary, () => lines(lobby.summary.split("\n"), "quiet"));
      redraw(computers, [lobby.computers, table.share], () => [
        table.share && button("button", () => openInTelegram(table.share), word("share")),
        ...lobby.computers.map((action) => actionButton(action, act)),
      ]);
      redraw(games, lobby.games, () => lobby.games.map((setting) => drawSetting(setting, act)));
      redraw(settings, lobby.settings, () => lobby.settings.map((setting) => drawSetting(setting, act)));
      redraw(prices, [lobby.houseRules, lobby.reset], () => [
        ...lobby.houseRules.map((setting) => drawSetting(setting, act)),
        lobby.reset && actionButton(lobby.reset, act),
      ]);
      panel.hidden = !lobby.games.length;
      settingsFold.hidden = !lobby.settings.length;
      pricesFold.hidden = !lobby.houseRules.length;
      showWayOn(footer, table, act);
    },
  };
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
function fold(title, content) {
  const element = make("details", "", make("summary", "", word(title)), content);
  element.addEventListener("toggle", () => steadyButtons());
  return element;
}

/**
 * A slip here is put right by another tap, so these buttons do not wait.
 * @param {Setting} setting
 * @param {Act} act
 */
function drawSetting(setting, act) {
  const label = make("span", "setting-name", ...inked(setting.label));
  const attributes = { role: "group", "aria-label": setting.label };
  if ("steps" in setting) {
    const steps = setting.steps.map((step) => button("chip", () => act(step), step.label));
    const stepper = make("span", "stepper", make("output", "", String(setting.value)), ...steps);
    return withAttributes(make("div", "setting stepped", label, stepper), attributes);
  }
  const chips = setting.options.map((option) => {
    const chip = button("chip", () => option.isChosen || act(option), ...inked(option.label));
    return withAttributes(chip, { "aria-pressed": option.isChosen });
  });
  const note = setting.options.find((option) => option.isChosen)?.note;
  const parts = [label, make("div", "chips", ...chips), ...lines(note ? [note] : [], "quiet")];
  return withAttributes(make("div", "setting", ...parts), attributes);
}
