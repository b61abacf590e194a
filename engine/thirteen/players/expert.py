"""Thirteen's `expert` player thinks as `hard` does, for longer."""

from random import Random

from engine.thirteen.move import Move
from engine.thirteen.players import hard
from engine.thirteen.view import View


def choose(view: View, random: Random) -> Move:
    return hard.search(view, random, effort=3)
