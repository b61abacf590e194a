"""A state as JSON: the hands as dealt, and the moves since.

Loading makes the moves again, so it can only give a state that play could reach.
"""

from collections import Counter
from dataclasses import fields
from functools import lru_cache
from itertools import chain

from engine.cards import cards_text, parse_cards
from engine.game import IllegalMove, Json, Opening
from engine.thirteen.move import Move
from engine.thirteen.rules import HAND_SIZE, Rules, cards_for
from engine.thirteen.shapes import lowest_first
from engine.thirteen.state import State, after, start


def dump(state: State) -> Json:
    return {
        "rules": _dump_rules(state.rules),
        "first": state.opening.first,
        "last_winner": state.opening.last_winner,
        "dealt": [
            cards_text(lowest_first(hand + state.played(seat))) for seat, hand in enumerate(state.hands)
        ],
        "moves": [cards_text(move.cards) for _, move in state.history],
    }


def load(dumped: Json) -> State:
    dealt = [parse_cards(text) for text in _texts(dumped["dealt"])]
    if any(len(hand) != HAND_SIZE for hand in dealt):
        raise ValueError(f"a stored hand is not {HAND_SIZE} cards")
    if Counter(chain(*dealt)) - Counter(cards_for(len(dealt))):
        raise ValueError("the stored hands hold a card that the pack does not")
    state = start(_load_rules(dumped["rules"]), dealt, Opening(dumped["first"], dumped["last_winner"]))
    moves = list(map(_load_move, _texts(dumped["moves"])))
    try:
        return after(state, moves)
    except IllegalMove as error:
        raise ValueError(f"a stored move is illegal: {error.reason}") from None


def _texts(dumped: Json) -> list[str]:
    if not isinstance(dumped, list) or not all(isinstance(text, str) for text in dumped):
        raise TypeError("stored cards are a list of strings")
    return dumped


@lru_cache(maxsize=1024)
def _load_move(text: str) -> Move:
    return Move(parse_cards(text))


def _dump_rules(rules: Rules) -> Json:
    return {field.name: getattr(rules, field.name) for field in fields(Rules)} | {
        "seats": [rules.seats[0], rules.seats[-1]],
        "instant_hands": list(rules.instant_hands),
    }


def _load_rules(dumped: Json) -> Rules:
    # By name, since a default must not stand in for a field that was lost.
    values = {field.name: dumped[field.name] for field in fields(Rules)}
    fewest, most = values["seats"]
    values["seats"] = range(fewest, most + 1)
    values["instant_hands"] = tuple(values["instant_hands"])
    return Rules(**values)
