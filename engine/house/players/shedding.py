"""Chooses the card that a hand of House Thirteen can best part with."""

from collections import Counter

from engine.house.cards import Card, Cards, without
from engine.house.plans import cards_shed
from engine.house.ranking import cards_elsewhere
from engine.house.sets import sets_in
from engine.house.view import View


def least_missed(view: View, cards: Cards) -> Card:
    """Of these, the one whose loss leaves the most to lay, and then the most cards that would make a set."""
    elsewhere = Counter(cards_elsewhere(view))

    def promise(card: Card) -> tuple[int, int]:
        kept = without(view.hand, [card])
        if shed := cards_shed(kept):
            return shed, 0
        return 0, sum(count for other, count in elsewhere.items() if sets_in((*kept, other)))

    return max(dict.fromkeys(cards), key=promise)
