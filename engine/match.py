"""What a game says about a match of several deals: who is dealt in, who may come back, and what they start
on.
"""

from collections.abc import Sequence
from typing import TypeVar

Rules = TypeVar("Rules")


class MatchRules:
    """An open match: everybody starts on 0 and plays every deal. A game states only what differs.

    `totals` are by seat, and higher is always better. `deals` is how many have been played.
    """

    start = 0
    takes_newcomers = True
    """Whether somebody may sit down after the first deal."""
    counts_against = False
    """Whether players speak of a total of -65 as 65 points against them."""

    def seats_in(self, totals: Sequence[int], deals: int) -> Sequence[int]:
        """The seats that play the next deal."""
        return range(len(totals))

    def rules_for_deal(self, rules: Rules, deals: int) -> Rules:
        """The rules of the next deal, given those of the last."""
        return rules

    def rejoin_total(self, totals: Sequence[int]) -> int | None:
        """What somebody who has just gone out may come back on, given the totals of those who survived."""
        return None
