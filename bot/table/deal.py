"""One deal as a table keeps it: the cards, the seed that they came from, and every move so far."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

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


@dataclass(frozen=True)
class Deal:
    """A deal in play or finished. Its state holds the full rules, so no change to a preset reaches it."""

    number: int
    """1 for the first of its match."""
    stamp: int
    game_name: str
    preset: str
    seed: str = field(repr=False)
    taps: tuple[str, ...]
    opening: Opening
    state: GameState = field(repr=False)
    history: tuple[Played, ...] = field(default=(), repr=False)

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

    def view(self, player: int | None) -> SeatView:
        return self.game.view(self.state, player)

    def after(self, player: int, move: object, seat: int, by: MadeBy) -> "Deal":
        """The deal with one more move made, or `IllegalMove`."""
        state = self.game.apply(self.state, player, move)
        return replace(self, state=state, history=(*self.history, Played(seat, str(move), by)))
