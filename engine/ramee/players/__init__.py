"""Ramee's computer players, a file for each level, and the move that is made when time is up."""

from engine.ramee.choices import declaration
from engine.ramee.move import DRAW_STOCK, Move
from engine.ramee.view import View

LEVELS = ("easy", "normal", "hard", "expert")


def safe_move(view: View) -> Move:
    if not view.has_drawn:
        return DRAW_STOCK
    return declaration(view) or Move("discard", view.drawn)
