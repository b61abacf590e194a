"""Works out the points, places and feats of House Thirteen, for a game and for a match."""

from collections.abc import Sequence

from engine.game import CardGroup, Feats
from engine.house.cards import DEVIL, Card
from engine.house.rules import Rules
from engine.house.state import State
from engine.house.view import View
from engine.match import MatchRules


def scores(state: State) -> tuple[int, ...]:
    return state.points


def places(state: State) -> tuple[int, ...]:
    """Those still in share a place until the end, so asking early does not find the Devil."""
    seats = len(state.hands)
    decided = {seat: place for place, (seat, _) in enumerate(state.left, start=1)}
    if state.to_move is None:
        decided[state.holder] = seats
    return tuple(decided.get(seat, len(state.left) + 1) for seat in range(seats))


def match_places(
    state: State, totals: Sequence[int], deals: int, lasted: Sequence[int] = ()
) -> tuple[int, ...]:
    return places(state)


def match_rules(rules: Rules) -> MatchRules:
    return MatchRules()


def winning_cards(view: View, seat: int) -> list[CardGroup]:
    return [CardGroup(event.cards) for event in view.history if event.verb == "lay" and event.seat == seat]


def losing_card(view: View, seat: int) -> Card | None:
    return DEVIL if seat == view.loser else None


def feats(view: View, seat: int) -> Feats:
    return Feats(points=view.points[seat], merit=view.points[seat])
