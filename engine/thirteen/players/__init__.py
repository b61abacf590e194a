"""Thirteen's computer players, a file for each level, and the move that is made when time is up."""

from engine.thirteen.move import PASS, Move
from engine.thirteen.view import View

LEVELS = ("easy", "normal", "hard", "expert")


def safe_move(view: View) -> Move:
    return PASS if view.to_beat else Move(view.hand[:1])
