"""One deal as a table keeps it: the cards, the seed that they came from, and every move so far."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.structs import Frozen, Opaque, Secret
from engine import GAMES, computer
from engine.game import AnyGame, GameState, Opening, SeatView

# A write that loses to somebody's tap is decided again, and its computers need not think again.
choose: Callable[..., object] = lru_cache(maxsize=16)(computer.choose)


class MadeBy(StrEnum):
    """Who chose a move."""

    OWNER = "owner"
    CLOCK = "clock"
    """The seat's owner ran out of time."""
    COMPUTER = "computer"
    RULES = "rules"
    """There was no other move, so the seat's owner was not asked."""


class Played(NamedTuple):
    """A move that was made, and the number of the table's seat that it was made for."""

    seat: int
    move: str
    by: MadeBy


class Cards(Opaque):
    """A game's own state of a deal, which only that game can read and write."""

    def __init__(self, game_name: str, state: GameState) -> None:
        self.game_name, self.state = game_name, state

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cards) and (self.game_name, self.state) == (other.game_name, other.state)


class Deal(Secret, Frozen):
    """A deal in play or finished. Its state holds the full rules, so no change to a preset reaches it."""

    number: int
    """1 for the first of its match."""
    version: int
    preset: str
    seed: str
    taps: tuple[str, ...]
    opening: Opening
    cards: Cards
    history: tuple[Played, ...] = ()

    @property
    def game_name(self) -> str:
        return self.cards.game_name

    @property
    def state(self) -> GameState:
        return self.cards.state

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_name]

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(played.move for played in self.history)

    @property
    def choice_seed(self) -> bytes:
        return computer.choice_seed(self.seed, len(self.history))

    def choice(self, view: SeatView, level: str) -> object:
        """The move that a computer of this level makes, given the mover's view."""
        return choose(self.game, view, level, self.choice_seed)

    def own_run(self, seat: int) -> range:
        """Where in the history a seat's owner last chose moves of their own, one after another.

        Empty if never.
        """
        is_own = [played.seat == seat and played.by is MadeBy.OWNER for played in self.history]
        start = stop = len(is_own) - is_own[::-1].index(True) if any(is_own) else 0
        while start and is_own[start - 1]:
            start -= 1
        return range(start, stop)

    def made_for(self, seat: int) -> list[Played]:
        """The moves made for a seat since its owner last chose one."""
        return [played for played in self.history[self.own_run(seat).stop :] if played.seat == seat]

    def finished_by(self, by: MadeBy) -> list[int]:
        """The seats whose last move was made in this way."""
        last = {played.seat: played.by for played in self.history}
        return [seat for seat in sorted(last) if last[seat] is by]

    def view(self, player: int | None) -> SeatView:
        return self.game.view(self.state, player)

    def after(self, player: int, move: object, seat: int, by: MadeBy) -> "Deal":
        """The deal with one more move made, or `IllegalMove`."""
        cards = Cards(self.game_name, self.game.apply(self.state, player, move))
        return replace(self, cards=cards, history=(*self.history, Played(seat, str(move), by)))
