"""The recorded games replay, and each shows what its comment says."""

import re
import runpy
import sys
from dataclasses import replace
from itertools import pairwise

import pytest

from engine import GAMES
from engine.cards import JOKER, Rank
from engine.chance import mixed, seal
from engine.ramee import arrange
from engine.record import hands_in, read, replay, write
from tests.engine.record.samples import NAMES, ROOT, VERSION1, VERSION1_NAMES, lines_of, path_of, text_of


def end_of(name):
    *_, end = replay(read(text_of(name)))
    return end


def ranks_beaten(name):
    """For each play that beat another: the ranks on the table, and the ranks played."""
    plays = [(old.to_beat, new.history[-1][1].cards) for old, new in pairwise(replay(read(text_of(name))))]
    return [[[card.rank for card in cards] for cards in play] for play in plays if all(play)]


@pytest.mark.parametrize("name", NAMES)
def test_a_recorded_game_replays_to_its_scores_and_is_written_the_same(name):
    record = read(text_of(name))
    game = GAMES[record.game]
    states = list(replay(record))
    assert [game.to_move(state) for state in states] == [*(seat for seat, _ in record.moves), None]
    assert tuple(game.scores(states[-1])) == record.scores
    assert write(record).splitlines() == lines_of(name)


def test_every_preset_has_a_recorded_game():
    records = [read(text_of(name)) for name in NAMES]
    presets = {(name, preset) for name, game in GAMES.items() for preset in game.presets}
    assert {(record.game, record.preset) for record in records} == presets


def test_the_thirteen_records_show_their_rules():
    assert any(old == [Rank.TWO] and len(new) > 1 for old, new in ranks_beaten("thirteen/classic-bomb"))
    assert any((len(old), len(new)) == (6, 4) for old, new in ranks_beaten("thirteen/southern-ladder"))
    plays = [move.cards for _, move in end_of("thirteen/classic-two-packs").history]
    assert any(len(set(cards)) < len(cards) for cards in plays)
    assert end_of("thirteen/classic-later-deal").history[0][0] == 2
    assert Rank.TWO in {card.rank for hand in end_of("thirteen/party-cards").hands for card in hand}
    assert end_of("thirteen/party-instant-win").instant_win[1] == "six pairs"
    assert any(chop.relieves is not None for chop in end_of("thirteen/tienlen-chain").chops)
    assert any(
        turn.had_passed and turn.move.cards for turn in end_of("thirteen/tienlen-after-a-pass").turns()
    )
    assert end_of("thirteen/demla-frozen").frozen
    assert end_of("thirteen/mienbac").chops


def test_the_ramee_records_show_their_rules():
    assert end_of("ramee/points-drops").out == ("dropped", None, "wrong", "dropped", None, None)
    assert end_of("ramee/ramee-wrong-declaration").out == (None, "wrong", None)
    married = end_of("ramee/twentyone")
    assert "dropped" in married.out
    assert max(arrange(hand, married.wild, married.rules).value for hand in married.hands) >= 100
    dublees = end_of("ramee/twentyone-dublees")
    assert len(arrange(dublees.hands[dublees.winner], dublees.wild, dublees.rules).melds) == 8
    rebuilt = end_of("ramee/ramee-rebuilt-stock")
    assert rebuilt.cut == JOKER
    assert "draw stock" in {event.verb for event in rebuilt.history[rebuilt.rebuilt_at[0] :]}


@pytest.fixture
def stranger(tmp_path, monkeypatch, capsys):
    """Runs the script in the docs on a file, and gives what it printed."""
    page = (ROOT / "docs" / "fair-deals.md").read_text(encoding="utf-8")
    (source,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(source.splitlines()) <= 20
    script = tmp_path / "check.py"
    script.write_text(source, encoding="utf-8")

    def check(path):
        monkeypatch.setattr(sys, "argv", [script.name, str(path)])
        runpy.run_path(str(script))
        return capsys.readouterr().out

    return check


@pytest.mark.filterwarnings("ignore::ResourceWarning")
class TestTheScriptInTheDocs:
    @pytest.mark.parametrize("name", NAMES)
    def test_agrees_with_each_recorded_game(self, stranger, name):
        assert stranger(path_of(name)) == f"Dealt as sealed by {seal(read(text_of(name)).seed)}\n"

    @pytest.mark.parametrize("name", VERSION1_NAMES)
    def test_agrees_with_each_version_1_record(self, stranger, name):
        assert stranger(path_of(name, VERSION1)).startswith("Dealt as sealed")

    @pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
    def test_knows_the_deal_for_every_preset_and_number_of_seats(self, stranger, tmp_path, game):
        path, sample = tmp_path / "record.txt", read(text_of("thirteen/classic"))
        for preset, rules in game.presets.items():
            for seats in game.seat_counts(rules):
                hands = hands_in(game, game.deal(rules, seats, mixed(sample.seed, sample.taps)), seats)
                path.write_text(
                    write(replace(sample, game=game.name, preset="any", rules=rules, hands=hands))
                )
                assert stranger(path).startswith("Dealt as sealed"), (preset, seats)

    @pytest.mark.parametrize("key", ["seal ", "seed ", "taps ", "hand 1 "])
    def test_notices_a_change(self, stranger, tmp_path, key):
        path = tmp_path / "record.txt"
        path.write_text(text_of("thirteen/classic").replace(f"\n{key}", f"\n{key}1"))
        assert stranger(path).startswith("NOT dealt")
