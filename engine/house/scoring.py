"""Points and places. A match is one game."""

from collections.abc import Sequence

from engine.house.state import State


def scores(state: State) -> tuple[int, ...]:
    return state.points


def places(state: State) -> tuple[int, ...]:
    """Those still in share a place until the end, so asking early does not find the Devil."""
    seats = len(state.hands)
    decided = {seat: place for place, (seat, _) in enumerate(state.left, start=1)}
    if state.to_move is None:
        decided[state.holder] = seats
    return tuple(decided.get(seat, len(state.left) + 1) for seat in range(seats))


def match_places(state: State, totals: Sequence[int], deals: int) -> tuple[int, ...]:
    return places(state)
