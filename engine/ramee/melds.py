"""Says which cards are jokers in Ramee, what a card costs, and what makes a meld.

Public: `is_meld`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.cards import JOKER, RANKS, SUITS, Card, Rank
from engine.ramee.cut import jokers
from engine.ramee.rules import Rules

Kind: TypeAlias = Literal["run", "set", "tunnela", "dublee", "jokers"]
"""The last three are of the 21-card game, where dublees and jokers serve only in a special declaration."""
Wild: TypeAlias = Rank | Card | None
"""The wild rank. In the 21-card game it is the cut card, whose suit matters too."""

SHORTEST = 3
RUN_ORDER = (Rank.ACE, *RANKS)
"""A run is a stretch of this that does not hold both aces."""


@dataclass(frozen=True)
class Meld:
    """A run or a set of three or more cards."""

    cards: tuple[Card, ...]
    """In reading order, with each joker in the place that it fills."""
    kind: Kind
    jokers: tuple[int, ...] = ()
    """The indexes in `cards` that stand for another card."""

    @property
    def is_pure(self) -> bool:
        """Whether this is a run with no joker, or a tunnela. A set is never called pure."""
        return self.kind in ("run", "tunnela") and not self.jokers


def is_joker(card: Card, wild: Wild) -> bool:
    return card in jokers(wild) if isinstance(wild, Card) else card == JOKER or card.rank == wild


def points_of(card: Card, wild: Wild, rules: Rules) -> int:
    """What the card costs outside a meld."""
    return rules.joker_points if is_joker(card, wild) else min(int(card.rank), 10)


def is_meld(cards: Sequence[Card], wild: Wild, rules: Rules) -> bool:
    """Whether all the cards, in some order, make one run, one set or, in the 21-card game, a tunnela."""
    return _kind(cards, wild, rules) is not None


def as_meld(cards: Sequence[Card], wild: Wild, rules: Rules) -> Meld | None:
    """The meld that these cards make, if any, with the cards left in the order given."""
    if not (kind := _kind(cards, wild, rules)):
        return None
    if kind == "tunnela" or (JOKER not in cards and _fit_a_run(cards, len(cards))):
        return Meld(tuple(cards), kind)
    return Meld(tuple(cards), kind, tuple(at for at, card in enumerate(cards) if is_joker(card, wild)))


def _kind(cards: Sequence[Card], wild: Wild, rules: Rules) -> Kind | None:
    if len(cards) < SHORTEST:
        return None
    if rules.twenty_one and len(cards) == cards.count(cards[0]) == SHORTEST:
        return "tunnela"
    if rules.many_jokers:
        # A wild card need never be itself here, since as a joker it can stand for itself.
        readings = [[card for card in cards if not is_joker(card, wild)]]
    else:
        readings = [[*cards[:at], *cards[at + 1 :]] for at, card in enumerate(cards) if is_joker(card, wild)]
        readings.append(list(cards))
    readings = [naturals for naturals in readings if JOKER not in naturals]
    if any(_fit_a_run(naturals, len(cards)) for naturals in readings):
        return "run"
    return "set" if any(_fit_a_set(naturals, len(cards), rules) for naturals in readings) else None


def _fit_a_run(naturals: Sequence[Card], size: int) -> bool:
    ranks = {card.rank for card in naturals}
    if size > len(RANKS) or len(ranks) < len(naturals) or len({card.suit for card in naturals}) > 1:
        return False
    return any(ranks.issubset(RUN_ORDER[low : low + size]) for low in range(len(RUN_ORDER) - size + 1))


def _fit_a_set(naturals: Sequence[Card], size: int, rules: Rules) -> bool:
    if rules.strict_sets and (size > len(SUITS) or len(set(naturals)) < len(naturals)):
        return False
    return len({card.rank for card in naturals}) == 1
