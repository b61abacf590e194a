"""Each game's screens, and the commands that open it. A game is imported when it is first needed."""

from collections.abc import Mapping
from functools import partial

from bot.games.contract import AnyScreens
from engine.lazy import Lazy


def _thirteen() -> AnyScreens:
    from bot.games.thirteen.screens import ThirteenScreens

    return ThirteenScreens()


def _ramee() -> AnyScreens:
    from bot.games.ramee.screens import RameeScreens

    return RameeScreens()


def _house() -> AnyScreens:
    from bot.games.house.screens import HouseScreens

    return HouseScreens()


SCREENS: Mapping[str, AnyScreens] = Lazy({"thirteen": _thirteen, "ramee": _ramee, "house": _house})

_COMMANDS = {"thirteen": ("thirteen", "tienlen"), "ramee": ("ramee", "rummy"), "house": ("house",)}
"""The keys of each game's `commands`, to know a command without importing every game."""

GAME_COMMANDS: Mapping[str, AnyScreens] = Lazy(
    {command: partial(SCREENS.__getitem__, game) for game, names in _COMMANDS.items() for command in names}
)
