"""Quick ways to choose a play in northern Thirteen, where suit is followed and nobody goes out on 2s.

There is one pack, so a play's answers are its own mask moved up by whole ranks, and the 2s.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from engine.thirteen.players.masks import BELOW_TWO, EVERY_CARD, Mask, Play, each_card, lowest_height
from engine.thirteen.players.plans import PLANS_KEPT
from engine.thirteen.players.weights import NORTHERN, NorthernWeights
from engine.thirteen.rules import HAND_SIZE
from engine.thirteen.shapes import TWO

Plan: TypeAlias = tuple[float, tuple[Play, ...]]
"""The least burden of a hand, and the plays that give it. The first holds the lowest card."""

TWOS: Mask = EVERY_CARD ^ BELOW_TWO
_EVERY_RANK = sum(1 << 8 * rank for rank in range(TWO))
_BLACK, _RED, _QUAD = 0x05, 0x50, 0x55
"""As the byte of one rank."""


def _play(ranks: int, cards: Mask) -> Play:
    return Play(ranks, cards.bit_count() // ranks, (cards.bit_length() - 1) // 2, cards)


def _size(play: Play) -> int:
    return play.ranks * play.each


def _leaves_a_last_play(hand: Mask, play: Play) -> bool:
    return play.cards == hand or bool((hand ^ play.cards) & BELOW_TWO)


@lru_cache(maxsize=256)
def _of_one_rank(held: Mask) -> list[Play]:
    """The singles, pairs, triples and quad in these cards of one rank, the fewest and lowest first."""
    pairs = {colour << 8 * lowest_height(held) for colour in (_BLACK, _RED)}
    sets = (sum(cards) for each in (1, 2, 3, 4) for cards in combinations(each_card(held), each))
    return [_play(1, cards) for cards in sets if cards.bit_count() != 2 or cards in pairs or cards & TWOS]


def _openings(hand: Mask) -> list[Play]:
    """The plays that hold the hand's lowest card."""
    if not hand:
        return []
    run = card = hand & -hand
    plays = [play for play in _of_one_rank(hand & 0xFF << 8 * lowest_height(hand)) if play.cards & card]
    while (card := card << 8) & hand & BELOW_TWO:
        run |= card
        if (ranks := run.bit_count()) >= 3:
            plays.append(_play(ranks, run))
    return plays


def answers(hand: Mask, table: Play) -> Iterator[Play]:
    """The plays that beat the table, cheapest first, whatever they would leave."""
    ranks, each, top, cards = table
    while (cards := cards << 8) < BELOW_TWO:
        if hand & cards == cards:
            yield Play(ranks, each, (cards.bit_length() - 1) // 2, cards)
    if ranks == 1 and hand & TWOS:
        yield from (play for play in _of_one_rank(hand & TWOS) if play.each == each and play.top > top)
    if each == 1 and table.cards & TWOS:
        quads = hand & hand >> 2 & hand >> 4 & hand >> 6 & _EVERY_RANK
        yield from (_play(1, _QUAD * rank) for rank in each_card(quads))


class Eager:
    """Tactics that never hold a card back. `open` and `answer` are for reading part of a rival's hand."""

    def open(self, hand: Mask) -> Play:
        return max(_openings(hand), key=_size)

    def followers(self, single: Play) -> Mask:
        """The cards whose suit lets them answer this one."""
        return (single.cards >> 8 * lowest_height(single.cards)) * _EVERY_RANK | TWOS

    def answer(self, hand: Mask, table: Play) -> Play | None:
        return next(answers(hand, table), None)

    def lead(self, hand: Mask, unseen: Mask, shortest: int) -> Play:
        plays = [play for play in _openings(hand) if _leaves_a_last_play(hand, play)]
        return max(plays or _openings(hand & TWOS), key=_size)

    def follow(
        self, hand: Mask, table: Play, unseen: Mask, shortest: int, is_last_out: bool = True
    ) -> Play | None:
        return next((play for play in answers(hand, table) if _leaves_a_last_play(hand, play)), None)


def _burden(play: Play, weights: NorthernWeights) -> float:
    rise = (play.top // 4 / (TWO - 1)) ** 2
    if play.cards & TWOS:
        return weights.two * play.each
    if play.each == 2:
        return weights.pair - weights.pair_fall * rise
    return 1 - weights.single_fall * rise if _size(play) == 1 else weights.long_play


@lru_cache(maxsize=2)
def _planner(weights: NorthernWeights) -> Callable[[Mask], Plan]:
    @lru_cache(maxsize=PLANS_KEPT)
    def plan(hand: Mask) -> Plan:
        splits = ((play, *plan(hand ^ play.cards)) for play in _openings(hand))
        plans = ((_burden(play, weights) + burden, (play, *rest)) for play, burden, rest in splits)
        return min(plans, default=(0.0, ()))

    return plan


class Careful:
    """Tactics that keep suited runs and coloured pairs together, count the cards, and shed 2s in time."""

    def __init__(self, weights: NorthernWeights = NORTHERN) -> None:
        self.weights, self.plan = weights, _planner(weights)

    def harm(self, hand: Mask, play: Play) -> float:
        """How much this play adds to the hand's burden by breaking up others."""
        return self.plan(hand ^ play.cards)[0] + self.plan(play.cards)[0] - self.plan(hand)[0]

    def open(self, hand: Mask) -> Play:
        """A lead that holds the lowest card."""
        play = self.plan(hand)[1][0]
        return play if _leaves_a_last_play(hand, play) else _openings(hand)[0]

    def lead(self, hand: Mask, unseen: Mask, shortest: int) -> Play:
        _, plays = self.plan(hand & BELOW_TWO)
        if len(plays) == 1:
            return _of_one_rank(hand & TWOS)[-1] if hand & TWOS else plays[0]
        threats = {play: _threats(unseen, play) for play in plays}
        weights = self.weights
        if shortest == 1:
            return min(plays, key=lambda play: (_size(play) == 1, threats[play]))

        def appeal(play: Play) -> float:
            wins_back = any(not threats.get(answer, 1) for answer in answers(hand & BELOW_TWO, play))
            merit = weights.length * min(3, _size(play)) + weights.wins_back * wins_back
            return merit - weights.threat * threats[play] - play.top / 4

        return max(plays, key=appeal)

    def follow(
        self, hand: Mask, table: Play, unseen: Mask, shortest: int, is_last_out: bool = True
    ) -> Play | None:
        weights, best = self.weights, None
        # A pass with a full hand risks being frozen.
        best_gain = weights.patience - weights.alarm / shortest - (hand.bit_count() == HAND_SIZE)
        for play in answers(hand, table):
            if not _leaves_a_last_play(hand, play):
                continue
            if play.cards == hand or play.each == 4:
                return play
            burden_left, plays_left = self.plan(hand ^ play.cards)
            gain = self.plan(hand)[0] - burden_left
            gain += weights.control / (1 + _threats(unseen, play))
            if play.cards & TWOS:
                gain += weights.rot / min(shortest, len(plays_left))
            if gain > best_gain:
                best, best_gain = play, gain
        return best


def _threats(unseen: Mask, play: Play) -> int:
    """How many plays of its own suits could beat this one."""
    return sum(1 for _ in answers(unseen & BELOW_TWO, play))
