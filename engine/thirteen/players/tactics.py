"""Quick ways to choose a play in Thirteen.

`Careful` is `normal`'s, `Eager` never holds a card back, and `Wary` minds the prices of the southern scoring.
"""

from functools import lru_cache
from typing import Protocol

from engine.thirteen.players import northern
from engine.thirteen.players.masks import (
    EVERY_CARD,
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
from engine.thirteen.players.weights import HASTE, TUNED, TUNED_SEATS, WARINESS, Wariness, Weights
from engine.thirteen.rules import HAND_SIZE, Rules
from engine.thirteen.shapes import TWO

ENDGAME = 4
"""From so many plays left, it is worth looking for a sure way out."""


class Tactics(Protocol):
    """A quick way to choose a play.

    `shortest` is the number of cards in the shortest rival hand, and `is_last_out` is whether the next
    player to go out ends the deal.
    """

    def open(self, hand: Mask) -> Play: ...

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

    def followers(self, single: Play) -> Mask:
        """The cards whose suit lets them answer this one."""
        return EVERY_CARD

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


def eager_for(rules: Rules) -> Eager | northern.Eager:
    """`easy`'s tactics under these rules."""
    return northern.Eager() if rules.northern else Eager(rules)


def tactics_for(rules: Rules, seats: int) -> Tactics:
    """`normal`'s tactics under these rules."""
    if rules.northern:
        return northern.Careful()
    return Wary(rules, seats, WARINESS[rules.scoring]) if rules.has_prices else Careful(rules, seats)


class Wary(Careful):
    """Careful tactics that also chop when they can, never pass with a full hand, and shed 2s in time.

    They lead as `Careful` does, since leading 2s early gave up more control than it saved in leftovers.
    """

    def __init__(self, rules: Rules, seats: int, wariness: Wariness) -> None:
        super().__init__(rules, seats)
        self.wariness = wariness

    def follow(
        self, hand: Mask, table: Play, unseen: Mask, shortest: int, is_last_out: bool = True
    ) -> Play | None:
        if chop := lowest_bomb(hand, table, self.rules):
            return chop
        ranks, each, above, _ = table
        found = tops(hand, ranks, each, above)
        if not found:
            return None
        play, wariness = super().follow(hand, table, unseen, shortest), self.wariness
        if is_bomb(ranks, each) or hand.bit_count() == HAND_SIZE:
            return play or take(hand, ranks, each, lowest_height(found), above)
        if is_last_out and shortest <= wariness.rot and highest_height(found) == TWO:
            if not (play and self._goes_out_after(hand, play, unseen)):
                return _highest_card(hand) if each == 1 else take(hand, ranks, each, TWO, above)
        elif play and play.top >= 4 * TWO and play.cards != hand and _bombs_about(unseen) >= wariness.fear:
            return None
        return play

    def _goes_out_after(self, hand: Mask, play: Play, unseen: Mask) -> bool:
        rest = hand ^ play.cards
        _, combos = self.plan(tally_of(rest))
        return not rest or (is_top(play, unseen) and way_out(rest, combos, unseen) is not None)


def _highest_card(hand: Mask) -> Play:
    bit = hand.bit_length() - 1
    return Play(1, 1, bit // 2, 1 << bit)


def _bombs_about(unseen: Mask) -> int:
    """How many quads and runs of three pairs the unseen cards could make."""
    return tops(unseen, 1, 4).bit_count() + tops(unseen, 3, 2).bit_count()
