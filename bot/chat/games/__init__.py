"""Each game's screens, and the commands that open it. A game is imported when it is first needed."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from bot.chat.games.contract import AnyScreens
from engine.lazy import Lazy


def _thirteen() -> AnyScreens:
    from bot.chat.games.thirteen.screens import ThirteenScreens

    return cast(AnyScreens, ThirteenScreens())


def _ramee() -> AnyScreens:
    from bot.chat.games.ramee.screens import RameeScreens

    return cast(AnyScreens, RameeScreens())


def _house() -> AnyScreens:
    from bot.chat.games.house.screens import HouseScreens

    return cast(AnyScreens, HouseScreens())


SCREENS: Mapping[str, AnyScreens] = Lazy({"thirteen": _thirteen, "ramee": _ramee, "house": _house})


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
