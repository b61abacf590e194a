"""The two kinds of rummy match that are more than a sum of deals: the pool, and deals played for chips."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine.match import MatchRules
from engine.ramee.rules import Rules


def highest_to_rejoin(rules: Rules) -> int | None:
    """The highest total still in at which a pool may be rejoined. One more must be short of the limit."""
    if rules.limit is None or rules.rejoin_up_to is None:
        return None
    return min(rules.rejoin_up_to, rules.limit - 2)


class Pool(MatchRules):
    """A knock-out: whoever reaches the limit is out, and the last player in wins."""

    takes_newcomers = False
    counts_against = True

    def __init__(self, limit: int, rejoin_up_to: int | None) -> None:
        self._limit, self._rejoin_up_to = limit, rejoin_up_to

    def seats_in(self, totals: Sequence[int], deals: int) -> list[int]:
        return [seat for seat, total in enumerate(totals) if -total < self._limit]

    def rejoin_total(self, totals: Sequence[int]) -> int | None:
        highest = -min(totals)
        is_open = self._rejoin_up_to is not None and highest <= self._rejoin_up_to
        return -(highest + 1) if is_open and len(totals) > 1 else None


class ForChips(MatchRules):
    """A fixed number of deals. Those who are then level on the most chips play on, for no chips."""

    takes_newcomers = False

    def __init__(self, chips: int, deals: int) -> None:
        self.start, self._deals = chips * deals, deals

    def seats_in(self, totals: Sequence[int], deals: int) -> list[int]:
        return [seat for seat, total in enumerate(totals) if deals < self._deals or total == max(totals)]

    def rules_for_deal(self, rules: Any, deals: int) -> Any:
        return replace(rules, tie_break=deals >= self._deals)
