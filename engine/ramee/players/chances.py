"""Estimates how likely a hand of Ramee is to be finished in time, with and without each of its cards.

The search goes through the hand from its lowest card, which either joins one of its partial melds or is
spared. A *stage* is how far that has got, and it carries the scenarios in which the partial melds so far
are all finished. Only the most promising stages are followed at each card. A pass back from the complete
hands then tells in which scenarios each card could have been spared.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import TypeAlias

from engine.cards import JOKER, Card
from engine.ramee.melding import NO_RUNS, Need
from engine.ramee.melds import SHORTEST, Wild, is_joker
from engine.ramee.players.partial_melds import PartialMeld, partial_melds
from engine.ramee.players.scenarios import Forecast, Scenarios
from engine.ramee.position import Cards
from engine.ramee.rules import Rules

STAGES_FOLLOWED = 30
MOST_WORK = 120_000
"""Options looked at in one search. A hand of 13 takes a few thousand."""
GAP_FILLED = 0.4
"""The rough chance of it, by which stages are compared."""

Tally: TypeAlias = int
"""Some of the hand, as a hexadecimal digit for each distinct card that counts its copies."""
Stage: TypeAlias = tuple[Tally, int, int, Need]
"""The cards not yet placed, the room left in the finished hand, the jokers used, and the runs needed."""
Option: TypeAlias = tuple[Tally, int, int, Need, Scenarios]
"""A partial meld's cards, size and jokers, the runs needed after it, and its scenarios."""
Outline: TypeAlias = tuple[Tally, Need, int]
"""An option's cards, the runs needed after it, and how far it shifts a table of gaps."""
Step: TypeAlias = tuple[Stage, Stage, Scenarios, bool]
"""From one stage to the next, the scenarios that allow it, and whether it spares the card."""

_DIGIT = 4
_FULL_DIGIT = 0xF
_ROW = 32
"""Bits for each size in a table of gaps: more than any hand has gaps."""


class TooMuchWork(Exception):
    """The hand has more ways to meld than a search may weigh."""


@dataclass(frozen=True)
class Chances:
    """How likely a hand is to be finished in time, as it is and without each card."""

    overall: float
    without: dict[Card, float]
    """For each card but the jokers."""


def chances(hand: Cards, size: int, wild: Wild, rules: Rules, forecast: Forecast) -> Chances:
    """The chances of making `size` cards that can be declared.

    They err high, since one card may fill two gaps.
    """
    return _Search(hand, wild, rules, forecast).run(size, Need(rules.runs_needed, pure=True))


