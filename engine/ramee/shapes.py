"""Lists the melds that a hand of Ramee could make, before it is settled which joker goes where.

Only melds of three to five cards are listed. A longer one can always be cut into such melds, with no
loss of a run or of its purity.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from engine.cards import JOKER, SUITS, Card, Rank, Suit
from engine.ramee.melds import RUN_ORDER, SHORTEST, Kind, Meld, Wild, is_joker
from engine.ramee.rules import Rules

LONGEST = 2 * SHORTEST - 1

Slot: TypeAlias = Card | None
"""A card as itself, or None for any joker."""


class Shape(NamedTuple):
    """A possible meld: its natural cards, and how many jokers it takes."""

    kind: Kind
    naturals: tuple[Card, ...]
    """The cards that stand for themselves, in reading order."""
    jokers: int

    @property
    def is_pure(self) -> bool:
        return self.kind in ("run", "tunnela") and not self.jokers

    @property
    def slots(self) -> tuple[Slot, ...]:
        """In reading order. Jokers that fill no gap go last, unless a high ace is in the way."""
        if self.kind != "run" or not self.naturals:
            return self.naturals + (None,) * self.jokers
        size = len(self.naturals) + self.jokers
        low = min(RUN_ORDER.index(self.naturals[0].rank), len(RUN_ORDER) - size)
        by_rank = {card.rank: card for card in self.naturals}
        return tuple(by_rank.get(rank) for rank in RUN_ORDER[low : low + size])

    def filled(self, jokers: Sequence[Card]) -> Meld:
        slots, spare = self.slots, iter(jokers)
        cards = tuple(slot or next(spare) for slot in slots)
        return Meld(cards, self.kind, tuple(at for at, slot in enumerate(slots) if slot is None))


def shapes_in(hand: Sequence[Card], wild: Wild, rules: Rules) -> list[Shape]:
    """Every shape that the sorted hand has the cards for, though a wild card may be wanted twice in one."""
    jokers = sum(is_joker(card, wild) for card in hand)
    most_jokers = jokers if rules.many_jokers else min(jokers, 1)
    by_suit: dict[Suit, dict[Rank, Card]] = defaultdict(dict)
    by_rank: dict[Rank, list[Card]] = defaultdict(list)
    for card in hand:
        if card != JOKER:
            by_suit[card.suit][card.rank] = card
            by_rank[card.rank].append(card)
    shapes = [Shape("run", (), size) for size in range(SHORTEST, min(most_jokers, LONGEST) + 1)]
    for suit in by_suit.values():
        shapes += _runs(suit, most_jokers)
    for rank in by_rank.values():
        shapes += _sets(rank, most_jokers, rules)
    return shapes


def _runs(suit: dict[Rank, Card], most_jokers: int) -> Iterator[Shape]:
    line = [(place, suit[rank]) for place, rank in enumerate(RUN_ORDER) if rank in suit]
    for at, (low, first) in enumerate(line):
        stretches: list[tuple[tuple[Card, ...], int]] = [((first,), 1)]
        for place, card in line[at + 1 :]:
            span = place - low + 1
            if span > LONGEST:
                break
            stretches += [
                ((*cards, card), span) for cards, _ in stretches if span - len(cards) <= most_jokers + 1
            ]
        for cards, span in stretches:
            for size in range(max(span, SHORTEST), min(len(cards) + most_jokers, LONGEST) + 1):
                yield Shape("run", cards, size - len(cards))


def _sets(rank: Sequence[Card], most_jokers: int, rules: Rules) -> Iterator[Shape]:
    largest = len(SUITS) if rules.strict_sets else LONGEST
    usable = list(dict.fromkeys(rank)) if rules.strict_sets else rank
    # One card among jokers is already listed, as a run.
    for count in range(2, min(len(usable), largest) + 1):
        for cards in dict.fromkeys(combinations(usable, count)):
            for size in range(max(count, SHORTEST), min(count + most_jokers, largest) + 1):
                yield Shape("set", cards, size - count)
