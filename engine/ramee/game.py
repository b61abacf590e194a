"""Ramee behind the contract of `engine.game`."""

from collections.abc import Callable, Mapping
from random import Random
from typing import ClassVar

from engine.ramee import imagine, move, players, rules, scoring, state, stored, view
from engine.ramee.move import Move
from engine.ramee.rules import Rules
from engine.ramee.state import State
from engine.ramee.view import View


class Ramee:
    name = "ramee"
    presets = rules.PRESETS
    switches = rules.SWITCHES
    computers: ClassVar[Mapping[str, Callable[[View, Random], Move]]] = {
        "easy": players.easy,
        "normal": players.normal,
        "hard": players.hard,
    }

    switched = staticmethod(rules.switched)
    deal = staticmethod(state.deal)
    moves = staticmethod(state.moves)
    apply = staticmethod(state.apply)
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
        return rules.seats

    def to_move(self, state: State) -> int | None:
        return state.to_move

    def is_mid_turn(self, state: State) -> bool:
        return state.has_drawn
