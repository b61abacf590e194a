"""Each game is a class that mypy holds to `Game`, loads only what it needs, and has no import circle."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module

import pytest
from mypy import api

from engine import GAMES
from engine.game import Game, Reason
from tests.engine.record.samples import ROOT


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sound", "planted", "error"),
    [
        ("    def feats(", "    def losing_card(self, view: View) -> None: ...\n    def feats(", "override"),
        ("def feats(self, view: View", "def feats(self, view: State", "override"),
        ("def winning_cards(", "def winners_cards(", "abstract"),
    ],
    ids=["a lacking parameter", "a state for a view", "a lacking method"],
)
def test_mypy_refuses_a_fault_planted_in_a_game(sound, planted, error, monkeypatch):
    monkeypatch.chdir(ROOT)
    source = (ROOT / "engine/ramee/game.py").read_text("utf-8").replace(sound, planted)
    options = ["--config-file=", "--follow-imports=silent", "--cache-dir=.mypy_cache/planted"]
    report, _, status = api.run([*options, "-c", source])
    assert status == 1 and f"[{error}]" in report, report


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_override_is_misspelt(game):
    """mypy would take it for a new method, and the default would silently stay in force."""
    names = {name for name in vars(type(game)) if not name.startswith("_")}
    assert names <= {*vars(Game), *Game.__annotations__}


@pytest.mark.parametrize("name", GAMES)
def test_the_coach_and_the_stronger_levels_are_imported_at_first_use(name):
    program = f"""
import sys
from bot.games import WORDS
from engine import GAMES

def loaded():
    parts = "coach", "players.hard", "players.expert", "players.margin"
    return [part for part in parts if f"engine.{name}.{{part}}" in sys.modules]

game, _ = GAMES["{name}"], WORDS["{name}"]
assert loaded() == [], loaded()
game.coach
assert loaded() == ["coach"], loaded()
game.computers["hard"]
assert loaded() == ["coach", "players.hard"], loaded()
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


@pytest.mark.parametrize("name", GAMES)
def test_the_screens_word_every_reason_that_the_engine_can_give(name):
    source = ast.parse((ROOT / "engine" / name / "coach.py").read_text("utf-8"))
    functions = [node for node in ast.walk(source) if isinstance(node, ast.FunctionDef)]
    # Warnings are worded apart, and test_warnings.py reads them.
    nodes = [
        node
        for each in functions
        if each.name not in ("warnings", "_rotting", "_twos_in_the_way")
        for node in ast.walk(each)
    ]
    calls = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "Reason"]
    codes = {
        node.value for call in calls for node in ast.walk(call.args[0]) if isinstance(node, ast.Constant)
    }
    worded = import_module(f"bot.games.{name}.coaching").worded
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