class _Search:
    """Goes through one hand to find the scenarios in which it can be finished."""

    def __init__(self, hand: Cards, wild: Wild, rules: Rules, forecast: Forecast) -> None:
        self._wild, self._every = wild, forecast.every
        self._work = 0
        self._copies = Counter(sorted(card for card in hand if card != JOKER))
        self._unit = {card: 1 << _DIGIT * at for at, card in enumerate(self._copies)}
        self._overdrawn = sum(self._unit.values()) << (_DIGIT - 1)
        """Taking a card that a tally lacks borrows from the next digit, and so sets one of these bits."""
        self._jokers_held = sum(is_joker(card, wild) for card in hand)
        self._with_jokers = [forecast.every] * self._jokers_held + forecast.jokers
        self._wilds = sum(unit * _FULL_DIGIT for card, unit in self._unit.items() if card.rank == wild)

        self._partial_melds: dict[Tally, list[tuple[Tally, PartialMeld]]] = defaultdict(list)
        for partial in partial_melds(hand, wild, rules, forecast):
            if partial.scenarios:
                cards = sum(map(self._unit.__getitem__, partial.held))
                self._partial_melds[self._unit[min(partial.held)]].append((cards, partial))
        self._options: dict[tuple[Tally, Need], list[Option]] = {}
        self._outlines: dict[tuple[Tally, Need], set[Outline]] = {}
        self._tables: dict[tuple[Tally, Need], int] = {}

    def run(self, size: int, need: Need) -> Chances:
        start = (sum(self._unit[card] for card in self._copies.elements()), size, 0, need)
        waiting = {start: self._every}
        layers = []
        for card, unit in self._unit.items():
            for copies in range(self._copies[card], 0, -1):
                due = [stage for stage in waiting if stage[0] & unit * _FULL_DIGIT == unit * copies]
                reached = self._most_promising({stage: waiting.pop(stage) for stage in due})
                layers.append((card, reached, self._advance(unit, reached, waiting)))

        finishing = {(0, 0, used, NO_RUNS): self._every for used in range(len(self._with_jokers))}
        sparing = dict.fromkeys(self._unit, 0)
        for card, reached, steps in reversed(layers):
            for stage, after, scenarios, is_spared in steps:
                if after in finishing:
                    scenarios &= finishing[after]
                    finishing[stage] = finishing.get(stage, 0) | scenarios
                    if is_spared:
                        sparing[card] |= reached[stage] & scenarios
        count = self._every.bit_count()
        return Chances(
            finishing.get(start, 0).bit_count() / count,
            {card: each.bit_count() / count for card, each in sparing.items() if card.rank != self._wild},
        )

    def _advance(
        self, lowest: Tally, reached: dict[Stage, Scenarios], waiting: dict[Stage, Scenarios]
    ) -> list[Step]:
        steps = []
        overdrawn, with_jokers, held = self._overdrawn, self._with_jokers, self._jokers_held
        for stage, so_far in reached.items():
            rest, room, used, need = stage
            options = self._options_of(lowest, need)
            self._spend(len(options))
            for cards, size, jokers, still, scenarios in options:
                if size > room or 0 < room - size < SHORTEST or (rest - cards) & overdrawn:
                    continue
                if jokers and used + jokers > held:
                    if used + jokers >= len(with_jokers):
                        continue
                    scenarios &= with_jokers[used + jokers]
                if both := so_far & scenarios:
                    after = (rest - cards, room - size, used + jokers, still)
                    waiting[after] = waiting[after] | both if after in waiting else both
                    steps.append((stage, after, scenarios, not size))
        return steps

    def _options_of(self, lowest: Tally, need: Need) -> list[Option]:
        """Sparing the card, then its partial melds. Those that lead to the same stage are joined."""
        if (lowest, need) not in self._options:
            joined = {(lowest, 0, 0, need): self._every}
            for cards, partial in self._partial_melds[lowest]:
                effect = (cards, partial.size, partial.jokers, need.after(partial.kind, partial.is_pure))
                joined[effect] = joined.get(effect, 0) | partial.scenarios
            self._options[lowest, need] = [(*effect, scenarios) for effect, scenarios in joined.items()]
        return self._options[lowest, need]

    def _most_promising(self, stages: dict[Stage, Scenarios]) -> dict[Stage, Scenarios]:
        promise = {}
        for stage, scenarios in stages.items():
            rest, room, used, need = stage
            if row := (self._gaps(rest, need) >> room * _ROW) & ((1 << _ROW) - 1):
                to_draw = (row & -row).bit_length() - 1 - max(0, self._jokers_held - used)
                promise[stage] = scenarios.bit_count() * GAP_FILLED ** max(0, to_draw)
        best = sorted(promise, key=promise.__getitem__, reverse=True)[:STAGES_FOLLOWED]
        return {stage: stages[stage] for stage in best}

    def _gaps(self, rest: Tally, need: Need) -> int:
        """Bit `size * _ROW + gaps` is set if these cards begin melds of that size in all, with those gaps."""
        if not rest:
            return int(need == NO_RUNS)
        table = self._tables.get((rest, need))
        if table is None:
            table = 0
            lowest = 1 << ((rest & -rest).bit_length() - 1) // _DIGIT * _DIGIT
            outlines = self._outlines_of(lowest, need)
            self._spend(len(outlines))
            for cards, still, shift in outlines:
                if not (rest - cards) & self._overdrawn:
                    table |= self._gaps(rest - cards, still) << shift
            self._tables[rest, need] = table
        return table

    def _outlines_of(self, lowest: Tally, need: Need) -> set[Outline]:
        if (lowest, need) not in self._outlines:
            self._outlines[lowest, need] = {
                (cards, still, size * _ROW + size - self._plain_cards(cards) if size else 0)
                for cards, size, _, still, _ in self._options_of(lowest, need)
            }
        return self._outlines[lowest, need]

    def _plain_cards(self, cards: Tally) -> int:
        """How many of a partial meld's cards are not wild: the digits' sum, by casting out fifteens."""
        return (cards & ~self._wilds) % _FULL_DIGIT

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise TooMuchWork
