"""Writes playing cards as players see them: `10♥`."""

from collections.abc import Iterable

from engine.cards import Card


def face(card: Card) -> str:
    return f"{card.rank}{card.suit.symbol}"


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(face, cards))
