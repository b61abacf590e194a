"""How a deal of Ramee goes on: which moves are legal, what a move does, and how the deal ends."""

from dataclasses import replace
from typing import TypeVar

from engine.cards import Card, without
from engine.chance import shuffled
from engine.game import IllegalMove, clockwise
from engine.ramee.arrange import arrange
from engine.ramee.melds import is_joker
from engine.ramee.rules import allows_dropping
from engine.ramee.state import (
    DRAW_OPEN,
    DRAW_STOCK,
    DROP,
    THROWS,
    Cards,
    Event,
    Move,
    Position,
    State,
    by_suit,
)

T = TypeVar("T")

MOST_ROUNDS = 60


def legal_moves(position: Position, hand: Cards) -> tuple[Move, ...]:
    """The moves of the seat that is to move, whose hand this is. Wrong declarations are among them."""
    if position.has_drawn:
        return tuple(Move(verb, card) for verb in THROWS for card in dict.fromkeys(hand))
    openers = (DRAW_STOCK, DRAW_OPEN, DROP)
    return tuple(move for move in openers if not refusal(position, position.to_move, hand, move))


def refusal(position: Position, seat: int | None, hand: Cards, move: Move) -> str | None:
    """Why this seat, with this hand, may not make this move."""
    if position.to_move is None:
        return "deal is over"
    if seat != position.to_move:
        return "not your turn"
    if move.card is not None:
        if not position.has_drawn:
            return "draw first"
        return None if move.card in hand else "not your cards"
    if move == DROP and not allows_dropping(position.rules, len(position.out)):
        return "no dropping"
    if position.has_drawn:
        return "already drawn"
    return _open_card_refusal(position) if move == DRAW_OPEN else None


def drop_cost(position: Position) -> int:
    """What the mover would pay to drop out, where the rules allow it."""
    on_first_turn, later = position.rules.drop_costs or (0, 0)
    return on_first_turn if position.round == 1 else later


def _open_card_refusal(position: Position) -> str | None:
    if position.open_card is None:
        return "no open card"
    is_first_card = position.first_card_remains and len(position.open_pile) == 1
    if position.rules.may_take_jokers or is_first_card or not is_joker(position.open_card, position.wild):
        return None
    return "joker on the pile"


def apply(state: State, seat: int, move: Move) -> State:
    hand = () if state.to_move is None else state.hands[state.to_move]
    if reason := refusal(state, seat, hand, move):
        raise IllegalMove(reason)
    if move == DROP:
        return _put_out(_noted(state, Event(seat, move.verb)), seat, "dropped", drop_cost(state))
    if move.card is None:
        return _draw_stock(state, seat) if move == DRAW_STOCK else _draw_open(state, seat)
    drawn = state.drawn
    state = replace(state, hands=_with(state.hands, seat, without(hand, [move.card])), drawn=None)
    if move.verb == "discard":
        return _discard(state, seat, move.card)
    state = _declare(state, seat, move.card)
    return replace(state, closing_cards=(drawn, move.card)) if drawn and state.to_move is None else state


def _draw_stock(state: State, seat: int) -> State:
    taken = _take(replace(state, stock=state.stock[1:]), seat, state.stock[0])
    return _noted(taken, Event(seat, "draw stock"))


def _draw_open(state: State, seat: int) -> State:
    pile, card = state.open_pile[:-1], state.open_pile[-1]
    state = replace(state, open_pile=pile, first_card_remains=state.first_card_remains and bool(pile))
    return _noted(_take(state, seat, card), Event(seat, "draw open", card))


def _take(state: State, seat: int, card: Card) -> State:
    return replace(state, hands=_with(state.hands, seat, by_suit((*state.hands[seat], card))), drawn=card)


def _discard(state: State, seat: int, card: Card) -> State:
    state = replace(state, open_pile=(*state.open_pile, card))
    return _turn_after(seat, _noted(state, Event(seat, "discard", card)))


def _declare(state: State, seat: int, card: Card) -> State:
    state = _noted(replace(state, face_down=_with(state.face_down, seat, (card,))), Event(seat, "declare"))
    if arrange(state.hands[seat], state.wild, state.rules).can_declare:
        return replace(state, to_move=None, winner=seat)
    return _put_out(state, seat, "wrong", state.rules.wrong_declaration)


def _put_out(state: State, seat: int, how: str, penalty: int) -> State:
    state = replace(state, out=_with(state.out, seat, how), penalties=_with(state.penalties, seat, penalty))
    return _turn_after(seat, state)


def _turn_after(mover: int, state: State) -> State:
    order = clockwise(state.first, len(state.hands))
    still_in = [seat for seat in order if not state.out[seat]]
    if len(still_in) == 1:
        return replace(state, to_move=None, winner=still_in[0])
    if later := [seat for seat in still_in if order.index(seat) > order.index(mover)]:
        return _stocked(replace(state, to_move=later[0]))
    if state.round == MOST_ROUNDS:
        return replace(state, to_move=None)
    return _stocked(replace(state, to_move=still_in[0], round=state.round + 1))


def _stocked(state: State) -> State:
    if state.stock:
        return state
    buried, rebuilt_at = state.open_pile[:-1], (*state.rebuilt_at, len(state.history))
    return replace(
        state,
        stock=tuple(shuffled(buried, state.seed, f"stock {len(rebuilt_at)}")),
        open_pile=state.open_pile[-1:],
        first_card_remains=False,
        rebuilt_at=rebuilt_at,
        rebuilt_from=buried,
    )


def _noted(state: State, event: Event) -> State:
    return replace(state, history=(*state.history, event))


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
