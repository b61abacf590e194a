"""What has happened in a game, and how much of it each seat may know."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from engine.house.cards import Cards

Face: TypeAlias = Literal["pass", "devil", "trade", "draw two"]
Verb: TypeAlias = Literal["draw", "lay", "take", "roll", "give", "devil", "trade", "leave"]

FACES: tuple[Face, ...] = ("pass", "devil", "trade", "draw two")


class Event(NamedTuple):
    seat: int
    verb: Verb
    other: int | None = None
    """Whom `seat` drew from, traded with, or gave a card or the Devil to."""
    cards: Cards = ()
    """Those that were laid, or that moved. In a trade, the hand received."""
    face: Face | None = None
    points: int = 0
    """What a laid set scored."""
    given: Cards = ()
    """In a trade, the hand given up."""
    turn: int = 0

    def seen_by(self, viewer: int | None) -> "Event":
        """A state tells a trade from the mover's side, and a view from the viewer's."""
        if self.verb in ("lay", "devil") or viewer == self.seat or not self.cards:
            return self
        if viewer is None or viewer != self.other:
            return self._replace(cards=(), given=())
        return self._replace(cards=self.given, given=self.cards) if self.verb == "trade" else self


def laid_cards(history: Iterable[Event]) -> Cards:
    return tuple(card for event in history if event.verb == "lay" for card in event.cards)
