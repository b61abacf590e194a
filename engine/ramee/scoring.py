"""Works out the points, places and feats of Ramee, for a deal and for a match."""

from collections.abc import Sequence
from math import inf

from engine.game import CardGroup, Feats, places_by
from engine.match import MatchRules
from engine.ramee.arrange import arrange
from engine.ramee.matches import ForChips, Pool, highest_to_rejoin
from engine.ramee.payments import payments
from engine.ramee.position import Cards, Position
from engine.ramee.rules import Rules
from engine.ramee.state import State
from engine.ramee.view import View


def scores(state: State) -> tuple[int, ...]:
    """Only penalties count until someone wins, so asking early tells nothing of the hands."""
    points = _scores(state, state.hands)
    if state.rules.tie_break:
        return (0,) * len(points)
    return tuple(min(each, 0) for each in points) if state.rules.limit else points


def places(state: State) -> tuple[int, ...]:
    # A loser can have as many points as the winner: none.
    return places_by(
        [inf if seat == state.winner else points for seat, points in enumerate(_scores(state, state.hands))]
    )


def match_places(
    state: State, totals: Sequence[int], deals: int, lasted: Sequence[int] = ()
) -> tuple[int, ...] | None:
    rules, seats = state.rules, match_rules(state.rules).seats_in(totals, deals)
    if rules.limit:
        merits = [(seat in seats, lasted[seat] if lasted else 0, total) for seat, total in enumerate(totals)]
        return places_by(merits) if len(seats) == 1 else None
    if rules.tie_break:
        if state.winner is None:
            return None
        return places_by([(total, seat == seats[state.winner]) for seat, total in enumerate(totals)])
    is_decided = deals >= state.rules.deals and totals.count(max(totals)) == 1
    return places_by(totals) if is_decided else None


def tied_leaders(rules: Rules, totals: Sequence[int], deals: int) -> list[int]:
    """The seats whose tie keeps the match going past its last deal."""
    leaders = [seat for seat, total in enumerate(totals) if total == max(totals)]
    return leaders if not rules.limit and deals >= rules.deals and len(leaders) > 1 else []


def match_rules(rules: Rules) -> MatchRules:
    if rules.limit:
        return Pool(rules.limit, highest_to_rejoin(rules))
    return ForChips(rules.chips, rules.deals) if rules.chips else MatchRules()


def winning_cards(view: View, seat: int) -> list[CardGroup]:
    melds = arrange(view.shown[seat], view.wild, view.rules).melds
    return [CardGroup(meld.cards, meld.jokers) for meld in melds]


def losing_card(view: View, seat: int) -> None:
    return None


def feats(view: View, seat: int) -> Feats:
    if seat != view.winner or view.rules.limit or view.rules.tie_break:
        return Feats()
    won = _scores(view, view.shown)[seat]
    return Feats(points=won, merit=won)


def _scores(position: Position, hands: Sequence[Cards]) -> tuple[int, ...]:
    return tuple(each.total for each in payments(position, hands))
