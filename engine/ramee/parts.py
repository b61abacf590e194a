"""Whole families of the parts of a hand, each family held in one integer.

A *part* is some of the hand's cards. It is written as a number with one digit for each distinct card,
which counts the copies taken, so a hand of 22 cards has at most 2**22 parts. A *family* is a set of
parts: an integer in which bit `part` is set for each member. Adding a card to a part adds that card's
`unit` to its number, so one mask and one shift add the card to every member of a family at once.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TypeAlias

from engine.cards import Card

Part: TypeAlias = int
Family: TypeAlias = int

ONLY_THE_EMPTY_PART: Family = 1


class Parts:
    def __init__(self, cards: Sequence[Card], points_of: Callable[[Card], int]) -> None:
        """The first of the cards gets the lowest digit."""
        self.copies = Counter(cards)
        self.unit: dict[Card, Part] = {}
        self._points = {card: points_of(card) for card in self.copies}
        self._rooms: dict[tuple[Card, int], Family] = {}
        self._count = 1
        for card, copies in self.copies.items():
            self.unit[card] = self._count
            self._count *= copies + 1

    def number(self, cards: Iterable[Card]) -> Part:
        return sum(map(self.unit.__getitem__, cards))

    def holds(self, part: Part, cards: Sequence[Card]) -> bool:
        return all(part // self.unit[card] % (self.copies[card] + 1) >= cards.count(card) for card in cards)

    def room_for(self, card: Card, copies: int = 1) -> Family:
        """The parts that leave out at least so many copies of the card."""
        room = self._rooms.get((card, copies))
        if room is None:
            unit, base = self.unit[card], self.copies[card] + 1
            room, period = (1 << unit * (base - copies)) - 1, unit * base
            while period < self._count:
                room |= room << period
                period *= 2
            self._rooms[card, copies] = room
        return room

    def leaving(self, family: Family, cards: Sequence[Card]) -> Family:
        """The members that leave out all these cards."""
        for card in cards:
            family &= self.room_for(card, cards.count(card))
        return family

    def adding(self, family: Family, cards: Sequence[Card]) -> Family:
        """Each member that has room for the cards, with them added."""
        return self.leaving(family, cards) << self.number(cards)

    def dearest(self, family: Family) -> tuple[int, Family]:
        """The most points that a member holds, and the members that hold as many."""
        points = 0
        for plane in reversed(self._planes):
            higher = family & plane
            points = 2 * points + bool(higher)
            family = higher or family
        return points, family

    @cached_property
    def _planes(self) -> list[Family]:
        """Plane `n` is the parts whose points, written in binary, have bit `n` set."""
        total = sum(self._points[card] * copies for card, copies in self.copies.items())
        planes = [0] * total.bit_length()
        for card, unit in self.unit.items():
            block, everything = planes, (1 << unit) - 1
            for copies in range(1, self.copies[card] + 1):
                block = _plus(block, self._points[card], everything)
                planes = [plane | more << copies * unit for plane, more in zip(planes, block, strict=True)]
        return planes


def has(family: Family, part: Part) -> bool:
    return bool(family >> part & 1)


def last_of(family: Family) -> Part:
    return family.bit_length() - 1


def _plus(planes: Sequence[Family], points: int, everything: Family) -> list[Family]:
    """Long addition in binary, for every part at once."""
    sums, carry = [], 0
    for bit, plane in enumerate(planes):
        if points >> bit & 1:
            sums.append(plane ^ carry ^ everything)
            carry |= plane
        else:
            sums.append(plane ^ carry)
            carry &= plane
    return sums
