"""Ramee's `expert` player, which takes the commonest of several of `hard`'s choices."""

from collections import Counter
from random import Random

from engine.ramee.move import Move
from engine.ramee.players import hard
from engine.ramee.view import View

OPINIONS = 3
MOST_CARDS = 14
"""A larger hand takes too long to weigh more than once."""


def choose(view: View, random: Random) -> Move:
    opinions = OPINIONS if len(view.hand) <= MOST_CARDS else 1
    return Counter(hard.choose(view, random) for _ in range(opinions)).most_common(1)[0][0]
