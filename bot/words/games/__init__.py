"""Each game's words. A game is imported when it is first needed."""

from collections.abc import Mapping
from typing import cast

from bot.words.games.contract import AnyWords
from engine.lazy import Lazy


def _thirteen() -> AnyWords:
    from bot.words.games.thirteen.words import ThirteenWords

    return cast(AnyWords, ThirteenWords())


def _ramee() -> AnyWords:
    from bot.words.games.ramee.words import RameeWords

    return cast(AnyWords, RameeWords())


def _house() -> AnyWords:
    from bot.words.games.house.words import HouseWords

    return cast(AnyWords, HouseWords())


WORDS: Mapping[str, AnyWords] = Lazy({"thirteen": _thirteen, "ramee": _ramee, "house": _house})
