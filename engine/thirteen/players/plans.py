"""Finds the split of a hand of Thirteen into plays that is easiest to get rid of."""

from functools import lru_cache
from typing import NamedTuple

from engine.thirteen.players.masks import Tally, heights_holding, lowest_height
from engine.thirteen.players.weights import Weights
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import TWO, kind_of, reach

PLANS_KEPT = 30_000
"""About 9 MB."""


class Combo(NamedTuple):
    """A combination of ranks that makes a play, whatever its suits."""

    ranks: int
    each: int
    high: int
    tally: Tally
    burden: float
    """How hard it is to be rid of. Below zero if it wins the lead for other plays."""


class Planner:
    """Splits hands into the combinations with the least burden, and remembers its answers."""

    def __init__(self, weights: Weights, longest_pair_run: int | None) -> None:
        rules = Rules(longest_pair_run=longest_pair_run)
        self.combos: dict[Tally, Combo] = {}
        self._starting_at: list[list[list[Combo]]] = [[[], [], [], []] for _ in range(TWO + 1)]
        for low in range(TWO + 1):
            for each in (1, 2, 3, 4):
                tally = 0
                for ranks, high in enumerate(reach(low), start=1):
                    tally += each << 8 * high
                    if kind := kind_of(ranks, each, rules):
                        combo = Combo(ranks, each, high, tally, _burden(kind, ranks * each, high, weights))
                        self.combos[tally] = combo
                        self._starting_at[low][each - 1].append(combo)
        self.plan = lru_cache(maxsize=PLANS_KEPT)(self._plan)

    def _plan(self, tally: Tally) -> tuple[float, tuple[Combo, ...]]:
        """The least burden in all, and the combos that give it. The first holds the lowest card."""
        if not tally:
            return 0, ()
        low = lowest_height(tally)
        gap = low + 1
        while gap < TWO and tally >> 8 * gap & 0xFF:
            gap += 1
        # No play crosses a gap, and the stretches between gaps recur far more often than whole hands.
        if upper := tally >> 8 * gap << 8 * gap:
            (lower_burden, lower_combos), (upper_burden, upper_combos) = (
                self.plan(tally - upper),
                self.plan(upper),
            )
            return lower_burden + upper_burden, lower_combos + upper_combos
        best: tuple[float, tuple[Combo, ...]] = (float("inf"), ())
        for each, combos in enumerate(self._starting_at[low], start=1):
            enough = heights_holding(tally, each) * 0xFF
            for combo in combos:
                if combo.tally & ~enough:
                    break
                burden, rest = self.plan(tally - combo.tally)
                if burden + combo.burden < best[0]:
                    best = burden + combo.burden, (combo, *rest)
        return best


def _burden(kind: str, size: int, high: int, weights: Weights) -> float:
    if kind in ("quad", "pair run") and high < TWO:
        return weights.bomb
    if high == TWO:
        # A hair above the same 2s played singly, so that they are kept apart.
        return weights.two * size + 0.01 * (size - 1)
    lowest, fall = {
        "single": (1.0, weights.single_fall),
        "pair": (weights.pair, weights.pair_fall),
        "triple": (weights.triple, weights.triple_fall),
        "straight": (weights.straight - weights.straight_card * (size - 3), weights.straight_fall),
    }[kind]
    return lowest - fall * (high / (TWO - 1)) ** 2
