"""The rules of the games, and computer players. No I/O, no clock and no words for players.

Public: `GAMES`, `IllegalMove`.
"""

from collections.abc import Mapping

from engine.game import AnyGame, IllegalMove
from engine.lazy import Lazy

__all__ = ["GAMES", "IllegalMove"]

# A table plays one game, so a cold start imports only that one.


def _thirteen() -> AnyGame:
    from engine.thirteen import Thirteen

    return Thirteen()


def _ramee() -> AnyGame:
    from engine.ramee import Ramee

    return Ramee()


def _house() -> AnyGame:
    from engine.house import House

    return House()


GAMES: Mapping[str, AnyGame] = Lazy({"thirteen": _thirteen, "ramee": _ramee, "house": _house})
