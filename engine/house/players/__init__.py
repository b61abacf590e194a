"""House Thirteen's computer players, a file for each level, and the move that is made when time is up.

Nothing that the table sees any of them do may depend on holding the Devil, until the rules show it.
"""

from random import Random

from engine.house.move import Move
from engine.house.players.stand_in import choose
from engine.house.view import View

LEVELS = ("easy", "normal", "hard")


def safe_move(view: View) -> Move:
    return choose(view, Random(0))
