"""Lists the melds that a hand of Ramee has begun, each with the scenarios of draws that would finish it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from engine.cards import SUITS, Card, Suit
from engine.ramee.melds import RUN_ORDER, SHORTEST, Kind, Wild, is_joker
from engine.ramee.players.scenarios import Forecast, Scenarios, at_least
from engine.ramee.position import Cards
from engine.ramee.rules import Rules
from engine.ramee.shapes import LONGEST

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
