"""A deal of Thirteen with all its hands, how one is dealt, and who opens it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.cards import Card
from engine.chance import shuffled
from engine.game import FIRST_DEAL, Opening
from engine.seats import check_table, clockwise
from engine.thirteen.instant import instant_win
from engine.thirteen.position import Position, opening_winner
from engine.thirteen.rules import HAND_SIZE, Rules, cards_for
from engine.thirteen.shapes import Cards, lowest_first, strength


@dataclass(frozen=True, kw_only=True)
class State(Position):
    """A deal of Thirteen at one moment, with all its hidden cards."""

    hands: tuple[Cards, ...]
    """By seat, each lowest first."""


def deal(rules: Rules, seats: int, seed: bytes, opening: Opening = FIRST_DEAL) -> State:
    """Seat 0 takes the first 13 cards of the shuffle, seat 1 the next 13, and so on."""
    check_table(rules.seats, seats, opening)
    cards = shuffled(cards_for(seats), seed, "deal")
    return start(rules, [cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(seats)], opening)


def start(rules: Rules, dealt: Sequence[Iterable[Card]], opening: Opening = FIRST_DEAL) -> State:
    """The deal that begins with these hands."""
    check_table(rules.seats, len(dealt), opening)
    hands = tuple(map(lowest_first, dealt))
    seats = clockwise(opening.first, len(hands))
    for seat in seats:
        if reason := instant_win(hands[seat], rules):
            return State(rules=rules, opening=opening, hands=hands, to_move=None, instant_win=(seat, reason))
    opener = opening_winner(rules, opening)
    if opener is None:
        opener = min(seats, key=lambda seat: strength(hands[seat][0]))
    return State(rules=rules, opening=opening, hands=hands, to_move=opener)
