from dataclasses import replace
from pathlib import Path

import pytest

from engine import GAMES
from engine.record import RecordError, read, replay, write

SEEDS = Path(__file__).resolve().parents[2] / "seeds"
RECORDS = sorted(SEEDS.glob("*/*.txt"))


def lines_of(path):
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


@pytest.fixture
def lines():
    return lines_of(SEEDS / "thirteen" / "classic-later-deal.txt")


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_recorded_game_replays_to_its_scores_and_is_written_the_same(path):
    record = read(path.read_text(encoding="utf-8"))
    game = GAMES[record.game]
    states = list(replay(record))
    assert [game.to_move(state) for state in states] == [*(seat for seat, _ in record.moves), None]
    assert tuple(game.scores(states[-1])) == record.scores
    assert write(record).splitlines() == lines_of(path)


def test_every_preset_has_a_recorded_game():
    records = [read(path.read_text(encoding="utf-8")) for path in RECORDS]
    presets = {(name, preset) for name, game in GAMES.items() for preset in game.presets}
    assert {(record.game, record.preset) for record in records} == presets


def test_every_kind_of_setting_comes_back_as_it_was(lines):
    switches = (("target", 1), ("instant_wins", False), ("auto_pass", None), ("scoring", "places"))
    record = replace(read("\n".join(lines)), switches=switches)
    assert "switch target 1\nswitch instant_wins off\nswitch auto_pass none\n" in write(record)
    assert read(write(record)) == record


def test_letter_case_spacing_and_comments_do_not_matter(lines):
    untidy = "\r\n\r\n".join(f" {line.upper().replace(' ', '  ')} # so " for line in lines)
    assert read(untidy) == read("\n".join(lines))


@pytest.mark.parametrize(
    ("number", "line", "problem"),
    [
        (1, "game snap", "'snap' is not one of thirteen"),
        (2, "preset northern", "'northern' is not one of classic, party, southern"),
        (2, "seats 3", "expected preset"),
        (3, "switch jokers on", "'jokers' is not a switch"),
        (3, "switch target soon", "target cannot be 'soon'"),
        (4, "seats 9", "'9' is not one of 2, 3"),
        (5, "first 3", "'3' is not one of 0, 1, 2"),
        (6, "last_winner -1", "'-1' is not one of 0, 1, 2, none"),
        (7, "seed xyz", "hexadecimal"),
        (8, "0 pass", "not your turn"),
        (8, "2 pass", "leader cannot pass"),
        (8, "2 play 1S", "is not a card"),
        (9, "0 dance", "is not a move"),
        (9, "scores 0 0 0", "the deal is not over"),
    ],
)
def test_an_error_names_its_line(lines, number, line, problem):
    lines[number - 1] = line
    with pytest.raises(RecordError, match=f"^line {number}: .*{problem}"):
        read("\n".join(lines))


def test_wrong_scores_are_answered_with_the_right_ones(lines):
    with pytest.raises(RecordError, match=f"line {len(lines)}: the scores are {lines[-1][7:]}"):
        read("\n".join([*lines[:-1], "scores 9 9 9"]))


def test_a_record_cut_short_is_refused_where_it_stops(lines):
    for length in range(len(lines)):
        with pytest.raises(RecordError, match=f"line {length + 1}: expected"):
            read("\n".join(lines[:length]))


def test_nothing_may_follow_the_scores(lines):
    with pytest.raises(RecordError, match=f"line {len(lines) + 2}: expected the end"):
        read("\n".join([*lines, "", "0 pass"]))
