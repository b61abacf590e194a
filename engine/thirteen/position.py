"""The part of a deal of Thirteen that the whole table knows, which a state and its views share."""

from dataclasses import dataclass

from engine.game import Opening
from engine.thirteen.move import Move
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import Cards


@dataclass(frozen=True, kw_only=True)
class Position:
    """The public facts of a deal. Every field reaches every view, so none may hold a secret."""

    rules: Rules
    opening: Opening
    to_move: int | None
    history: tuple[tuple[int, Move], ...] = ()
    round_start: int = 0
    """The index in `history` at which this round began."""
    to_beat: Cards = ()
    """Empty on a lead. The last play stays here when the deal ends."""
    played_by: int | None = None
    passed: frozenset[int] = frozenset()
    """The seats that are shut out of this round."""
    out: tuple[int, ...] = ()
    """The seats that have shed all their cards, in the order that they did."""
    instant_win: tuple[int, str] | None = None
    """The seat, and the reason."""

    @property
    def needs_lowest_card(self) -> bool:
        """Whether the next play must hold the lowest card dealt, which is then the mover's lowest."""
        return not self.history and opening_winner(self.rules, self.opening) is None

    def played(self, seat: int) -> Cards:
        return tuple(card for mover, move in self.history if mover == seat for card in move.cards)


def opening_winner(rules: Rules, opening: Opening) -> int | None:
    """The seat, if any, that opens because it won the last deal."""
    return opening.last_winner if rules.winner_opens else None
