"""Writes the lobby for the table page: the choice of game, the rules, the house rules and the computers."""

from collections.abc import Sequence

from bot.games import WORDS
from bot.games.page import Object, action
from bot.table.choices import Pace
from bot.table.state import Seat, Table
from bot.text import _, lines, pgettext, plain, signed
from bot.words.lobby import (
    STEPS,
    changed_prices,
    hints_label,
    pace_label,
    prices_of,
    rotation_label,
    stepped,
    summary,
    switch_label,
)
from bot.words.presets import preset_line, titled
from engine import GAMES


def lobby_json(table: Table, seat: Seat | None) -> Object:
    words, changed = WORDS[table.game.name], changed_prices(table)
    lobby: Object = {"game": table.game.name, "summary": plain(lines(summary(table), changed)), "reset": None}
    if not seat:
        return lobby | {"games": [], "settings": [], "houseRules": [], "computers": []}
    prices = table.game.menu(table.rules).prices
    return lobby | {
        "games": _games(table),
        "settings": _settings(table),
        "houseRules": [
            _number(words.price_label(price), "price", price, value, prices[price])
            for price, value in prices_of(table).items()
        ],
        "reset": action(_("Back to the usual prices"), "usual-prices") if changed else None,
        "computers": [action(_("Add computer"), "add-computer")] * (not table.is_full)
        + [action(_("Remove computer"), "remove-computer")] * any(each.is_computer for each in table.seats),
    }


def _option(label: str, route: str, body: Object, is_chosen: bool, note: str = "") -> Object:
    return action(label, route, body) | {"note": plain(note), "isChosen": is_chosen}


def _games(table: Table) -> list[Object]:
    game, chosen = table.game, table.choices.setup_of(table.game).preset
    games = [_option(WORDS[name].title(), "open", {"game": name}, name == game.name) for name in GAMES]
    presets = [
        _option(titled(game, name), "preset", {"preset": name}, name == chosen, preset_line(name))
        for name in game.presets
    ]
    rows = [(pgettext("heading", "Game"), games), (pgettext("button", "Rules"), presets)]
    return [{"label": label, "options": options} for label, options in rows if len(options) > 1]


def _settings(table: Table) -> list[Object]:
    choices, menu, settings = table.choices, table.menu, []
    for switch, values in menu.switches.items():
        now = table.setting(switch)
        options = [
            _option(
                switch_label(table, switch, value), "switch", {"name": switch, "value": value}, value == now
            )
            for value in dict.fromkeys([*values, now])
        ]
        settings.append(_among(options))
        if menu.length and menu.length[0] == switch and isinstance(now, int) and now != values[0]:
            settings.append(_number(_("Length of the match"), "switch", switch, now, menu.length[1]))
    paces = [_option(pace_label(pace), "pace", {"pace": pace}, pace is choices.pace) for pace in Pace]
    hints = [_option(hints_label(on), "hints", {"on": on}, on == choices.hints) for on in (False, True)]
    turns = [
        _option(rotation_label(on), "rotation", {"on": on}, on == choices.rotates) for on in (False, True)
    ]
    return [*settings, _among(paces), *[_among(hints), _among(turns)] * table.venue.takes_friends]


def _among(options: Sequence[Object]) -> Object:
    """Labels such as `Pace: fast` and `Pace: untimed` give up what they share, as the line's own label."""
    parts = [option["label"].partition(": ") for option in options]
    if len({head for head, _colon, _rest in parts}) > 1:
        return {"label": "", "options": options}
    shortened = [option | {"label": part[2]} for option, part in zip(options, parts, strict=True)]
    return {"label": parts[0][0], "options": shortened}


def _number(label: str, route: str, name: str, value: int, numbers: range) -> Object:
    steps = [action(signed(by), route, {"name": name, "value": stepped(value, by, numbers)}) for by in STEPS]
    return {"label": plain(label), "value": value, "steps": steps}
