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


def since_own_move(seat: int | None, history: Sequence[Event], not_chosen: int) -> list[Event]:
    """All that concerns this seat, from the start of the last turn in which its player chose a move.

    They did not choose the last `not_chosen` of the seat's moves that left an event, as all but `done` do.
    """
    mine = [each for each in history if seat in (each.seat, each.other) and each.verb != "leave"]
    moves = [each for each in mine if each.seat == seat and not is_summons(each, history)]
    turn = moves[-1 - not_chosen].turn if len(moves) > not_chosen else 0
    return [each for each in mine if each.turn >= turn]
