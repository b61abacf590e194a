"""Strips the secrets from a deal of Thirteen, to leave what one seat may know."""

from dataclasses import dataclass, fields

from engine.cards import Card
from engine.seats import check_seat
from engine.thirteen.legal import legal_moves
from engine.thirteen.move import Move
from engine.thirteen.position import Position
from engine.thirteen.shapes import Cards
from engine.thirteen.state import State


@dataclass(frozen=True, kw_only=True)
class View(Position):
    """What one seat, or an onlooker, may know of a deal of Thirteen."""

    seat: int | None
    hand: Cards
    """Lowest first."""
    moves: tuple[Move, ...]
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    opening_card: Card | None
    """The card that the first play must hold. Only its holder is told."""
    shown: tuple[Cards, ...]
    """The cards left with each seat, once the deal is over."""

    @property
    def in_play(self) -> list[int]:
        """The seats that hold cards and are not frozen."""
        return [seat for seat, count in enumerate(self.counts) if count and seat not in self.frozen]


def view(state: State, seat: int | None) -> View:
    if seat is not None:
        check_seat(seat, len(state.hands))
    hand = () if seat is None else state.hands[seat]
    is_mover = seat is not None and seat == state.to_move
    return View(
        **{field.name: getattr(state, field.name) for field in fields(Position)},
        seat=seat,
        hand=hand,
        moves=legal_moves(state, hand) if is_mover else (),
        counts=tuple(map(len, state.hands)),
        opening_card=hand[0] if is_mover and state.needs_lowest_card else None,
        shown=state.hands if state.to_move is None else (),
    )
