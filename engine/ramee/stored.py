"""Dumps a deal of Ramee to JSON and loads it back: the piles as they lie, and a few letters a move.

A deal can run to 960 moves and is loaded at every tap, so loading checks the piles and replays nothing.
"""

from collections import Counter
from functools import cache
from itertools import chain
from typing import TypeVar

from engine.cards import cards_text, parse_cards
from engine.game import Json, Opening, check_seat, check_table
from engine.options import dump_rules, load_rules
from engine.ramee.play import MOST_ROUNDS
from engine.ramee.rules import Rules, cards_for, hand_size
from engine.ramee.state import Cards, Event, State, by_suit

T = TypeVar("T")

_LETTERS = {"draw stock": "s", "draw open": "o", "discard": "d", "declare": "f", "drop": "x"}
_VERBS = {letter: verb for verb, letter in _LETTERS.items()}


def dump(state: State) -> Json:
    return {
        "rules": dump_rules(state.rules),
        "seed": state.seed.hex(),
        "first": state.first,
        "to_move": state.to_move,
        "round": state.round,
        "winner": state.winner,
        "out": list(state.out),
        "penalties": list(state.penalties),
        "hands": list(map(cards_text, state.hands)),
        "face_down": list(map(cards_text, state.face_down)),
        "drawn": state.drawn and str(state.drawn),
        "cut": str(state.cut),
        "stock": cards_text(state.stock),
        "open_pile": cards_text(state.open_pile),
        "first_card_remains": state.first_card_remains,
        "rebuilt_at": list(state.rebuilt_at),
        "rebuilt_from": cards_text(state.rebuilt_from),
        "history": " ".join(map(_dump_event, state.history)),
        **({"totals": list(state.totals)} if state.totals else {}),
        **({"closing_cards": cards_text(state.closing_cards)} if state.closing_cards else {}),
    }


def load(dumped: Json) -> State:
    (cut,) = _load_cards(dumped["cut"])
    (drawn,) = (None,) if dumped["drawn"] is None else _load_cards(dumped["drawn"])
    state = State(
        rules=load_rules(Rules, dumped["rules"]),
        seed=bytes.fromhex(dumped["seed"]),
        first=dumped["first"],
        to_move=dumped["to_move"],
        round=_of_type(int, dumped["round"]),
        winner=dumped["winner"],
        out=tuple(_of_type(list, dumped["out"])),
        penalties=_load_numbers(dumped["penalties"]),
        totals=_load_numbers(dumped.get("totals", [])),
        hands=tuple(by_suit(_load_cards(hand)) for hand in _of_type(list, dumped["hands"])),
        face_down=tuple(map(_load_cards, _of_type(list, dumped["face_down"]))),
        drawn=drawn,
        cut=cut,
        stock=_load_cards(dumped["stock"]),
        open_pile=_load_cards(dumped["open_pile"]),
        first_card_remains=_of_type(bool, dumped["first_card_remains"]),
        rebuilt_at=_load_numbers(dumped["rebuilt_at"]),
        rebuilt_from=_load_cards(dumped["rebuilt_from"]),
        history=tuple(map(_load_event, _of_type(str, dumped["history"]).split())),
        closing_cards=_load_cards(dumped.get("closing_cards", "")),
    )
    _check_seats(state)
    _check_cards(state)
    return state


def _check_seats(state: State) -> None:
    seats = len(state.hands)
    check_table(state.rules.seats, seats, Opening(state.first, totals=state.totals))
    if not len(state.out) == len(state.penalties) == len(state.face_down) == seats:
        raise ValueError(f"the stored deal is not of {seats} seats throughout")
    if any(how not in (None, "dropped", "wrong") for how in state.out):
        raise ValueError("a stored seat is out for no known reason")
    for mover in {event.seat for event in state.history}:
        check_seat(mover, seats)
    for seat in (state.to_move, state.winner):
        if seat is not None:
            check_seat(seat, seats)
            if state.out[seat]:
                raise ValueError(f"seat {seat} is out, and can neither move nor win")
    if not 1 <= state.round <= MOST_ROUNDS:
        raise ValueError(f"a deal has no round {state.round}")


def _check_cards(state: State) -> None:
    seats = len(state.hands)
    cards = chain([state.cut], state.stock, state.open_pile, *state.hands, *state.face_down)
    if Counter(cards) != Counter(cards_for(state.rules, seats)):
        raise ValueError("the stored cards do not add up to the packs")
    drawer = state.to_move if state.has_drawn else None
    for seat, hand in enumerate(state.hands):
        if len(hand) != hand_size(state.rules, seats) + (seat == drawer):
            raise ValueError(f"seat {seat} cannot hold {len(hand)} cards")
    if state.drawn not in ((None,) if drawer is None else state.hands[drawer]):
        raise ValueError("the stored draw does not fit the mover's hand")
    if state.closing_cards and (len(state.closing_cards) != 2 or state.to_move is not None):
        raise ValueError("the stored closing cards are not the draw and the discard that ended the deal")


@cache
def _dump_event(event: Event) -> str:
    return f"{event.seat}{_LETTERS[event.verb]}{event.card or ''}"


@cache
def _load_event(word: str) -> Event:
    """`0s`, `3o10H`: the seat, the verb's letter, and the card if it was seen."""
    seat, verb, cards = int(word[0]), _VERBS[word[1:2]], parse_cards(word[2:])
    if len(cards) != (verb in ("draw open", "discard")):
        raise ValueError(f"{word!r} is not a stored move")
    return Event(seat, verb, *cards)


def _load_cards(dumped: Json) -> Cards:
    return parse_cards(_of_type(str, dumped))


def _load_numbers(dumped: Json) -> tuple[int, ...]:
    return tuple(_of_type(int, number) for number in _of_type(list, dumped))


def _of_type(kind: type[T], dumped: Json) -> T:
    if type(dumped) is not kind:
        raise TypeError(f"a stored {type(dumped).__name__} should be of type {kind.__name__}")
    return dumped
