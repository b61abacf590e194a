"""Works out the points, places and feats of Thirteen, for a deal and for a match."""

from collections.abc import Sequence

from engine.cards import Rank, cards_text
from engine.game import CardGroup, Feats, places_by
from engine.match import MatchRules
from engine.thirteen.payments import net, payments
from engine.thirteen.rules import HAND_SIZE, Rules
from engine.thirteen.shapes import Cards, classify, strength
from engine.thirteen.state import State
from engine.thirteen.view import View

PLACE_POINTS = (3, 2, 1)
COST_OF_A_TWO = 3


def scores(state: State) -> tuple[int, ...]:
    """Only what the whole table has seen counts before the end, so asking early tells nothing."""
    if state.rules.has_prices:
        due = payments(state, state.hands)
        return tuple(net(due, seat) for seat in range(len(state.hands)))
    finishers = _finishers(state)
    if finishers and state.rules.scoring == "cards":
        winner = finishers[0]
        points = [-HAND_SIZE if state.instant_win else -_cost(hand) for hand in state.hands]
        points[winner] -= sum(points)
        return tuple(points)
    prizes = dict(zip(finishers, PLACE_POINTS if state.rules.scoring == "places" else (1,), strict=False))
    return tuple(prizes.get(seat, 0) for seat in range(len(state.hands)))


def places(state: State) -> tuple[int, ...]:
    """Those who went out, in order; then the rest, by their scores under `cards`; then the frozen."""
    finishers, points = _finishers(state), scores(state)

    def merit(seat: int) -> tuple[int, int]:
        if seat in finishers:
            return 2, -finishers.index(seat)
        if seat in state.frozen:
            return 0, 0
        return 1, points[seat] if state.rules.scoring == "cards" else 0

    return places_by([merit(seat) for seat in range(len(points))])


def finishing_place(view: View, seat: int) -> int | None:
    """The place that a seat has played its way to: by going out, or as the last left in."""
    if seat in view.out:
        return view.out.index(seat) + 1
    is_last_in = view.rules.scoring == "places" and view.in_play == [seat] and not view.instant_win
    return len(view.out) + 1 if is_last_in else None


def match_places(
    state: State, totals: Sequence[int], deals: int, lasted: Sequence[int] = ()
) -> tuple[int, ...] | None:
    if state.rules.target is None:
        return places(state)
    best = max(totals)
    return places_by(totals) if best >= state.rules.target and totals.count(best) == 1 else None


def tied_leaders(rules: Rules, totals: Sequence[int]) -> list[int]:
    """The seats whose tie keeps the match going, though they have reached its target."""
    leaders = [seat for seat, total in enumerate(totals) if total == max(totals)]
    return leaders if rules.target is not None and max(totals) >= rules.target and len(leaders) > 1 else []


def match_rules(rules: Rules) -> MatchRules:
    return MatchRules()


def winning_cards(view: View, seat: int) -> list[CardGroup]:
    return [CardGroup(cards) for cards in _plays(view, seat) or [view.shown[seat]]]


def losing_card(view: View, seat: int) -> None:
    return None


def feats(view: View, seat: int) -> Feats:
    """The best is an instant win, then a bomb, then the longest play, then the highest."""
    if view.instant_win and view.instant_win[0] == seat:
        return Feats(cards=cards_text(view.shown[seat]), merit=10_000)
    plays = _plays(view, seat)
    bombs = [cards for cards in plays if (shape := classify(cards, view.rules)) and shape.is_bomb]
    merits = {cards: 2000 * (cards in bombs) + 100 * len(cards) + strength(cards[-1]) for cards in plays}
    best = max(merits, key=merits.__getitem__, default=())
    return Feats(bombs=len(bombs), cards=cards_text(best), merit=merits.get(best, 0))


def _plays(view: View, seat: int) -> list[Cards]:
    return [move.cards for mover, move in view.history if mover == seat and move.cards]


def _finishers(state: State) -> tuple[int, ...]:
    return (state.instant_win[0],) if state.instant_win else state.out


def _cost(hand: Cards) -> int:
    return sum(COST_OF_A_TWO if card.rank is Rank.TWO else 1 for card in hand)
