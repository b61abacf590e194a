"""Strips the secrets from a deal of Ramee, to leave what one seat may know."""

from dataclasses import dataclass, fields

from engine.cards import Card
from engine.ramee.legal import drop_cost, legal_moves
from engine.ramee.move import DROP, Move
from engine.ramee.position import Cards, Position
from engine.ramee.state import State
from engine.seats import check_seat


@dataclass(frozen=True, kw_only=True)
class View(Position):
    """What one seat, or an onlooker, may know of a deal of Ramee."""

    seat: int | None
    hand: Cards
    """Sorted by suit, then by rank."""
    moves: tuple[Move, ...]
    drawn: Card | None
    """The card just drawn. Only the mover is told."""
    drop_cost: int | None
    """None unless this seat may drop out now."""
    stock: int
    """How many cards it holds."""
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    shown: tuple[Cards, ...]
    """By seat: a wrong declarer's cards, and at the end those of everyone still in. Otherwise none."""


def view(state: State, seat: int | None) -> View:
    if seat is not None:
        check_seat(seat, len(state.hands))
    hand = () if seat is None else state.hands[seat]
    is_mover = seat is not None and seat == state.to_move
    moves = legal_moves(state, hand) if is_mover else ()
    face_up = ("wrong", None) if state.to_move is None else ("wrong",)
    return View(
        **{field.name: getattr(state, field.name) for field in fields(Position)},
        seat=seat,
        hand=hand,
        moves=moves,
        drawn=state.drawn if is_mover else None,
        drop_cost=drop_cost(state) if DROP in moves else None,
        stock=len(state.stock),
        counts=tuple(map(len, state.hands)),
        shown=tuple(
            cards if out in face_up else () for cards, out in zip(state.hands, state.out, strict=True)
        ),
    )
