"""A state holds every hand, so mypy must not let one pass for a view."""

import re

import pytest
from mypy import api

from tests.engine.record.samples import ROOT

START = [
    "",
    "from bot.games import DISPLAYS, WORDS",
    "from bot.games.keyboard import Choosing",
    "from engine import GAMES",
    "from engine.computer import choose",
    'game, screens = GAMES["thirteen"], WORDS["thirteen"]',
    'state = game.deal(game.presets["classic"], 4, b"seed")',
    "view = game.view(state, 0)",
    "",
]
USES = [
    'choose(game, {}, "easy", b"seed")',
    "game.safe_move({})",
    "game.feats({}, 0)",
    "screens.board({}, [])",
    "DISPLAYS['thirteen'].hand_layout({}, [], Choosing())",
    "screens.peek({})",
]


@pytest.mark.slow
def test_mypy_takes_a_view_and_refuses_a_state(monkeypatch):
    monkeypatch.chdir(ROOT)
    lines = [*START, *(use.format(given) for use in USES for given in ("view", "state"))]
    options = ["--config-file=", "--follow-imports=silent", "--cache-dir=.mypy_cache/snippet"]
    report, _, _ = api.run([*options, "-c", "\n".join(lines)])
    refused = [lines[int(number) - 1] for number in re.findall(r"<string>:(\d+): error", report)]
    assert refused == [use.format("state") for use in USES], report
