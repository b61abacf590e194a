"""Each game's layout of a hand, and the commands that open it. A game is imported when first needed."""

from importlib import import_module
from typing import NamedTuple

from bot.chat.games.layout import Choosing, HandLayout
from bot.words.games.contract import Names
from engine.game import SeatView


def hand_layout(game: str, view: SeatView, names: Names, choosing: Choosing) -> HandLayout:
    """Under 1,024 characters. A waiting player's must change only with what concerns them."""
    layout: HandLayout = import_module(f"{__name__}.{game}").hand_layout(view, names, choosing)
    return layout


class Opens(NamedTuple):
    """The game and preset for which a command opens a lobby."""

    game: str
    preset: str


GAME_COMMANDS = {
    "thirteen": Opens("thirteen", "classic"),
    "tienlen": Opens("thirteen", "tienlen"),
    "ramee": Opens("ramee", "ramee"),
    "rummy": Opens("ramee", "points"),
    "house": Opens("house", "house"),
}
