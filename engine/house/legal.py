"""Lists the legal moves in House Thirteen, and says what is wrong with any other."""

from functools import cache

from engine.house.cards import Cards, without
from engine.house.move import DONE, LAYS, ROLL, TAKE, Move
from engine.house.sets import SMALLEST_SET, set_kind, sets_in
from engine.house.state import State

_ANSWERS = {
    "draw": ("draw",),
    "act": (*LAYS, "take", "roll"),
    "lay": (*LAYS, "done"),
    "give": ("give",),
    "curse": ("curse",),
    "trade": ("trade",),
}


def legal_moves(state: State) -> tuple[Move, ...]:
    if state.to_move is None or state.question is None:
        return ()
    hand = state.hands[state.to_move]
    match state.question:
        case "draw":
            return tuple(Move("draw", position) for position in range(_face_down(state)))
        case "give":
            return tuple(Move("give", cards=(card,)) for card in dict.fromkeys(hand))
        case "curse" | "trade":
            return tuple(Move(state.question, seat) for seat in sorted(state.rivals))
    sets = sets_in(hand, state.gained if state.face else None)
    lays = [move for cards in sets for move in _ways_to_lay(cards)]
    if state.question == "lay":
        return (*lays, DONE)
    return (*lays, TAKE, ROLL) if state.deck else (*lays, ROLL)


def is_forced(state: State) -> bool:
    """Whether anyone at the table could tell that the mover has only one answer.

    Nothing else is forced: there are always two rivals to name, and after drawing, two cards to give.
    """
    if state.to_move is None:
        return False
    if state.question == "draw":
        return _face_down(state) == 1
    only_a_set_gives_a_choice = state.question == "lay" or (state.question == "act" and not state.deck)
    return only_a_set_gives_a_choice and len(state.hands[state.to_move]) < SMALLEST_SET


def refusal(state: State, seat: int, move: Move) -> str | None:
    """Why this seat may not make this move."""
    if state.question is None:
        return "deal is over"
    if seat != state.to_move:
        return "not your turn"
    if move.verb not in _ANSWERS[state.question]:
        return "draw first" if state.question == "draw" else "not now"
    if move.verb == "draw":
        return None if move.number in range(_face_down(state)) else "no such card"
    if move.number is not None:
        return None if move.number in state.rivals else "no such player"
    if move.cards and without(move.cards, state.hands[seat]):
        return "not your cards"
    if move.verb in LAYS:
        return _set_refusal(state, move.cards)
    return "no deck" if move == TAKE and not state.deck else None


def _set_refusal(state: State, cards: Cards) -> str | None:
    if set_kind(cards) is None:
        return "not a set"
    return "needs a gained card" if state.face and set(cards).isdisjoint(state.gained) else None


def _face_down(state: State) -> int:
    return len(state.hands[state.rivals[-1]])


@cache
def _ways_to_lay(cards: Cards) -> tuple[Move, ...]:
    # A hand can hold 286 mixed sets, and making their moves afresh was most of the cost of a view.
    return tuple(Move(verb, cards=cards) for verb in LAYS)
