"""The part of a game of House Thirteen that all players know: whose turn it is, the points, who has left."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.house.history import Face
from engine.house.rules import Rules
from engine.seats import clockwise

Question: TypeAlias = Literal["draw", "act", "lay", "give", "curse", "trade"]
Exit: TypeAlias = Literal["empty", "points"]

PLAYERS_AT_THE_END = 2


@dataclass(frozen=True, kw_only=True)
class Position:
    """The public facts of a game. The full state and each player's view both extend it."""

    rules: Rules
    to_move: int | None
    turn: int = 1
    question: Question | None = "draw"
    """What the mover is asked. None once the game is over."""
    draws_left: int = 1
    face: Face | None = None
    """As rolled in this turn."""
    points: tuple[int, ...]
    left: tuple[tuple[int, Exit], ...] = ()
    """Who has left and how, in the order of leaving."""

    @property
    def still_in(self) -> list[int]:
        """Clockwise, from the mover if there is one."""
        gone = dict(self.left)
        return [seat for seat in clockwise(self.to_move or 0, len(self.points)) if seat not in gone]

    @property
    def rivals(self) -> list[int]:
        """The others who are still in, clockwise from the mover."""
        return [seat for seat in self.still_in if seat != self.to_move]

    @property
    def previous(self) -> int | None:
        """The seat that the player on turn draws from."""
        return None if self.to_move is None else self.rivals[-1]

    @property
    def next(self) -> int | None:
        """The seat whose turn comes next."""
        return None if self.to_move is None else self.rivals[0]

    @property
    def is_mid_turn(self) -> bool:
        return self.face is not None or self.question in ("act", "lay")
