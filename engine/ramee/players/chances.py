"""Estimates how likely a hand of Ramee is to be finished in time, with and without each of its cards.

The search goes through the hand from its lowest card, which either joins one of its partial melds or is
spared. A *stage* is how far that has got, and it carries the scenarios in which the partial melds so far
are all finished. Only the most promising stages are followed at each card. A pass back from the complete
hands then tells in which scenarios each card could have been spared.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeAlias, TypeVar

from engine.cards import JOKER, SUITS, Card, Suit
from engine.ramee.melding import LONGEST, NO_RUNS, Need
from engine.ramee.melds import RUN_ORDER, SHORTEST, Kind, Wild, is_joker
from engine.ramee.rules import Rules
from engine.ramee.state import Cards

# A few thousand ways in which the next draws could go are sampled, each as one bit of an integer.
# A scenario is the cards that a player gets a chance at before somebody else declares. With the scenarios as
# bits, "this card comes and so does either of those" is answered for all of them by one `&` and one `|`.


Scenarios: TypeAlias = int

TURNS_LEFT = (1, 2, 3, 4)
"""Taken as equally likely. Deals last longer, but no player uses the cards as well as hindsight does."""
SPINS = 12
SLOTS_A_CARD = 6
MOST_JOKERS_DRAWN = 3


@dataclass(frozen=True)
class Forecast:
    """The sampled scenarios of a player's next draws, by the cards that they bring."""

    every: Scenarios
    bringing: dict[Card, list[Scenarios]]
    """For each unseen copy of a card, the scenarios in which it comes."""
    jokers: list[Scenarios]
    """The scenarios that bring at least no joker, at least one, and so on."""

    def any_copy(self, card: Card) -> Scenarios:
        scenarios = 0
        for copy in self.bringing.get(card, ()):
            scenarios |= copy
        return scenarios


def forecasts(free: Sequence[tuple[Card, float]], wild: Wild, random: Random) -> tuple[Forecast, Forecast]:
    """The scenarios from the next turn on, and the same ones with a card from the stock now.

    `free` is each unseen copy of a card, with the chance that nobody holds it. The copies take slots on
    a wheel in that proportion. A spin marks two slots a turn: a card from the stock, and a thrown one,
    which is never a joker. Turning the wheel under the marks makes as many scenarios of one spin as there
    are slots, which is cheap, and brings every slot equally often.
    """
    average = sum(chance for _, chance in free) / max(1, len(free))
    shares = [max(1, round(SLOTS_A_CARD * chance / average)) for _, chance in free]
    wheel = [copy for copy, slots in enumerate(shares) for _ in range(slots)]
    random.shuffle(wheel)
    slots = len(wheel)
    now = later = thrown = starts = 0
    for spin in range(SPINS if wheel else 0):
        turns, start = TURNS_LEFT[spin % len(TURNS_LEFT)], 1 << spin * slots
        first, *others = (start << at for at in random.sample(range(slots), min(slots, 1 + 2 * turns)))
        starts |= start
        now |= first
        later |= sum(others[::2])
        thrown |= sum(others[1::2])

    def forecast(from_stock: Scenarios) -> Forecast:
        by_copy = [0] * len(free)
        for at, copy in enumerate(wheel):
            marks = from_stock if is_joker(free[copy][0], wild) else from_stock | thrown
            wrapping = marks & ((starts << at) - starts)
            by_copy[copy] |= (marks ^ wrapping) >> at | wrapping << (slots - at)
        bringing: dict[Card, list[Scenarios]] = {}
        for (card, _), scenarios in zip(free, by_copy, strict=True):
            bringing.setdefault(card, []).append(scenarios)
        every = (1 << max(1, SPINS * slots)) - 1
        jokers = (copy for card, copies in bringing.items() if is_joker(card, wild) for copy in copies)
        return Forecast(every, bringing, at_least(MOST_JOKERS_DRAWN, jokers, every))

    return forecast(later), forecast(later | now)


