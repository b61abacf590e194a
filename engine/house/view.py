"""Strips the secrets from a game of House Thirteen, to leave what one seat may know."""

from dataclasses import dataclass, fields

from engine.house.cards import Cards
from engine.house.history import Event
from engine.house.legal import is_forced, legal_moves
from engine.house.move import Move
from engine.house.position import Position
from engine.house.state import State
from engine.seats import check_seat


@dataclass(frozen=True, kw_only=True)
class View(Position):
    """What one seat, or an onlooker, may know of a game of House Thirteen."""

    seat: int | None
    hand: Cards
    moves: tuple[Move, ...]
    gained: Cards
    """The cards that this turn's roll brought, less those since laid. Only the mover is told."""
    is_forced: bool
    """Whether public facts alone leave the mover one answer, so that not asking gives nothing away."""
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    deck: int
    """How many cards it holds."""
    loser: int | None
    """The Devil's holder, once the game is over."""
    history: tuple[Event, ...]


def view(state: State, seat: int | None) -> View:
    if seat is not None:
        check_seat(seat, len(state.hands))
    is_asked = seat is not None and seat == state.to_move
    return View(
        **{field.name: getattr(state, field.name) for field in fields(Position)},
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        moves=legal_moves(state) if is_asked else (),
        gained=state.gained if is_asked else (),
        is_forced=is_forced(state),
        counts=tuple(map(len, state.hands)),
        deck=len(state.deck),
        loser=state.holder if state.to_move is None else None,
        history=tuple(event.seen_by(seat) for event in state.history),
    )
