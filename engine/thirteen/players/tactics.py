"""Two quick ways to choose a play in Thirteen: `normal`'s, and that of a player who never holds back."""

from functools import lru_cache
from typing import Protocol

from engine.thirteen.players.masks import (
    Mask,
    Play,
    heights_holding,
    highest_height,
    is_bomb,
    is_top,
    lowest_bomb,
    lowest_height,
    take,
    tally_of,
    tops,
)
from engine.thirteen.players.plans import Combo, Planner
from engine.thirteen.players.weights import HASTE, TUNED, TUNED_SEATS, Weights
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import TWO

ENDGAME = 4
"""From so many plays left, it is worth looking for a sure way out."""


class Tactics(Protocol):
    """A quick way to choose a play.

    `shortest` is the number of cards in the shortest rival hand, and `is_last_out` is whether the next
    player to go out ends the deal.
    """

    def lead(self, hand: Mask, unseen: Mask, shortest: int) -> Play: ...

    def follow(
        self, hand: Mask, table: Play, unseen: Mask, shortest: int, is_last_out: bool = True
    ) -> Play | None: ...


class Careful:
    """Tactics that keep to the best split of the hand, and count the cards."""

    def __init__(self, rules: Rules, seats: int, weights: Weights = TUNED) -> None:
        self.rules, self.weights = rules, weights
        self.patience = weights.patience - HASTE * max(0, TUNED_SEATS - seats)
        planner = _planner(weights, rules.longest_pair_run)
        self.plan, self.combos = planner.plan, planner.combos

    def open(self, hand: Mask) -> Play:
        """A lead that holds the lowest card."""
        _, combos = self.plan(tally_of(hand))
        return _take(hand, combos[0])

    def lead(self, hand: Mask, unseen: Mask, shortest: int) -> Play:
        tally = tally_of(hand)
        if tally in self.combos:
            return _take(hand, self.combos[tally])
        _, combos = self.plan(tally)
        if sure := way_out(hand, combos, unseen):
            return sure[0]
        if shortest == 1:
            return _take(hand, max(combos, key=_hardest_for_one_card))
        return _take(hand, min(combos, key=self._lead_order))

    def follow(
        self, hand: Mask, table: Play, unseen: Mask, shortest: int, is_last_out: bool = True
    ) -> Play | None:
        ranks, each, above, _ = table
        found = tops(hand, ranks, each, above)
        if not found:
            return lowest_bomb(hand, table, self.rules)
        weights, tally = self.weights, tally_of(hand)
        burden, _ = self.plan(tally)
        from_the_threes = tally_of(table.cards) >> 8 * lowest_height(table.cards)
        highest_unseen = highest_height(tops(unseen, ranks, each))
        best, best_gain = None, self.patience - weights.alarm / shortest
        while found:
            high = lowest_height(found)
            found &= found - 1
            rest = tally - (from_the_threes << 8 * (high - ranks + 1))
            if not rest:
                return take(hand, ranks, each, high, above)
            rest_burden, rest_combos = self.plan(rest)
            gain = burden - rest_burden
            if high >= highest_unseen:
                gain += weights.control
                play = take(hand, ranks, each, high, above)
                if is_top(play, unseen) and way_out(hand ^ play.cards, rest_combos, unseen) is not None:
                    return play
            if shortest == ranks * each:
                gain += weights.block * high
            if gain > best_gain:
                best, best_gain = high, gain
        return None if best is None else take(hand, ranks, each, best, above)

    def _lead_order(self, combo: Combo) -> tuple[bool, float]:
        is_kept_back = combo.high == TWO or is_bomb(combo.ranks, combo.each)
        return is_kept_back, combo.high - self.weights.length * combo.ranks * combo.each


class Eager:
    """Tactics that never hold a card back, as `easy` and many beginners play."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def open(self, hand: Mask) -> Play:
        low, tally = lowest_height(hand), tally_of(hand)
        ranks, each = 1, min((tally >> 8 * low) & 0xFF, 4)
        for width, most in ((2, self.rules.longest_pair_run or TWO), (1, TWO)):
            gaps = ~(heights_holding(tally, width) * 0xFF)
            run = min(lowest_height(gaps >> 8 * low), TWO - low, most)
            if run >= 3 and run * width > ranks * each:
                ranks, each = run, width
        return take(hand, ranks, each, low + ranks - 1)

    def lead(self, hand: Mask, unseen: Mask, shortest: int) -> Play:
        return self.open(hand)

    def answer(self, hand: Mask, table: Play) -> Play | None:
        ranks, each, above, _ = table
        if found := tops(hand, ranks, each, above):
            return take(hand, ranks, each, lowest_height(found), above)
        return lowest_bomb(hand, table, self.rules)

    def follow(
        self, hand: Mask, table: Play, unseen: Mask, shortest: int, is_last_out: bool = True
    ) -> Play | None:
        return self.answer(hand, table)


@lru_cache(maxsize=2)
def _planner(weights: Weights, longest_pair_run: int | None) -> Planner:
    return Planner(weights, longest_pair_run)


def _take(hand: Mask, combo: Combo) -> Play:
    return take(hand, combo.ranks, combo.each, combo.high)


def _hardest_for_one_card(combo: Combo) -> tuple[int, int]:
    """Anything but a single, the lowest first; then singles from the top."""
    return (1, -combo.high) if combo.ranks * combo.each > 1 else (0, combo.high)


def way_out(hand: Mask, combos: tuple[Combo, ...], unseen: Mask) -> list[Play] | None:
    """The plays that keep the lead, if they leave no more than one to go out with."""
    if len(combos) > ENDGAME:
        return None
    sure = []
    for combo in combos:
        play = _take(hand, combo)
        hand ^= play.cards
        if is_top(play, unseen):
            sure.append(play)
    return sure if len(sure) >= len(combos) - 1 else None
