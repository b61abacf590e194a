"""Thirteen's `easy` player, which never holds a card back."""

from random import Random

from engine.thirteen.assist import price
from engine.thirteen.move import PASS, Move
from engine.thirteen.view import View


def choose(view: View, random: Random) -> Move:
    """Lead the longest play that holds the lowest card, follow cheaply, and bomb as a last resort."""
    plays = [move for move in view.moves if move.cards]
    if view.to_beat:
        return min(plays, key=lambda move: (len(move.cards) != len(view.to_beat), price(move)), default=PASS)
    with_lowest = [move for move in plays if view.hand[0] in move.cards]
    return min(with_lowest, key=lambda move: (-len(move.cards), price(move)))
