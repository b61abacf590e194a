"""Dumps a game of House Thirteen to JSON and loads it back: the cards as they lie, and a line a turn.

A game is loaded at every tap, so loading checks that it hangs together and replays nothing.
"""

import re
from collections.abc import Mapping
from itertools import chain
from typing import get_args

from engine.cards import cards_text
from engine.game import Json, Opening, check_seat, check_table
from engine.house.cards import DEVIL, PACK, Cards, in_order, parse_cards, set_points, without
from engine.house.rules import SEATS, Rules
from engine.house.state import FACES, PLAYERS_AT_THE_END, Event, Exit, Question, State, Verb, laid_cards
from engine.options import dump_rules, load_rules

_LETTERS: Mapping[Verb, str] = {
    "draw": "d",
    "lay": "l",
    "take": "t",
    "roll": "r",
    "give": "g",
    "devil": "v",
    "trade": "x",
    "leave": "o",
}
_VERBS = {letter: verb for verb, letter in _LETTERS.items()}
_EVENT = r"(\d)([dgvxr](?=\d)|[lto](?!\d))(\d?)([^/]*)/?(.*)"
"""`0d3F1`, `2r1`, `2x0G1 R4/F2`: the seat, the verb, any other seat or face, the cards, and those given."""


def dump(state: State) -> Json:
    turns: list[list[str]] = [[] for _ in range(state.turn)]
    for event in state.history:
        turns[event.turn - 1].append(_dump_event(event))
    return {
        "rules": dump_rules(state.rules),
        "seed": state.seed.hex(),
        "to_move": state.to_move,
        "question": state.question,
        "draws_left": state.draws_left,
        "face": state.face,
        "points": list(state.points),
        "left": [[seat, how] for seat, how in state.left],
        "hands": list(map(cards_text, state.hands)),
        "deck": cards_text(state.deck),
        "gained": cards_text(state.gained),
        "turns": list(map(",".join, turns)),
    }


def load(dumped: Json) -> State:
    rules = _load_rules(dumped["rules"])
    turns = list(map(_text, _list(dumped["turns"])))
    state = State(
        rules=rules,
        seed=bytes.fromhex(dumped["seed"]),
        to_move=dumped["to_move"],
        turn=len(turns),
        question=dumped["question"],
        draws_left=dumped["draws_left"],
        face=dumped["face"],
        points=tuple(_list(dumped["points"])),
        left=tuple((seat, how) for seat, how in _list(dumped["left"])),
        hands=tuple(in_order(_load_cards(hand)) for hand in _list(dumped["hands"])),
        deck=_load_cards(dumped["deck"]),
        gained=in_order(_load_cards(dumped["gained"])),
        history=tuple(
            _load_event(text, turn, rules)
            for turn, line in enumerate(turns, start=1)
            if line
            for text in line.split(",")
        ),
    )
    _check_seats(state)
    _check_turn(state)
    _check_cards(state)
    return state


def _load_rules(dumped: Json) -> Rules:
    match dumped:
        case {"mixed_points": "+1" | "-1" as text}:  # as the first release wrote it
            dumped = dumped | {"mixed_points": int(text)}
    return load_rules(Rules, dumped)


def _check_seats(state: State) -> None:
    seats = len(state.hands)
    check_table(SEATS, seats, Opening())
    if len(state.points) != seats or any(type(points) is not int for points in state.points):
        raise ValueError(f"the stored points are not {seats} numbers")
    named = {seat for event in state.history for seat in (event.seat, event.other)}
    for seat in (state.to_move, *named, *dict(state.left)):
        if seat is not None:
            check_seat(seat, seats)
    if any(how not in get_args(Exit) for _, how in state.left):
        raise ValueError("a stored seat has left in no known way")
    if sorted(seat for seat, _ in state.left) != [seat for seat in range(seats) if not state.hands[seat]]:
        raise ValueError("the seats that have left are not those without cards")


def _check_turn(state: State) -> None:
    if state.turn == 0 or state.face not in (*FACES, None):
        raise ValueError("the stored turn is not one of this game")
    if len(state.still_in) == PLAYERS_AT_THE_END:
        fits = state.to_move is None and state.question is None
    else:
        fits = state.to_move in state.still_in and state.question in get_args(Question)
    draws = (1, 2) if state.question == "draw" else (0,)
    if not fits or type(state.draws_left) is not int or state.draws_left not in draws:
        raise ValueError("the stored question does not fit the table")


def _check_cards(state: State) -> None:
    if in_order(chain(state.deck, laid_cards(state.history), *state.hands)) != PACK:
        raise ValueError(f"the stored cards do not add up to the {len(PACK)}")
    if DEVIL in state.deck:
        raise ValueError("the stored deck holds a card that never enters it")
    if without(state.gained, () if state.to_move is None else state.hands[state.to_move]):
        raise ValueError("the stored gains are not in the mover's hand")


def _dump_event(event: Event) -> str:
    number = FACES.index(event.face) if event.face else event.other
    cards = cards_text(event.cards) + (f"/{cards_text(event.given)}" if event.given else "")
    return f"{event.seat}{_LETTERS[event.verb]}{'' if number is None else number}{cards}"


def _load_event(text: str, turn: int, rules: Rules) -> Event:
    match = re.fullmatch(_EVENT, text)
    if not match or (match[2] == _LETTERS["roll"] and int(match[3]) >= len(FACES)):
        raise ValueError("a stored event cannot be read")
    seat, verb, cards = int(match[1]), _VERBS[match[2]], parse_cards(match[4])
    if verb == "roll":
        return Event(seat, verb, face=FACES[int(match[3])], turn=turn)
    other = int(match[3]) if match[3] else None
    points = set_points(cards, rules) if verb == "lay" else 0
    return Event(seat, verb, other, cards, points=points, given=parse_cards(match[5]), turn=turn)


def _load_cards(dumped: Json) -> Cards:
    return parse_cards(_text(dumped))


def _text(dumped: Json) -> str:
    if not isinstance(dumped, str):
        raise TypeError(f"a stored {type(dumped).__name__} should be text")
    return dumped


def _list(dumped: Json) -> list[Json]:
    if not isinstance(dumped, list):
        raise TypeError(f"a stored {type(dumped).__name__} should be a list")
    return dumped
