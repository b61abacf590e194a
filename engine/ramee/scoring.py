"""Points and places, for a deal and for a match."""

from collections.abc import Sequence
from math import inf

from engine.game import places_by
from engine.ramee.arrange import arrange
from engine.ramee.state import State


def scores(state: State) -> tuple[int, ...]:
    """Only penalties count until someone wins, so asking early tells nothing of the hands."""
    points = [-penalty for penalty in state.penalties]
    if state.winner is None:
        return tuple(points)
    if state.rules.winner_collects_penalties:
        points[state.winner] += sum(state.penalties)
    for seat, hand in enumerate(state.hands):
        if seat != state.winner and not state.out[seat]:
            loss = arrange(hand, state.wild, state.rules).points
            points[seat] -= loss
            points[state.winner] += loss
    return tuple(points)


def places(state: State) -> tuple[int, ...]:
    # A loser can have as many points as the winner: none.
    return places_by([inf if seat == state.winner else points for seat, points in enumerate(scores(state))])


def match_places(state: State, totals: Sequence[int], deals: int) -> tuple[int, ...] | None:
    is_decided = deals >= state.rules.deals and totals.count(max(totals)) == 1
    return places_by(totals) if is_decided else None
