"""Thirteen's `easy` player, which never holds a card back."""

from random import Random

from engine.thirteen.state import PASS, Move, View, price


def choose(view: View, random: Random) -> Move:
    return move(view)


def move(view: View) -> Move:
    """Lead the longest play that holds the lowest card, follow cheaply, and bomb as a last resort."""
    plays = [play for play in view.moves if play.cards]
    if view.to_beat:
        return min(plays, key=lambda play: (len(play.cards) != len(view.to_beat), price(play)), default=PASS)
    (lowest,) = plays[0].cards
    with_lowest = [play for play in plays if lowest in play.cards]
    return min(with_lowest, key=lambda play: (-len(play.cards), price(play)))
