"""Counts the tunnelas, dublees and jokers that win 21-card rummy outright, or make a loss small."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.cards import Card
from engine.ramee.melds import SHORTEST, Meld, Wild, is_joker


class Special(NamedTuple):
    """How far a hand has got toward one of the special declarations."""

    kind: Literal["tunnela", "dublee", "jokers"]
    held: int
    to_pay_least: int
    to_declare: int

    @property
    def pays_least(self) -> bool:
        return self.held >= self.to_pay_least

    @property
    def declares(self) -> bool:
        return self.held >= self.to_declare


class Specials(NamedTuple):
    """A hand's count of each."""

    tunnelas: Special
    dublees: Special
    jokers: Special


def specials(hand: Sequence[Card], wild: Wild) -> Specials:
    """A tunnela counts as one dublee too."""
    copies = Counter(hand).values()
    return Specials(
        Special("tunnela", sum(count >= SHORTEST for count in copies), 2, 3),
        Special("dublee", sum(count >= 2 for count in copies), 6, 8),
        Special("jokers", sum(is_joker(card, wild) for card in hand), 7, 8),
    )


def special_declaration(hand: Sequence[Card], wild: Wild) -> tuple[Meld, ...]:
    """The cards that would declare whatever the others are, if the hand has them."""
    kind = next((special.kind for special in specials(hand, wild) if special.declares), None)
    if kind is None:
        return ()
    if kind == "jokers":
        jokers = tuple(card for card in hand if is_joker(card, wild))
        return (Meld(jokers, kind, tuple(range(len(jokers)))),)
    size = SHORTEST if kind == "tunnela" else 2
    return tuple(Meld((card,) * size, kind) for card, count in Counter(hand).items() if count >= size)
