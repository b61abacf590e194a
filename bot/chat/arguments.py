"""Reads what follows a game's command, such as the `classic 21 slow` of `/thirteen classic 21 slow`."""

from typing import NamedTuple

from bot.chat.reply import Declined
from bot.games import GAME_COMMANDS
from bot.table.choices import Pace
from bot.table.state import Phase, Table
from bot.text import _
from bot.words.presets import preset_and_length
from engine import GAMES


class Chosen(NamedTuple):
    """What a game's command asks for."""

    game: str
    preset: str
    length: int | None
    pace: Pace | None


def split_pace(argument: str) -> tuple[str, Pace | None]:
    """The other words, and the pace if one is named anywhere among them."""
    words = argument.split()
    paces = [Pace(word.casefold()) for word in words if word.casefold() in list(Pace)]
    return " ".join(word for word in words if word.casefold() not in paces), paces[-1] if paces else None


def chosen_rules(table: Table, command: str, argument: str) -> Chosen:
    game, (rules, pace) = GAMES[GAME_COMMANDS[command].game], split_pace(argument)
    preset, length = preset_and_length(game, rules)
    return Chosen(game.name, preset or _usual_preset(table, command), length, pace)


def names_rules(argument: str) -> bool:
    rules, _pace = split_pace(argument)
    return not rules or any(preset_and_length(game, rules)[0] in game.presets for game in GAMES.values())


def rules_named(table: Table, argument: str) -> Chosen:
    """The same for a preset's name, or for a game's command and whatever may follow it."""
    rules, pace = split_pace(argument)
    name, _space, rest = (rules or next(iter(GAME_COMMANDS))).casefold().removeprefix("/").partition(" ")
    for command, opens in GAME_COMMANDS.items():
        if preset_and_length(GAMES[opens.game], rules)[0] in GAMES[opens.game].presets:
            return chosen_rules(table, command, argument)
    if name not in GAME_COMMANDS:
        text = _("I do not know that game. Choose from: {games}.")
        raise Declined(text.format(games=", ".join(GAME_COMMANDS)))
    return chosen_rules(table, name, rest)._replace(pace=pace)


def _usual_preset(table: Table, command: str) -> str:
    """A command opens its own preset.

    One that has no command of its own is reopened by its game's first, and kept in a lobby by any of them.
    """
    opens = GAME_COMMANDS[command]
    siblings = [other for other in GAME_COMMANDS.values() if other.game == opens.game]
    last = table.choices.setup_of(GAMES[opens.game]).preset
    keeps = opens == siblings[0] or (table.phase is Phase.LOBBY and table.game.name == opens.game)
    return last if keeps and all(other.preset != last for other in siblings) else opens.preset