def at_least(most: int, arrivals: Iterable[Scenarios], every: Scenarios) -> list[Scenarios]:
    """The scenarios with at least none of these arrivals, at least one, and so on up to `most`."""
    scenarios = [every] + [0] * most
    for arrival in arrivals:
        for count in range(most, 0, -1):
            scenarios[count] |= scenarios[count - 1] & arrival
    return scenarios


T = TypeVar("T")

MOST_GAPS = 2
SIZES = range(SHORTEST, LONGEST + 1)

_LINES: dict[Suit, list[Card]] = {suit: [Card(rank, suit) for rank in RUN_ORDER] for suit in SUITS}


class PartialMeld(NamedTuple):
    """A meld that a hand holds, or lacks only a card or two of."""

    held: Cards
    """The hand's cards that stand for themselves in it."""
    size: int
    jokers: int
    """How many it uses up, held or drawn. A wild card that is just itself counts."""
    kind: Kind
    is_pure: bool
    scenarios: Scenarios
    """Those that fill the gaps which are not left to jokers."""


def partial_melds(hand: Cards, wild: Wild, rules: Rules, forecast: Forecast) -> Iterator[PartialMeld]:
    for suit in SUITS:
        yield from _runs(suit, hand, wild, rules, forecast)
    by_rank = defaultdict(list)
    for card in sorted(hand):
        if not is_joker(card, wild):
            by_rank[card.rank].append(card)
    for cards in by_rank.values():
        yield from _sets(cards, rules, forecast)


def _runs(suit: Suit, hand: Cards, wild: Wild, rules: Rules, forecast: Forecast) -> Iterator[PartialMeld]:
    line = _LINES[suit]
    in_hand = [at for at, card in enumerate(line) if card in hand]
    coming = [forecast.any_copy(card) for card in line]
    wild_places = {at for at, rank in enumerate(RUN_ORDER) if rank == wild}
    for size in SIZES:
        for low in range(len(line) - size + 1):
            stretch = range(low, low + size)
            for places in _enough_of([at for at in in_hand if at in stretch], size):
                held, gaps = tuple(line[at] for at in places), [at for at in stretch if at not in places]
                wild_held = len(wild_places.intersection(places))
                filled = at_least(len(gaps), (coming[at] for at in gaps), forecast.every)
                yield PartialMeld(held, size, len(wild_places.intersection(stretch)), "run", True, filled[-1])
                if not wild_places.isdisjoint(gaps):
                    # A wild card that comes is counted among the jokers, and must not count twice.
                    plain = (coming[at] for at in gaps if at not in wild_places)
                    filled = at_least(len(gaps), plain, forecast.every)
                for jokers in range(1, _most_jokers(len(gaps), rules) + 1):
                    yield PartialMeld(
                        held, size, jokers + wild_held, "run", False, filled[len(gaps) - jokers]
                    )


def _sets(cards: Sequence[Card], rules: Rules, forecast: Forecast) -> Iterator[PartialMeld]:
    rank = [Card(cards[0].rank, suit) for suit in SUITS]
    usable = list(dict.fromkeys(cards)) if rules.strict_sets else cards
    for size in range(SHORTEST, (len(SUITS) if rules.strict_sets else LONGEST) + 1):
        for held in dict.fromkeys(_enough_of(usable, size)):
            if rules.strict_sets:
                coming = [forecast.any_copy(card) for card in rank if card not in held]
            else:
                coming = [copy for card in rank for copy in forecast.bringing.get(card, ())]
            gaps = size - len(held)
            filled = at_least(gaps, coming, forecast.every)
            for jokers in range(_most_jokers(gaps, rules) + 1):
                yield PartialMeld(held, size, jokers, "set", False, filled[gaps - jokers])


def _enough_of(items: Sequence[T], size: int) -> Iterator[tuple[T, ...]]:
    """Each choice that leaves few enough gaps in a meld of this size."""
    for count in range(size - MOST_GAPS, min(size, len(items)) + 1):
        yield from combinations(items, count)


def _most_jokers(gaps: int, rules: Rules) -> int:
    return gaps if rules.many_jokers else min(gaps, 1)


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
