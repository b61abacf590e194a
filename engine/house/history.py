"""The events of a game of House Thirteen, and how much of each a seat may know."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from engine.house.cards import Cards

Face: TypeAlias = Literal["pass", "devil", "trade", "draw two"]
Verb: TypeAlias = Literal["draw", "lay", "take", "roll", "give", "devil", "trade", "leave"]

FACES: tuple[Face, ...] = ("pass", "devil", "trade", "draw two")


class Event(NamedTuple):
    """One thing that happened in a turn, such as a draw, a roll or a player's leaving."""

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


def points_scored(events: Iterable[Event]) -> int:
    return sum(event.points for event in events)


def is_summons(event: Event, history: Iterable[Event]) -> bool:
    """Whether this is the Devil going to the player who rolled it, which its holder did not choose."""
    return event.verb == "devil" and event.other == next(
        each.seat for each in history if each.turn == event.turn
    )


def changes_to_hand(seat: int | None, history: Sequence[Event]) -> list[Event]:
    """The events that moved this seat's cards since its own last move, that one included."""
    mine = [
        each for each in history if seat in (each.seat, each.other) and each.verb not in ("roll", "leave")
    ]
    own = [at for at, event in enumerate(mine) if event.seat == seat and not is_summons(event, history)]
    return mine[own[-1] :] if own else mine
