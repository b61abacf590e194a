"""Says how much better one move of House Thirteen is than another, by what the mover could know."""

from random import Random

from engine.house.move import Move
from engine.house.players.outlook import outlook
from engine.house.view import View

_CLEARLY = 0.2
"""The least gain, in places at the end of the game, that is worth telling a player of."""


def margin(view: View, made: Move, better: Move, random: Random) -> float:
    """1 or more if `better` is clearly the better move, and 0 or less if it is no better than `made`."""
    return (outlook(view, better) - outlook(view, made)) / _CLEARLY
