"""Every game's folder has the same files, with the contract's functions in them, and no import circle."""

import ast
from graphlib import TopologicalSorter
from importlib import import_module
from inspect import signature

import pytest

from engine import GAMES
from engine.game import Game, Reason
from tests.engine.record.samples import ROOT

COMMON = "rules move position state legal play view imagine scoring stored assist contrast warnings lesson"
PLAYERS = "__init__ easy normal hard review"


@pytest.mark.parametrize("name", GAMES)
def test_each_game_has_the_common_files(name):
    folder = ROOT / "engine" / name
    assert {path.stem for path in folder.glob("*.py")} >= set(COMMON.split())
    assert {path.stem for path in folder.glob("players/*.py")} >= set(PLAYERS.split())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_has_every_function_of_the_contract_with_its_parameters(game):
    methods = {name: method for name, method in vars(Game).items() if callable(method) and name[0] != "_"}
    assert "apply" in methods
    for name, method in methods.items():
        assert ["self", *signature(getattr(game, name)).parameters] == list(signature(method).parameters), (
            name
        )


@pytest.mark.parametrize("name", GAMES)
def test_the_screens_word_every_reason_that_the_engine_can_give(name):
    paths = (ROOT / "engine" / name / file for file in ("assist.py", "contrast.py"))
    source = ast.parse("".join(path.read_text("utf-8") for path in paths))
    calls = [
        node for node in ast.walk(source) if isinstance(node, ast.Call) and ast.unparse(node.func) == "Reason"
    ]
    codes = {
        node.value for call in calls for node in ast.walk(call.args[0]) if isinstance(node, ast.Constant)
    }
    worded = import_module(f"bot.words.games.{name}.hints").worded
    assert len({worded(Reason(code)) for code in codes}) == len(codes) > 5


def test_no_import_goes_round_in_a_circle_even_inside_a_function():
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in ROOT.glob("engine/**/*.py")
    }

    def imported_by(path):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                yield from (name if name in paths else node.module for name in names)

    graph = {module: set(imported_by(path)) & paths.keys() for module, path in paths.items()}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("engine.house.players.stand_in") < order.index("engine.house.players.normal")
