"""The lobby, with its rules menu."""

from collections.abc import Sequence
from typing import TypeVar

from bot.chat.buttons import Verb
from bot.chat.games import SCREENS
from bot.chat.screens.screen import Button, PublicScreen, button, button_rows
from bot.chat.words import _, bold, code, dotted, lines, ngettext, paragraphs
from bot.table.state import LEVELS, Menu, Pace, Seat, Table
from engine.game import AnyGame
from engine.seal import seal

T = TypeVar("T")
USUAL_SEATS = 4


def empty_seats(table: Table) -> int:
    """How many computers would make this the usual table."""
    counts = table.seat_counts
    return max(0, min(max(USUAL_SEATS, counts[0]), counts[-1]) - len(table.seats))


def preset_name(table: Table, game: AnyGame) -> str:
    preset = table.setup_of(game).preset
    return "" if preset == game.name else preset


def seal_line(seed: str) -> str:
    return _("🔒 Shuffle seal: {seal}").format(seal=code(seal(bytes.fromhex(seed))))


def pace_name(pace: Pace) -> str:
    return {Pace.RELAXED: _("2 min a turn"), Pace.FAST: _("45 s a turn"), Pace.UNTIMED: _("untimed")}[pace]


def pace_label(pace: Pace) -> str:
    return {
        Pace.RELAXED: _("Pace: relaxed, 2 min a turn"),
        Pace.FAST: _("Pace: fast, 45 s a turn"),
        Pace.UNTIMED: _("Pace: untimed"),
    }[pace]


def lobby_screen(table: Table) -> PublicScreen:
    screens, counts = SCREENS[table.game_name], table.seat_counts
    too_few = len(table.seats) < counts[0]
    text = paragraphs(
        lines(
            dotted(bold(screens.title()), preset_name(table, table.game), pace_name(table.pace)),
            screens.summary(table.rules, max(len(table.seats), counts[0])),
        ),
        lines(*(f"{number}. {label}" for number, label in enumerate(table.labels, 1))),
        _prompt(table, too_few),
        seal_line(table.seed),
    )
    deal = button(table, _("Deal"), Verb.DEAL, style="success")
    if too_few and table.menu is Menu.FILL_SEATS:
        n = empty_seats(table)
        label = ngettext("Deal with {n} computer", "Deal with {n} computers", n).format(n=n)
        deal = button(table, label, Verb.DEAL, Menu.FILL_SEATS, "success")
    return PublicScreen(text, [*_seating(table), *_menu(table), [deal]])


def _prompt(table: Table, too_few: bool) -> str:
    if too_few and table.menu is Menu.FILL_SEATS:
        n = table.seat_counts[0]
        return _("This game needs {n} players. Wait for friends, or fill the seats.").format(n=n)
    if table.is_private:
        return _("Tap Deal to start.")
    if not table.host:
        return _("Tap Join to sit down.")
    if len(table.seats) >= table.seat_counts[-1]:
        return _("The table is full. {host} deals.").format(host=table.host.label)
    return _("Tap Join to sit down. {host} deals.").format(host=table.host.label)


def _seating(table: Table) -> list[list[Button]]:
    people = [button(table, _("Join"), Verb.JOIN, style="primary"), button(table, _("Leave"), Verb.LEAVE)]
    computers = [button(table, _("Add computer"), Verb.ADD_COMPUTER)]
    if any(seat.is_computer for seat in table.seats):
        computers.append(button(table, _("Remove computer"), Verb.REMOVE_COMPUTER))
    levels = [_level_button(table, seat) for seat in table.seats if seat.is_computer]
    return [*([] if table.is_private else [people]), *button_rows(*computers), *button_rows(*levels)]


def _level_button(table: Table, seat: Seat) -> Button:
    name = {"easy": _("easy"), "normal": _("normal"), "hard": _("hard")}[seat.level]
    return button(
        table, f"{seat.label}: {name}", Verb.LEVEL, f"{seat.id}/{LEVELS[_next(LEVELS, seat.level)]}"
    )


def _menu(table: Table) -> list[list[Button]]:
    how = button(table, _("How to play"), Verb.RULES)
    if table.menu is not Menu.RULES:
        return button_rows(how, button(table, _("Rules ▾"), Verb.MENU, Menu.RULES))
    game, rules = table.game, table.rules
    chosen = table.setup_of(game).preset
    presets = [
        button(table, f"✓ {name}" if name == chosen else name, Verb.PRESET, name) for name in game.presets
    ]
    rows = button_rows(how, button(table, _("Rules ▴"), Verb.MENU, Menu.CLOSED))
    if len(presets) > 1:
        rows += button_rows(*presets)
    for switch, values in game.switches.items():
        value = getattr(rules, switch)
        label = SCREENS[game.name].switch_label(switch, value)
        rows.append([button(table, label, Verb.SWITCH, f"{switch}/{_next(values, value)}")])
    if not table.is_private:
        label = _("Hints: on") if table.hints else _("Hints: off, unless alone")
        rows.append([button(table, label, Verb.HINTS, "" if table.hints else "on")])
    paces = list(Pace)
    return [*rows, [button(table, pace_label(table.pace), Verb.PACE, paces[_next(paces, table.pace)])]]


def _next(values: Sequence[T], value: T) -> int:
    """A button names the value that it leads to, so two taps at once agree."""
    return (values.index(value) + 1) % len(values) if value in values else 0
