"""Holds millions of subsets of a hand as the bits of one integer, so that they can all be changed at once.

A *subset* is some of the hand's cards. It is written as a number with one digit for each distinct card,
which counts the copies taken, so a hand of 22 cards has at most 2**22 subsets. A *family* is a set of
subsets: an integer in which bit `subset` is set for each member. Adding a card to a subset adds that card's
`unit` to its number, so one mask and one shift add the card to every member of a family at once.

The member with the most points is found by *folding*: cutting the family up by its highest digit, laying
together the pieces that have earned the same points, and going on with the next digit.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from engine.cards import Card

Subset: TypeAlias = int
Family: TypeAlias = int
Folded: TypeAlias = dict[int, Family]
"""What is left of a family's members, by the points in the digits that were folded away."""

ONLY_THE_EMPTY_SUBSET: Family = 1


class Subsets:
    """Numbers the subsets of one hand, and works on whole families of them."""

    def __init__(self, cards: Sequence[Card], points_of: Callable[[Card], int]) -> None:
        """The first of the cards gets the lowest digit."""
        self._copies = Counter(cards)
        self._points = {card: points_of(card) for card in self._copies}
        self._rooms: dict[tuple[Card, int], tuple[Family, int]] = {}
        self.unit: dict[Card, Subset] = {}
        unit = 1
        for card, copies in self._copies.items():
            self.unit[card] = unit
            unit *= copies + 1
        self.whole: Subset = unit - 1

    def number(self, cards: Iterable[Card]) -> Subset:
        return sum(map(self.unit.__getitem__, cards))

    def holds(self, subset: Subset, cards: Sequence[Card]) -> bool:
        return all(
            subset // self.unit[card] % (self._copies[card] + 1) >= cards.count(card) for card in cards
        )

    def leaving(self, family: Family, cards: Sequence[Card]) -> Family:
        """The members that leave out all these cards."""
        for card in cards:
            family &= self._room_for(card, cards.count(card), family.bit_length())
        return family

    def adding(self, family: Family, cards: Sequence[Card]) -> Family:
        """Each member that has room for the cards, with them added."""
        return self.leaving(family, cards) << self.number(cards)

    def dearest(self, family: Family) -> tuple[int, Subset]:
        """The most points in a member, and that member. Ties go to more copies of the earlier card."""
        if family.bit_length() > self.whole:
            return sum(self._points[card] for card in self._copies.elements()), self.whole
        folds = [{0: family}]
        for card in reversed(self.unit):
            folds.append(self._fold(folds[-1], card, self._copies[card]))
        most = points = max(folds.pop())
        subset = 0
        for card, unit in self.unit.items():
            folded, copies = folds.pop(), self._copies[card]
            while not has(folded.get(points - copies * self._points[card], 0), subset + copies * unit):
                copies -= 1
            subset += copies * unit
            points -= copies * self._points[card]
        return most, subset

    def most_points_leaving(self, family: Family) -> dict[Card, int]:
        """For each card, the most points in a member that leaves out a copy of it, or 0 if none does."""
        most = {}
        folded, lower = {0: family}, list(self.unit)
        while lower:
            card = lower.pop()
            without = self._fold(folded, card, self._copies[card] - 1)
            for other in reversed(lower):
                without = self._fold(without, other, self._copies[other])
            most[card] = max(without, default=0)
            folded = self._fold(folded, card, self._copies[card])
        return most

    def _fold(self, folded: Folded, card: Card, most_copies: int) -> Folded:
        unit, worth = self.unit[card], self._points[card]
        lower_digits = (1 << unit) - 1
        pieces: Folded = {}
        for points, family in folded.items():
            for _ in range(most_copies + 1):
                if piece := family & lower_digits:
                    pieces[points] = pieces[points] | piece if points in pieces else piece
                family >>= unit
                points += worth
        if len(pieces) == 1:
            return pieces
        # A remainder matters only under the most points that it comes with, which keeps the pieces few.
        kept, seen = {}, 0
        for points in sorted(pieces, reverse=True):
            if (both := seen | pieces[points]) != seen:
                kept[points], seen = pieces[points], both
        return kept

    def _room_for(self, card: Card, copies: int, width: int) -> Family:
        """The subsets that leave out so many copies of the card, at least as far as subset number `width`."""
        if (card, copies) in self._rooms:
            room, period = self._rooms[card, copies]
        else:
            unit, base = self.unit[card], self._copies[card] + 1
            room, period = (1 << unit * (base - copies)) - 1, unit * base
        while period < width:
            room |= room << period
            period *= 2
        self._rooms[card, copies] = room, period
        return room


def has(family: Family, subset: Subset) -> bool:
    return bool(family >> subset & 1)
