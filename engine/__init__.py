"""The rules of the games, and computer players. No I/O, no clock and no words for players.

Public: `GAMES`, `IllegalMove`.
"""

from collections.abc import Mapping
from functools import partial

from engine.folder import game_in
from engine.game import AnyGame, IllegalMove
from engine.lazy import Lazy

__all__ = ["GAMES", "IllegalMove"]

# A table plays one game, so a cold start imports only that one.
GAMES: Mapping[str, AnyGame] = Lazy({name: partial(game_in, name) for name in ("thirteen", "ramee", "house")})
