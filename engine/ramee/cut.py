"""Says what the cut card means in 21-card rummy: which cards are jokers, and which have a value."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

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
