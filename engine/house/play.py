"""How a game of House Thirteen goes on: which moves are legal, what each does, and what is asked next."""

from dataclasses import replace
from functools import cache

from engine.chance import one_of, shuffled
from engine.game import IllegalMove
from engine.house.cards import (
    DEVIL,
    SMALLEST_SET,
    Cards,
    gained_after,
    in_order,
    set_kind,
    set_points,
    sets_in,
    without,
)
from engine.house.state import (
    DONE,
    FACES,
    LAYS,
    PLAYERS_AT_THE_END,
    ROLL,
    TAKE,
    Event,
    Exit,
    Move,
    Question,
    State,
)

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


def apply(state: State, seat: int, move: Move) -> State:
    if reason := refusal(state, seat, move):
        raise IllegalMove(reason)
    match move:
        case Move("draw", int(position)):
            return _draw(state, seat, position)
        case Move("lay" | "lay more"):
            return _then(_lay(state, seat, move.cards), "lay" if move.verb == "lay more" else None)
        case Move("take"):
            return _then(_take(state, seat))
        case Move("roll"):
            return _roll(state, seat)
        case Move("give"):
            return _then(_hand_over(state, Event(seat, "give", state.next, move.cards)))
        case Move("curse"):
            return _then(_hand_over(state, Event(seat, "devil", move.number, (DEVIL,))))
        case Move("trade", int(other)):
            return _then(_trade(state, seat, other), "lay")
    return _then(state)


def face_down(state: State) -> list[int]:
    """For each position of the coming draw, the place of its card in the previous player's hand."""
    drawn = sum(event.verb == "draw" and event.turn == state.turn for event in state.history)
    places = range(len(state.hands[state.rivals[-1]]))
    return shuffled(places, state.seed, f"draw {state.turn} {drawn + 1}")


def _draw(state: State, seat: int, position: int) -> State:
    previous = state.rivals[-1]
    drawn = (state.hands[previous][face_down(state)[position]],)
    state = _noted(_moved(state, drawn, previous, seat), Event(seat, "draw", previous, drawn))
    if state.face is None:
        return _then(replace(state, draws_left=0), "act")
    state = replace(state, draws_left=state.draws_left - 1, gained=in_order(state.gained + drawn))
    # Asked whether or not a set is possible, or the table would learn something of the cards drawn.
    return _then(state, "draw" if state.draws_left else "lay")


def _lay(state: State, seat: int, cards: Cards) -> State:
    hand, scored = state.hands[seat], set_points(cards, state.rules)
    points = tuple(total + scored * (each == seat) for each, total in enumerate(state.points))
    state = replace(state, points=points, gained=gained_after(cards, hand, state.gained))
    state = _holding(state, {seat: without(hand, cards)})
    return _noted(state, Event(seat, "lay", cards=cards, points=scored))


def _take(state: State, seat: int) -> State:
    top = state.deck[:1]
    state = _holding(replace(state, deck=state.deck[1:]), {seat: in_order(state.hands[seat] + top)})
    return _noted(state, Event(seat, "take", cards=top))


def _roll(state: State, seat: int) -> State:
    face = one_of(FACES, state.seed, f"roll {state.turn}")
    state = _noted(replace(state, face=face), Event(seat, "roll", face=face))
    match face:
        case "pass":
            return replace(state, question="give")
        case "trade":
            return replace(state, question="trade")
        case "draw two":
            return replace(state, question="draw", draws_left=2)
        case "devil" if state.holder == seat:
            return replace(state, question="curse")
        case "devil":
            return _then(_hand_over(state, Event(state.holder, "devil", seat, (DEVIL,))))


def _hand_over(state: State, event: Event) -> State:
    assert event.other is not None, "cards are handed to someone"
    return _noted(_moved(state, event.cards, event.seat, event.other), event)


def _trade(state: State, seat: int, other: int) -> State:
    given, received = state.hands[seat], state.hands[other]
    state = _holding(replace(state, gained=received), {seat: received, other: given})
    return _noted(state, Event(seat, "trade", other, received, given=given))


def _then(state: State, question: Question | None = None) -> State:
    """Let those who are free leave. Then ask the mover this, or, with no question, end the turn."""
    for seat in state.still_in:
        if how := _way_out(state, seat):
            state = _leave(state, seat, how)
            if len(state.still_in) == PLAYERS_AT_THE_END:
                return replace(state, to_move=None, question=None, draws_left=0, face=None, gained=())
    if question and state.to_move in state.still_in:
        return replace(state, question=question)
    return replace(
        state, to_move=state.next, turn=state.turn + 1, question="draw", draws_left=1, face=None, gained=()
    )


def _way_out(state: State, seat: int) -> Exit | None:
    if not state.hands[seat]:
        return "empty"
    return "points" if state.points[seat] >= state.rules.target and DEVIL not in state.hands[seat] else None


def _leave(state: State, seat: int, how: Exit) -> State:
    left, deck = (*state.left, (seat, how)), state.deck
    if how == "points":
        deck = tuple(shuffled(deck + state.hands[seat], state.seed, f"deck {len(left)}"))
    return _noted(_holding(replace(state, left=left, deck=deck), {seat: ()}), Event(seat, "leave"))


def _moved(state: State, cards: Cards, giver: int, taker: int) -> State:
    hands = state.hands
    return _holding(state, {giver: without(hands[giver], cards), taker: in_order(hands[taker] + cards)})


def _holding(state: State, changed: dict[int, Cards]) -> State:
    return replace(state, hands=tuple(changed.get(seat, hand) for seat, hand in enumerate(state.hands)))


def _noted(state: State, event: Event) -> State:
    return replace(state, history=(*state.history, event._replace(turn=state.turn)))
