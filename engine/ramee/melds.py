"""Says which cards are jokers in Ramee, what a card costs or earns, and what makes a meld.

Public: `is_meld`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from engine.cards import JOKER, RANKS, SUITS, Card, Rank, Suit
from engine.ramee.rules import Rules


class ValueCards(NamedTuple):
    """The three kinds of card that are paid for. One of each is a marriage."""

    lower: Card
    twin: Card
    upper: Card


def standing_for(cut: Card) -> Card:
    """The card that counts as cut, which for a printed joker is the ace of spades."""
    return Card(Rank.ACE, Suit.SPADES) if cut == JOKER else cut


@cache
def value_cards(cut: Card) -> ValueCards:
    """The ace lies between the king and the 2."""
    rank, suit = standing_for(cut)
    return ValueCards(*(Card(RANKS[(RANKS.index(rank) + step) % len(RANKS)], suit) for step in (-1, 0, 1)))


@cache
def jokers(cut: Card) -> frozenset[Card]:
    return frozenset((JOKER, *value_cards(cut), *(Card(standing_for(cut).rank, suit) for suit in SUITS)))


def value_of(hand: Sequence[Card], cut: Card, rules: Rules) -> int:
    """What each other player pays for this hand's value cards. Marriages are taken out first."""
    held = [hand.count(card) for card in value_cards(cut)]
    marriages = min(held)
    return _price(rules.marriages, marriages) + sum(_price(rules.value_cards, n - marriages) for n in held)


def _price(prices: Sequence[int], count: int) -> int:
    return (0, *prices)[min(count, len(prices))]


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


@dataclass(frozen=True)
class Arrangement:
    """A hand split into melds and strays, with what it would lose."""

    melds: tuple[Meld, ...]
    """Pure runs, other runs, then sets. Each has three to five cards, so a longer one shows as several."""
    strays: tuple[Card, ...]
    counted: tuple[Card, ...]
    """The cards that make up the loss: the strays, and any melds that do not count for want of runs."""
    points: int
    """What the hand would lose, after any cap."""
    can_declare: bool
    value: int = 0
    """What each other player pays for its value cards, in the 21-card game."""


def in_reading_order(melds: Iterable[Meld]) -> tuple[Meld, ...]:
    return tuple(sorted(melds, key=_reading_order))


def _reading_order(meld: Meld) -> tuple[bool, str, list[Card], tuple[Card, ...]]:
    naturals = [card for at, card in enumerate(meld.cards) if at not in meld.jokers]
    return not meld.is_pure, meld.kind, naturals, meld.cards
