"""The lobby's two menus: the rules, with the presets and switches; and the house rules, with the prices."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.chat.buttons import Verb
from bot.chat.chat import Chat
from bot.chat.screen import Button, button, button_rows
from bot.chat.state import Menu
from bot.games import WORDS
from bot.games.keyboard import fitted
from bot.table.choices import Pace
from bot.text import _, bold, lines, signed
from bot.words.lobby import (
    STEPS,
    changed_prices,
    hints_label,
    pace_label,
    prices_of,
    rotation_label,
    stepped,
    switch_label,
)
from bot.words.presets import preset_line, titled

T = TypeVar("T")


def menu_text(chat: Chat) -> str:
    """What the open menu needs said. With none open, the prices that are not the preset's own."""
    table, game = chat.table, chat.table.game
    if chat.state.menu is Menu.RULES and len(game.presets) > 1:
        return lines(*(f"{bold(titled(game, name))}: {preset_line(name)}" for name in game.presets))
    if chat.state.menu is Menu.HOUSE_RULES:
        return _("Tap a price, then change it with − and +. This table remembers them.")
    return changed_prices(table)


def menu_rows(chat: Chat) -> list[list[Button]]:
    how = button(chat, _("How to play"), Verb.RULES)
    if chat.state.menu is Menu.HOUSE_RULES and (rows := _house_rules(chat)):
        return [*rows, *button_rows(how, button(chat, _("◂ Rules"), Verb.MENU, Menu.RULES))]
    if chat.state.menu in (Menu.RULES, Menu.HOUSE_RULES):
        return [*_rules(chat), *button_rows(how, button(chat, _("Rules ▴"), Verb.MENU, Menu.CLOSED))]
    return button_rows(how, button(chat, _("Rules ▾"), Verb.MENU, Menu.RULES))


def _rules(chat: Chat) -> list[list[Button]]:
    game, choices = chat.table.game, chat.table.choices
    chosen, menu, rows = choices.setup_of(game).preset, chat.table.menu, []
    # The presets are lowest, since choosing one adds and removes the rows of its switches.
    for switch, values in menu.switches.items():
        value = chat.table.setting(switch)
        if menu.length and menu.length[0] == switch and isinstance(value, int) and value != values[0]:
            rows.append(_steps(chat, Verb.LENGTH, "", value, menu.length[1]))
        words = switch_label(chat.table, switch, value)
        rows.append([button(chat, words, Verb.SWITCH, f"{switch}/{next_index(values, value)}")])
    if chat.table.venue.takes_friends:
        rows.append([button(chat, hints_label(choices.hints), Verb.HINTS, "" if choices.hints else "on")])
        rows.append(
            [button(chat, rotation_label(choices.rotates), Verb.ROTATION, "" if choices.rotates else "on")]
        )
    paces = list(Pace)
    rows.append([button(chat, pace_label(choices.pace), Verb.PACE, paces[next_index(paces, choices.pace)])])
    if menu.prices:
        rows.append([button(chat, _("House rules ▸"), Verb.MENU, Menu.HOUSE_RULES)])
    presets = [
        button(chat, titled(game, name), Verb.PRESET, name, "primary" if name == chosen else "")
        for name in game.presets
    ]
    # In a chat, a game's command changes the game. In the private chat that opens a table of one's own.
    games = [
        button(chat, words.title(), Verb.GAME, name, "primary" if name == game.name else "")
        for name, words in (WORDS.items() if chat.table.venue.has_copies else ())
    ]
    for keys in (presets, games):
        rows += _ticked(fitted(keys, lambda key: f"✓ {key.label}")) if len(keys) > 1 else []
    return rows


def _ticked(rows: list[list[Button]]) -> list[list[Button]]:
    """The rows are fitted as if every button had the tick, so that a choice moves no button."""
    return [[replace(key, label=f"✓ {key.label}") if key.style else key for key in row] for row in rows]


def _house_rules(chat: Chat) -> list[list[Button]]:
    table, prices = chat.table, prices_of(chat.table)
    if not prices:
        return []
    chosen, words = (
        chat.state.price if chat.state.price in prices else next(iter(prices)),
        WORDS[table.game.name],
    )
    keys = [
        button(
            chat,
            f"{words.price_label(price)} {value}",
            Verb.PRICE,
            price,
            "primary" if price == chosen else "",
        )
        for price, value in prices.items()
    ]
    return [
        [button(chat, _("Back to the usual prices"), Verb.PRICE)],
        *_ticked([keys[start : start + 2] for start in range(0, len(keys), 2)]),
        _steps(chat, Verb.PRICE, f"{chosen}/", prices[chosen], table.game.menu(table.rules).prices[chosen]),
    ]


def _steps(chat: Chat, verb: Verb, prefix: str, value: int, numbers: range) -> list[Button]:
    return [button(chat, signed(step), verb, f"{prefix}{stepped(value, step, numbers)}") for step in STEPS]


def next_index(values: Sequence[T], value: T) -> int:
    """A button names the value that it leads to, so two taps at once agree."""
    return (values.index(value) + 1) % len(values) if value in values else 0
