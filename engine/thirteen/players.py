"""Moves that no person chose: the computer's, and the one made when time is up."""

from random import Random

from engine.thirteen.move import PASS, Move
from engine.thirteen.ranking import price, ranked
from engine.thirteen.view import View


def safe_move(view: View) -> Move:
    return PASS if view.to_beat else Move(view.hand[:1])


def easy(view: View, random: Random) -> Move:
    """Lead the longest play that holds the lowest card, follow cheaply, and bomb as a last resort."""
    plays = [move for move in view.moves if move.cards]
    if view.to_beat:
        return min(plays, key=lambda move: (len(move.cards) != len(view.to_beat), price(move)), default=PASS)
    with_lowest = [move for move in plays if view.hand[0] in move.cards]
    return min(with_lowest, key=lambda move: (-len(move.cards), price(move)))


def normal(view: View, random: Random) -> Move:
    """Make the play that leaves the hand in the fewest plays."""
    return next(iter(ranked(view)), PASS)


def hard(view: View, random: Random) -> Move:
    return normal(view, random)
