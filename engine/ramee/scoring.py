"""Works out what each player of Ramee gets or pays for a deal, and how pools and matches for chips go."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from engine.game import MatchRules
from engine.ramee.arrange import arrange
from engine.ramee.melds import value_of
from engine.ramee.rules import Rules
from engine.ramee.state import Cards, Position


class Payment(NamedTuple):
    """The parts of one player's score. What is paid out is negative."""

    cards: int
    drops: int
    wrong_declarations: int
    value: int

    @property
    def total(self) -> int:
        return sum(self)


def payments(position: Position, hands: Sequence[Cards]) -> list[Payment]:
    """By seat. Only the hands of those still in are looked at, and only once somebody has won."""
    seats, winner, rules = range(len(hands)), position.winner, position.rules
    counted = position.still_in if winner is not None else []
    values = {seat: value_of(hands[seat], position.cut, rules) for seat in counted if rules.twenty_one}

    def share(losses: dict[int, int], seat: int, is_collected: bool = True) -> int:
        return sum(losses.values()) if seat == winner and is_collected else -losses.get(seat, 0)

    cards = {seat: cost_of_cards(position, seat, hands[seat]) for seat in counted if seat != winner}
    drops, wrong = (
        {seat: position.penalties[seat] for seat in seats if position.out[seat] == how}
        for how in ("dropped", "wrong")
    )
    return [
        Payment(
            share(cards, seat),
            share(drops, seat, rules.winner_collects_penalties),
            share(wrong, seat, rules.winner_collects_penalties),
            len(values) * values[seat] - sum(values.values()) if seat in values else 0,
        )
        for seat in seats
    ]


def cost_of_cards(position: Position, seat: int, hand: Cards) -> int:
    """What this seat pays for its cards if somebody else declares now."""
    points = arrange(hand, position.wild, position.rules).points
    has_had_a_turn = seat == position.to_move or any(event.seat == seat for event in position.history)
    return min(points, position.rules.no_turn) if position.rules.twenty_one and not has_had_a_turn else points


def tied_leaders(rules: Rules, totals: Sequence[int], deals: int) -> list[int]:
    """The seats whose tie keeps the match going past its last deal."""
    leaders = [seat for seat, total in enumerate(totals) if total == max(totals)]
    return leaders if not rules.limit and deals >= rules.deals and len(leaders) > 1 else []


def points_by_seat(position: Position, hands: Sequence[Cards]) -> tuple[int, ...]:
    return tuple(each.total for each in payments(position, hands))


def highest_to_rejoin(rules: Rules) -> int | None:
    """The highest total still in at which a pool may be rejoined. One more must be short of the limit."""
    if rules.limit is None or rules.rejoin_up_to is None:
        return None
    return min(rules.rejoin_up_to, rules.limit - 2)


class Pool(MatchRules):
    """A knock-out: whoever reaches the limit is out, and the last player in wins."""

    takes_newcomers = False
    counts_against = True

    def __init__(self, limit: int, rejoin_up_to: int | None) -> None:
        self._limit, self._rejoin_up_to = limit, rejoin_up_to

    def seats_in(self, totals: Sequence[int], deals: int) -> list[int]:
        return [seat for seat, total in enumerate(totals) if -total < self._limit]

    def rejoin_total(self, totals: Sequence[int]) -> int | None:
        highest = -min(totals)
        is_open = self._rejoin_up_to is not None and highest <= self._rejoin_up_to
        return -(highest + 1) if is_open and len(totals) > 1 else None


class ForChips(MatchRules):
    """A fixed number of deals. Those who are then level on the most chips play on, for no chips."""

    takes_newcomers = False

    def __init__(self, chips: int, deals: int) -> None:
        self.start, self._deals = chips * deals, deals

    def seats_in(self, totals: Sequence[int], deals: int) -> list[int]:
        return [seat for seat, total in enumerate(totals) if deals < self._deals or total == max(totals)]

    def rules_for_deal(self, rules: Any, deals: int) -> Any:
        return replace(rules, tie_break=deals >= self._deals)
