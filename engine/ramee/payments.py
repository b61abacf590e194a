"""Works out what each player gets or pays at the end of a deal of Ramee, and for what."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.ramee.arrange import arrange
from engine.ramee.cut import value_of
from engine.ramee.position import Cards, Position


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
