"""Dumps a deal of Thirteen to JSON and loads it back: the hands as dealt, and the moves since.

Loading makes the moves again, so it can only give a state that play could reach.
"""

from collections import Counter
from functools import lru_cache
from itertools import chain

from engine.cards import cards_text, parse_cards
from engine.game import IllegalMove, Json, Opening
from engine.options import dump_rules, load_rules
from engine.thirteen.play import after
from engine.thirteen.rules import HAND_SIZE, Rules, cards_for
from engine.thirteen.shapes import lowest_first
from engine.thirteen.state import Move, State, start


def dump(state: State) -> Json:
    return {
        "rules": dump_rules(state.rules),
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
    state = start(load_rules(Rules, dumped["rules"]), dealt, Opening(dumped["first"], dumped["last_winner"]))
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
