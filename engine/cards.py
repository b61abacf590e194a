"""Playing cards and their text form: `10H`, `QS`, `JK`.

Public: `Card`, `parse_cards`, `parse_rank`.
"""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from typing import NamedTuple


class Rank(IntEnum):
    """A card's face value. Each game says for itself which rank beats which."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    JOKER = 15

    def __str__(self) -> str:
        return str(self.value) if self <= 10 else ("J", "Q", "K", "A", "JK")[self - 11]


class Suit(IntEnum):
    """A card's suit, in Thirteen's order from lowest to highest. A printed joker has none."""

    SPADES = 0
    CLUBS = 1
    DIAMONDS = 2
    HEARTS = 3
    NONE = 4

    def __str__(self) -> str:
        return ("S", "C", "D", "H", "")[self]

    @property
    def symbol(self) -> str:
        return ("♠", "♣", "♦", "♥", "")[self]


class Card(NamedTuple):
    """A playing card, which is equal to its twin from another pack."""

    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return _name(self)

    def __repr__(self) -> str:
        return str(self)


@cache
def _name(card: Card) -> str:
    return f"{card.rank}{card.suit}"


RANKS = tuple(rank for rank in Rank if rank is not Rank.JOKER)
SUITS = tuple(suit for suit in Suit if suit is not Suit.NONE)
JOKER = Card(Rank.JOKER, Suit.NONE)
PACK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
"""The 52 cards in the order that every shuffle starts from: 2S 2C 2D 2H 3S … AH."""

_RANKS = {str(rank): rank for rank in RANKS}
_CARDS = {str(card): card for card in (*PACK, JOKER)}
# Phones add a variation selector after a suit symbol.
_AS_TYPED = str.maketrans("♠♣♦♥,", "SCDH ", "\ufe0e\ufe0f")


def parse_rank(text: str) -> Rank:
    try:
        return _RANKS[text.strip().upper()]
    except KeyError:
        raise ValueError(f"{text!r} is not a rank: write 2 to 10, J, Q, K or A") from None


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read `"3S 10H"`, or `"3♠, 10h"`, keeping the order."""
    try:
        return tuple(_CARDS[word] for word in text.translate(_AS_TYPED).upper().split())
    except KeyError as error:
        raise ValueError(f"{error} is not a card: write rank then suit, as in 10H, or JK") from None


def without(cards: Iterable[Card], gone: Iterable[Card]) -> tuple[Card, ...]:
    """Of twin cards, only as many leave as `gone` holds."""
    kept = list(cards)
    for card in gone:
        kept.remove(card)
    return tuple(kept)


def cards_text(cards: Iterable[object]) -> str:
    return " ".join(map(str, cards))
