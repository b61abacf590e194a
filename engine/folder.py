"""Puts a game together from its folder, in which every game has the same files."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from random import Random
from typing import Any, cast

from engine.game import AnyGame
from engine.lazy import Lazy
from engine.options import dump_rules, load_rules

FUNCTIONS = {
    "rules": ("switched", "seat_counts", "menu"),
    "move": ("parse_move",),
    "state": ("deal",),
    "play": ("moves", "apply", "is_mid_turn"),
    "view": ("view",),
    "imagine": ("imagine",),
    "scoring": ("scores", "places", "match_places", "match_rules", "winning_cards", "losing_card", "feats"),
    "stored": ("dump", "load"),
    "assist": ("forced_move", "early_objection", "shortcut"),
    "players": ("safe_move",),
}
"""The functions of `Game` that each game writes for itself, by the file that holds them."""


class _FolderGame:
    """A `Game` whose methods are the functions in `engine/<name>/`."""

    def __init__(self, name: str) -> None:
        files = {file: import_module(f"engine.{name}.{file}") for file in FUNCTIONS}
        for file, functions in FUNCTIONS.items():
            for function in functions:
                setattr(self, function, getattr(files[file], function))
        self.name = name
        self.presets, self.switches = files["rules"].PRESETS, files["rules"].SWITCHES
        self.dump_rules, self.load_rules = dump_rules, partial(load_rules, files["rules"].Rules)
        # A level is imported when first needed, so that a cold start does not pay for `hard`'s thinking.
        self.computers = Lazy({level: partial(_computer, name, level) for level in files["players"].LEVELS})

    def to_move(self, state: Any) -> Any:
        return state.to_move

    def margin(self, view: Any, made: Any, better: Any, random: Random) -> Any:
        return import_module(f"engine.{self.name}.players.review").margin(view, made, better, random)

    def lesson(self) -> Any:
        return import_module(f"engine.{self.name}.lesson").LESSON


def game_in(folder: str) -> AnyGame:
    return cast(AnyGame, _FolderGame(folder))


def _computer(folder: str, level: str) -> Callable[..., object]:
    choose: Callable[..., object] = import_module(f"engine.{folder}.players.{level}").choose
    return choose
