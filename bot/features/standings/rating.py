"""Rates the players of a match by their places, with Weng and Lin's Plackett-Luce model (2011)."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import TypeAlias

from bot.app.standings import MU, SIGMA

Skill: TypeAlias = tuple[float, float]
"""The mean of what is believed of a player's strength, `mu`, and the doubt about it, `sigma`."""

BETA = SIGMA / 2
"""How much one match is left to luck."""
TAU = MU / 300
"""How far a strength may drift between matches."""


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Those who share a place get the mean of the places shared. It takes linear time."""
    variances = [sigma**2 + TAU**2 for _mu, sigma in skills]
    spread = math.sqrt(sum(variances) + len(skills) * BETA**2)
    strengths = [math.exp(mu / spread) for mu, _sigma in skills]
    rated, still_in = list(skills), math.fsum(strengths)
    # Each place is a contest among those not yet placed. These sum 1 / their strength, and its square.
    first = second = 0.0
    for _place, group in groupby(sorted(range(len(places)), key=places.__getitem__), places.__getitem__):
        level = list(group)
        usual, mean_first, mean_second = sum(strengths[each] for each in level) / len(level), 0.0, 0.0
        for _shared in level:
            first, second, still_in = first + 1 / still_in, second + 1 / still_in**2, still_in - usual
            mean_first, mean_second = mean_first + first / len(level), mean_second + second / len(level)
        for each in level:
            expected, variance = strengths[each] * mean_first, variances[each]
            learnt = (expected - strengths[each] ** 2 * mean_second) * (math.sqrt(variance) / spread) ** 3
            rated[each] = (
                skills[each][0] + (1 - expected) * variance / spread,
                math.sqrt(variance * max(1 - learnt, 0.0001)),
            )
    return rated
