"""The rules of the games, and computer players. No I/O, no clock and no words for players.

Public: `GAMES`, `IllegalMove`.
"""

from collections.abc import Mapping
from typing import Any

from engine.game import AnyGame, Game, IllegalMove
from engine.lazy import Lazy

__all__ = ["GAMES", "IllegalMove"]


def _thirteen() -> Game[Any, Any, Any, Any]:
    from engine.thirteen.game import GAME

    return GAME


def _ramee() -> Game[Any, Any, Any, Any]:
    from engine.ramee.game import GAME

    return GAME


def _house() -> Game[Any, Any, Any, Any]:
    from engine.house.game import GAME

    return GAME


# A table plays one game, so a cold start imports only that one.
GAMES: Mapping[str, AnyGame] = Lazy({"thirteen": _thirteen, "ramee": _ramee, "house": _house})
