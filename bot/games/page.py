"""The values that the table page's JSON is made of, and the interface by which a game supplies its part.

A game is given views, never a state.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from bot.text import plain
from engine.game import Json, Move, SeatView, View

T = TypeVar("T")
Object: TypeAlias = dict[str, Json]

_BOLD = re.compile(r"</?b>")


class Seating(NamedTuple):
    """Who a deal's players are. Views number the players, but the page numbers all the table's seats."""

    names: Sequence[str]
    numbers: Sequence[int]
    """The seat of each player."""
    size: int

    def seat(self, player: int | None) -> int | None:
        return None if player is None else self.numbers[player]

    def by_seat(self, by_player: Sequence[list[T]]) -> list[list[T]]:
        found = dict(zip(self.numbers, by_player, strict=True))
        return [found.get(seat, []) for seat in range(self.size)]


def plain_lines(*texts: str) -> list[str]:
    """The lines of some of the bot's words, without their markup, and with none empty."""
    return [line for text in texts for line in plain(text).split("\n") if line]


def prose(text: str) -> list[list[Object]]:
    """The lines of some of the bot's words, each as runs of plain and bold text."""
    return [
        [
            {"text": plain(run)} | ({"isBold": True} if at % 2 else {})
            for at, run in enumerate(_BOLD.split(line))
            if plain(run)
        ]
        for line in text.splitlines()
    ]


def named(cards: Iterable[object]) -> list[str]:
    return list(map(str, cards))


def group(cards: Iterable[object], name: str = "", mark: str = "none") -> Object:
    return {"cards": named(cards), "name": plain(name), "mark": mark}


def action(label: str, route: str, body: Object | None = None, **more: Json) -> Object:
    """A button that posts `body` to `route`. Of `more`, what is None or empty is left out."""
    given = {name: value for name, value in more.items() if value not in (None, "", [])}
    return {"label": plain(label), "route": route, "body": body or {}, **given}


def event(
    number: int, seat: int | None, kind: str, text: str, cards: Iterable[object], **more: Json
) -> Object:
    """Something that happened in a deal. Of `more`, what is None is left out."""
    given = {name: value for name, value in more.items() if value is not None}
    return {"number": number, "seat": seat, "kind": kind, "text": plain(text), "cards": named(cards), **given}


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
