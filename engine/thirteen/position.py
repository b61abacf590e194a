"""The part of a deal of Thirteen that the whole table knows, which a state and its views share."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.game import Opening
from engine.thirteen.chops import Chop
from engine.thirteen.move import Move
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import Cards


class PastTurn(NamedTuple):
    """A move that has been made, and how things stood for its maker."""

    seat: int
    move: Move
    to_beat: Cards
    had_passed: bool
    """Whether the seat had passed in this round, and was asked again because it could chop."""


@dataclass(frozen=True, kw_only=True)
class Position:
    """The public facts of a deal. Every field reaches every view, so none may hold a secret."""

    rules: Rules
    opening: Opening
    to_move: int | None
    history: tuple[tuple[int, Move], ...] = ()
    round_starts: tuple[int, ...] = (0,)
    """The indexes in `history` at which the rounds began."""
    to_beat: Cards = ()
    """Empty on a lead. The last play stays here when the deal ends."""
    played_by: int | None = None
    passed: frozenset[int] = frozenset()
    """The seats that are shut out of this round."""
    out: tuple[int, ...] = ()
    """The seats that have shed all their cards, in the order that they did."""
    instant_win: tuple[int, str] | None = None
    """The seat, and the reason."""
    chops: tuple[Chop, ...] = ()
    """Kept only where they have a price."""
    frozen: frozenset[int] = frozenset()
    """The seats that left play for having played no card when the first went out."""

    @property
    def round_start(self) -> int:
        return self.round_starts[-1]

    @property
    def standing_chop(self) -> Chop | None:
        """The chop that put this round's last play on the table, if one did."""
        return self.chops[-1] if self.chops and self.chops[-1].at >= self.round_start else None

    @property
    def needs_lowest_card(self) -> bool:
        """Whether the next play must hold the lowest card dealt, which is then the mover's lowest."""
        return not self.history and opening_winner(self.rules, self.opening) is None

    def played(self, seat: int) -> Cards:
        return tuple(card for mover, move in self.history if mover == seat for card in move.cards)

    def turns(self) -> Iterator[PastTurn]:
        to_beat: Cards = ()
        passed: set[int] = set()
        for at, (seat, move) in enumerate(self.history):
            if at in self.round_starts:
                to_beat, passed = (), set()
            yield PastTurn(seat, move, to_beat, seat in passed)
            if move.cards:
                to_beat = move.cards
                passed.discard(seat)
            else:
                passed.add(seat)


def opening_winner(rules: Rules, opening: Opening) -> int | None:
    """The seat, if any, that opens because it won the last deal."""
    return opening.last_winner if rules.winner_opens else None
