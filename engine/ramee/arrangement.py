"""A hand of Ramee as it has been split, and the order in which its melds are shown."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.cards import Card
from engine.ramee.melds import Meld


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
