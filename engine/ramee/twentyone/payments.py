"""Works out what each player gets or pays at the end of a deal of 21-card rummy, and for what."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.ramee.cut import value_of
from engine.ramee.position import Cards, Position
from engine.ramee.twentyone.arrange import arrange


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
    seats, winner = range(len(hands)), position.winner
    counted = position.still_in if winner is not None else []
    values = {seat: value_of(hands[seat], position.cut, position.rules) for seat in counted}

    def to_the_winner(losses: dict[int, int], seat: int) -> int:
        return sum(losses.values()) if seat == winner else -losses.get(seat, 0)

    cards = {seat: cost_of_cards(position, seat, hands[seat]) for seat in counted if seat != winner}
    drops, wrong = (
        {seat: position.penalties[seat] for seat in seats if position.out[seat] == how}
        for how in ("dropped", "wrong")
    )
    return [
        Payment(
            to_the_winner(cards, seat),
            to_the_winner(drops, seat),
            to_the_winner(wrong, seat),
            len(values) * values[seat] - sum(values.values()) if seat in values else 0,
        )
        for seat in seats
    ]


def cost_of_cards(position: Position, seat: int, hand: Cards) -> int:
    """What this seat pays for its cards if somebody else declares now."""
    points = arrange(tuple(sorted(hand)), position.wild, position.rules).points
    has_had_a_turn = seat == position.to_move or any(event.seat == seat for event in position.history)
    return points if has_had_a_turn else min(points, position.rules.no_turn)
