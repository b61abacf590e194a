"""How each game is shown, and the commands that open it. A game is imported when it is first needed."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, cast

from bot.games.keyboard import Choosing, HandLayout
from bot.games.page import AnyPage, GamePage
from bot.games.words import AnyWords, GameWords, Names
from engine.game import SeatView, View
from engine.lazy import Lazy


class Display(NamedTuple):
    """All that shows one game."""

    words: AnyWords
    hand_layout: Callable[[SeatView, Names, Choosing], HandLayout]
    """Under 1,024 characters. A waiting player's must change only with what concerns them."""
    page: AnyPage


def _display(
    words: GameWords[Any, Any, View],
    hand_layout: Callable[[View, Names, Choosing], HandLayout],
    page: GamePage[Any, View],
) -> Display:
    """The three parts must agree on the game's view. Callers know it only as some `SeatView`."""
    return cast(Callable[..., Display], Display)(words, hand_layout, page)


def _thirteen() -> Display:
    from bot.games.thirteen import keyboard, page, words

    return _display(words.ThirteenWords(), keyboard.hand_layout, page.ThirteenPage())


def _ramee() -> Display:
    from bot.games.ramee import keyboard, page, words

    return _display(words.RameeWords(), keyboard.hand_layout, page.RameePage())


def _house() -> Display:
    from bot.games.house import keyboard, page, words

    return _display(words.HouseWords(), keyboard.hand_layout, page.HousePage())


DISPLAYS: Mapping[str, Display] = Lazy({"thirteen": _thirteen, "ramee": _ramee, "house": _house})


def _words(game: str) -> AnyWords:
    return DISPLAYS[game].words


WORDS: Mapping[str, AnyWords] = Lazy({game: partial(_words, game) for game in DISPLAYS})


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
