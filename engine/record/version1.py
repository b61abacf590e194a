"""The rules that a version 1 record means when it names a preset and its switches.

These are the presets of the release that wrote such records. Never change them.
"""

from collections.abc import Mapping
from copy import deepcopy

from engine.game import Json, Setting

_CLASSIC: dict[str, Json] = {
    "seats": [2, 8],
    "longest_pair_run": None,
    "quad_takes_two_twos": False,
    "pairs_take_many_twos": True,
    "bomb_ladder": False,
    "instant_hands": ["four 2s", "3 to A"],
    "winner_opens": True,
    "instant_wins": True,
    "target": None,
    "scoring": "winner",
    "auto_pass": None,
}
_PARTY = _CLASSIC | {
    "seats": [4, 4],
    "longest_pair_run": 3,
    "pairs_take_many_twos": False,
    "instant_hands": ["four 2s", "six pairs", "three triples", "3 to A and a 2"],
    "winner_opens": False,
}
_SOUTHERN = _CLASSIC | {
    "seats": [2, 4],
    "quad_takes_two_twos": True,
    "bomb_ladder": True,
    "instant_hands": ["four 2s", "six pairs", "3 to A"],
    "scoring": "places",
}
_RAMEE: dict[str, Json] = {
    "seats": [2, 8],
    "always_13": False,
    "printed_jokers": 2,
    "many_jokers": False,
    "strict_sets": False,
    "runs_needed": 1,
    "joker_points": 10,
    "melds_need_runs": False,
    "cap": None,
    "wrong_declaration": 100,
    "winner_collects_penalties": False,
    "drop_costs": None,
    "may_take_jokers": True,
    "deals": 1,
    "assist": True,
}
_POINTS = _RAMEE | {
    "seats": [2, 6],
    "always_13": True,
    "printed_jokers": 1,
    "many_jokers": True,
    "strict_sets": True,
    "runs_needed": 2,
    "joker_points": 0,
    "melds_need_runs": True,
    "cap": 80,
    "wrong_declaration": 80,
    "winner_collects_penalties": True,
    "drop_costs": [20, 40],
    "may_take_jokers": False,
}

PRESETS: Mapping[str, Mapping[str, dict[str, Json]]] = {
    "thirteen": {"classic": _CLASSIC, "party": _PARTY, "southern": _SOUTHERN},
    "ramee": {"ramee": _RAMEE, "points": _POINTS},
    "house": {"house": {"target": 13, "mixed_points": 1}},
}
_SWITCHES = {
    "thirteen": ("instant_wins", "target", "scoring", "auto_pass"),
    "ramee": ("deals", "assist"),
    "house": ("target", "mixed_points"),
}


def version1_rules(game_name: str, preset: str, switches: Mapping[str, Setting]) -> dict[str, Json]:
    """The full rules, fit for `Game.load_rules`. Each switch has its final value, and moves no other."""
    if preset not in PRESETS.get(game_name, ()):
        raise ValueError(f"version 1 has no game {game_name!r} with a preset {preset!r}")
    for switch in switches:
        if switch not in _SWITCHES[game_name]:
            raise ValueError(f"{switch!r} is not a switch: choose from {', '.join(_SWITCHES[game_name])}")
    return deepcopy(PRESETS[game_name][preset]) | dict(switches)
