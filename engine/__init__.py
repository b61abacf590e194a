"""The rules of the games, and computer players. No I/O, no clock and no words for players.

Public: `GAMES`, `IllegalMove`.
"""

from collections.abc import Mapping

from engine.game import AnyGame, IllegalMove
from engine.house import House
from engine.ramee import Ramee
from engine.thirteen import Thirteen

__all__ = ["GAMES", "IllegalMove"]

GAMES: Mapping[str, AnyGame] = {Thirteen.name: Thirteen(), Ramee.name: Ramee(), House.name: House()}
