"""Records that name only a preset and its switches verify for ever."""

from dataclasses import replace

import pytest

from engine import GAMES
from engine.record import read, version1_rules, write
from engine.record.version1 import PRESETS
from tests.engine.record.samples import VERSION1, VERSION1_NAMES, lines_of, refusal, text_of, with_line


@pytest.mark.parametrize("name", VERSION1_NAMES)
def test_it_verifies_and_can_be_written_in_version_2(name):
    text = text_of(name, VERSION1)
    record = read(text)
    assert text.startswith("thirteen record 1 ")
    assert f"scores {' '.join(map(str, record.scores))} [" in text
    assert read(write(record)) == record


def test_no_released_preset_has_changed():
    for name, presets in PRESETS.items():
        for preset in presets:
            assert GAMES[name].load_rules(version1_rules(name, preset, {})) == GAMES[name].presets[preset]


@pytest.mark.parametrize("name", VERSION1_NAMES)
def test_it_reads_the_same_when_its_preset_is_changed_or_removed(name, monkeypatch):
    record = read(text_of(name, VERSION1))
    game = GAMES[record.game]
    change = {"mixed_points": -1, "target": 1} if game.name == "house" else {"seats": range(2, 3)}
    monkeypatch.setitem(game.presets, record.preset, replace(game.presets[record.preset], **change))
    assert read(text_of(name, VERSION1)) == record
    monkeypatch.setattr(game, "presets", {})
    assert read(text_of(name, VERSION1)) == record


def test_a_switch_keeps_its_final_value_whatever_follows_it():
    rules = version1_rules("thirteen", "classic", {"scoring": "winner", "target": 10})
    assert (rules["scoring"], rules["target"]) == ("winner", 10)


@pytest.mark.parametrize(
    ("number", "line", "problem"),
    [
        (3, "preset northern", "'northern' is not one of classic, party, southern"),
        (4, "switch bomb_ladder on", "'bomb_ladder' is not a switch"),
        (4, "rule instant_wins on", "expected seats"),
        (5, "switch target soon", "target cannot be 'soon'"),
        (5, "switch instant_wins on", "instant_wins is set twice"),
    ],
)
def test_an_error_names_its_line(number, line, problem):
    error = refusal(with_line(lines_of("thirteen/classic-later-deal", VERSION1), number - 1, line))
    assert (error.line, problem in str(error)) == (number, True)
