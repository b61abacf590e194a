"""Moves that no person chose: the computer's, and the one made when time is up.

`normal` and `hard` import their thinking at their first move, so that start-up does not pay for it.
"""

from random import Random

from engine.thirteen.move import PASS, Move
from engine.thirteen.ranking import price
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
    """Keep to the best split of the hand, and save the high cards until they count."""
    from engine.thirteen.thinking.outlook import careful_move

    return careful_move(view)


def hard(view: View, random: Random) -> Move:
    """Play the likeliest moves out against many guesses at the hidden hands."""
    from engine.thirteen.thinking.search import searched_move

    return searched_move(view, random)
