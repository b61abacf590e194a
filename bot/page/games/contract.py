"""The interface by which a game supplies its part of the table page. It is given views, never a state."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias

from bot.page.parts import Object, Seating, action, group, named
from engine.game import Json, Move, SeatView, View


class Asking(NamedTuple):
    """What a game needs, beside the view, to offer a player their moves."""

    seating: Seating
    turn: int
    picked: Sequence[Any] = ()
    """The cards of the hand that are lifted."""
    ahead: bool = False
    """They have chosen a move ahead of their turn."""
    moved_at: int = 0

    def offer(self, label: str, move: object, cards: Sequence[object] = (), **more: Json) -> Object:
        return action(label, "move", {"turn": self.turn, "move": str(move)}, cards=named(cards), **more)


class Choice(NamedTuple):
    """What a player is asked, the moves that they are offered, and the buttons that keep one place."""

    prompt: str = ""
    offers: Sequence[Object] = ()
    controls: Sequence[Object] = ()


def best_if(is_best: bool) -> str:
    """The style of a button that may be the recommended one."""
    return "best" * is_best


class GamePage(ABC, Generic[Move, View]):
    """Turns views of one game into what the page draws. It only words and arranges what the engine says."""

    @abstractmethod
    def board(self, view: View, seating: Seating) -> Object:
        """What lies in the middle of the table."""

    @abstractmethod
    def notes(self, view: View, seating: Seating) -> str:
        """A few lines about the board."""

    @abstractmethod
    def events(self, view: View, seating: Seating, start: int) -> Iterator[Object]:
        """One for each item of the view's history, from `start` on."""

    @abstractmethod
    def seat_note(self, view: View, player: int) -> str:
        """Why that player takes no more part in this round or deal, or nothing if they do."""

    def points(self, view: View, player: int) -> str:
        """For a game in which points are scored during the deal."""
        return ""

    def groups(self, view: View) -> list[Object]:
        """The hand as it is best laid out."""
        return [group(view.hand)]

    def marked(self, view: View, cards: Sequence[Any]) -> Object:
        """A group of the player's own making."""
        return group(cards)

    def hand_notes(self, view: View) -> str:
        return ""

    @abstractmethod
    def offer(self, view: View, move: Move, asking: Asking, is_best: bool) -> Object:
        """The button for one move."""

    @abstractmethod
    def choice(self, view: View, asking: Asking) -> Choice:
        """For any player of a deal in play, whether or not it is their turn."""

    @abstractmethod
    def left_with(self, view: View, player: int) -> tuple[str, list[Object]]:
        """What a score in a finished deal is made of, and the cards to show beside it."""


AnyPage: TypeAlias = GamePage[Any, SeatView]
