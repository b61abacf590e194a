"""House Thirteen behind the contract of `engine.game`."""

from collections.abc import Callable, Mapping
from random import Random
from typing import ClassVar

from engine.house import imagine, legal, move, players, rules, scoring, state, stored, turn, view
from engine.house.move import Move
from engine.house.rules import SEATS, Rules
from engine.house.state import State
from engine.house.view import View


class House:
    name = "house"
    presets = rules.PRESETS
    switches = rules.SWITCHES
    computers: ClassVar[Mapping[str, Callable[[View, Random], Move]]] = {
        "easy": players.easy,
        "normal": players.normal,
        "hard": players.hard,
    }

    switched = staticmethod(rules.switched)
    deal = staticmethod(state.deal)
    moves = staticmethod(legal.moves)
    apply = staticmethod(turn.apply)
    view = staticmethod(view.view)
    safe_move = staticmethod(players.safe_move)
    imagine = staticmethod(imagine.imagine)
    scores = staticmethod(scoring.scores)
    places = staticmethod(scoring.places)
    match_places = staticmethod(scoring.match_places)
    dump = staticmethod(stored.dump)
    load = staticmethod(stored.load)
    parse_move = staticmethod(move.parse_move)

    def seat_counts(self, rules: Rules) -> range:
        return SEATS

    def to_move(self, state: State) -> int | None:
        return state.to_move

    def is_mid_turn(self, state: State) -> bool:
        return state.is_mid_turn
