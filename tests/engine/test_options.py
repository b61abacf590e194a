"""Rules as JSON, and what becomes of older data when a game gains an option."""

import json
from dataclasses import make_dataclass
from pathlib import Path

import pytest

from engine import GAMES
from engine.record import read, replay
from tests.engine.record.samples import VERSION1, text_of

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
RECORDS = {"thirteen": "thirteen/party-cards", "ramee": "ramee/points-drops", "house": "house/five-players"}
FIRST_RELEASE = json.loads((Path(__file__).parent / "first-release-dumps.json").read_text())
"""By game: the state halfway through its record above, as the first release dumped it."""


def add_an_option(game, monkeypatch):
    """Gives the game's rules a new option, `added`, whose default is 7."""
    old = type(game.load_rules({}))
    rules = make_dataclass("Rules", [("added", int, 7)], bases=(old,), frozen=True, kw_only=True)
    monkeypatch.setattr(f"engine.{game.name}.stored.Rules", rules)
    monkeypatch.setattr(game, "rules_type", rules)
    return rules


def halfway(record):
    return list(replay(record))[len(record.moves) // 2]


@every_game
def test_rules_come_back_from_json_with_every_option(game):
    for rules in game.presets.values():
        dumped = json.loads(json.dumps(game.dump_rules(rules)))
        assert dumped == game.dump_rules(rules)
        assert list(dumped) == [
            name for name, value in vars(rules).items() if (name, value) != ("northern", False)
        ]
        assert game.load_rules(dumped) == rules


@every_game
def test_a_lacking_option_takes_its_default(game):
    default = next(iter(game.presets.values()))
    assert game.load_rules({}) == type(default)()


@every_game
def test_an_unknown_option_is_refused(game):
    with pytest.raises(ValueError, match="'luck' is not an option"):
        game.load_rules({"luck": True})


@pytest.mark.parametrize("junk", ["", -2, 1.0, {}, [2.0, 4.0], [[2, 4]]], ids=repr)
@every_game
def test_junk_in_any_option_is_refused_by_name(game, junk):
    for option in game.dump_rules(game.load_rules({})):
        with pytest.raises(ValueError, match=f"^{option} cannot be"):
            game.load_rules({option: junk})


@every_game
def test_a_dump_of_the_first_release_loads(game):
    assert game.load(FIRST_RELEASE[game.name]) == halfway(read(text_of(RECORDS[game.name], VERSION1)))


@every_game
def test_older_dumps_and_records_open_after_an_option_is_added(game, monkeypatch):
    texts = [text_of(RECORDS[game.name], VERSION1), text_of(RECORDS[game.name])]
    before = read(texts[0])
    dumps = [FIRST_RELEASE[game.name], game.dump(halfway(before))]

    rules = add_an_option(game, monkeypatch)

    expected = rules(**vars(before.rules), added=7)
    for record in map(read, texts):
        assert (record.rules, record.scores) == (expected, before.scores)
        assert [game.load(dumped) for dumped in dumps] == [halfway(record)] * 2
