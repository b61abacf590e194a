"""Lists the legal moves in Ramee, and says what is wrong with any other."""

from engine.ramee.melds import is_joker
from engine.ramee.move import DRAW_OPEN, DRAW_STOCK, DROP, THROWS, Move
from engine.ramee.position import Cards, Position
from engine.ramee.rules import allows_dropping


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
