"""The course of a deal: who opens, whose turn is next, and when it ends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.cards import Card, without
from engine.chance import shuffled
from engine.game import FIRST_DEAL, IllegalMove, Opening
from engine.seats import check_table, clockwise
from engine.thirteen.instant import instant_win
from engine.thirteen.legal import legal_moves, refusal
from engine.thirteen.move import Move
from engine.thirteen.position import Position, opening_winner
from engine.thirteen.rules import HAND_SIZE, Rules, cards_for
from engine.thirteen.shapes import Cards, lowest_first, strength


@dataclass(frozen=True, kw_only=True)
class State(Position):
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


def moves(state: State) -> tuple[Move, ...]:
    return () if state.to_move is None else legal_moves(state, state.hands[state.to_move])


def apply(state: State, seat: int, move: Move) -> State:
    hand = () if state.to_move is None else state.hands[state.to_move]
    if reason := refusal(state, seat, hand, move.cards):
        raise IllegalMove(reason)
    history = (*state.history, (seat, move))
    if not move.cards:
        return _turn_after(seat, replace(state, history=history, passed=state.passed | {seat}))
    kept = without(hand, move.cards)
    played = replace(
        state,
        history=history,
        hands=(*state.hands[:seat], kept, *state.hands[seat + 1 :]),
        to_beat=move.cards,
        played_by=seat,
        out=state.out if kept else (*state.out, seat),
    )
    return _turn_after(seat, played)


def after(state: State, moves: Iterable[Move]) -> State:
    """The state once these moves are made, each by the seat whose turn it is."""
    for move in moves:
        if state.to_move is None:
            raise IllegalMove("deal is over")
        state = apply(state, state.to_move, move)
    return state


def _turn_after(mover: int, state: State) -> State:
    holders = [seat for seat in clockwise(mover + 1, len(state.hands)) if state.hands[seat]]
    if state.out and (state.rules.scoring != "places" or len(holders) == 1):
        return replace(state, to_move=None)
    for seat in holders:
        if seat not in state.passed and seat != state.played_by:
            return replace(state, to_move=seat)
    assert state.played_by is not None, "a round opens with a play"
    leader = next(seat for seat in clockwise(state.played_by, len(state.hands)) if state.hands[seat])
    return replace(
        state, to_move=leader, round_start=len(state.history), to_beat=(), played_by=None, passed=frozenset()
    )
