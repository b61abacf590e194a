from dataclasses import replace
from hashlib import sha256

import pytest

from engine import IllegalMove
from engine.record import read, record_of, write
from tests.engine.record.samples import lines_of, text_of

RECORD = read(text_of("thirteen/classic"))
MOVES = tuple(move for _, move in RECORD.moves)


def again(record, **changes):
    kept = ("game", "preset", "rules", "seats", "opening", "seed", "taps")
    given = {name: getattr(record, name) for name in kept} | {"moves": [move for _, move in record.moves]}
    return record_of(**given | changes)


@pytest.mark.parametrize("name", ["thirteen/party-instant-win", "ramee/points-drops", "house/five-players"])
def test_the_hands_movers_and_scores_are_worked_out(name):
    record = read(text_of(name))
    assert again(record) == record


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"moves": MOVES[:-1]}, "the deal is not over"),
        ({"moves": (*MOVES, "pass")}, "a move follows the end"),
        ({"moves": ("pass",)}, "leader cannot pass"),
        ({"taps": ("12", "Ab")}, "'Ab' is not a tap's id"),
        ({"taps": ("1:2",)}, "is not a tap's id"),
        ({"taps": ("",)}, "is not a tap's id"),
        ({"preset": "My own"}, "is not a preset's name"),
    ],
)
def test_no_record_is_made_that_would_not_verify(changes, problem):
    with pytest.raises((ValueError, IllegalMove), match=problem):
        again(RECORD, **changes)


def test_the_preset_is_only_a_label():
    assert read(write(again(RECORD, preset="long-gone"))) == replace(RECORD, preset="long-gone")


@pytest.mark.parametrize(
    ("option", "value", "written"),
    [
        ("target", 1, "1"),
        ("instant_wins", False, "off"),
        ("auto_pass", None, "none"),
        ("scoring", "winner", "winner"),
        ("seats", range(3, 6), "(3; 5)"),
        ("instant_hands", (), "()"),
        ("instant_hands", ("3 to A",), "(3 to A)"),
        ("instant_hands", ("3 to A and a 2", "four 2s"), "(3 to A and a 2; four 2s)"),
    ],
)
def test_every_kind_of_option_comes_back_as_it_was(option, value, written):
    rules = replace(RECORD.rules, **{option: value})
    text = write(replace(RECORD, rules=rules))
    assert f"\nrule {option} {written} [" in text
    assert repr(read(text).rules) == repr(rules)


def test_the_marks_and_the_checksum_are_the_ones_written_down():
    *lines, last = lines_of("house/six-players")
    so_far = b""
    for line in lines:
        words, mark = line.rsplit(" ", 1)
        so_far += f"{words.lower()}\n".encode()
        assert mark == f"[{sha256(so_far).hexdigest()[:4]}]"
    assert last == f"checksum {sha256(so_far).hexdigest()}"


def test_names_are_comments_that_can_do_no_harm():
    names = ["Nguyễn क्\u200dष", "a\nseats 3\r\u2028b\x85c", "\x1b[2J\0\u202e\ud800x", "y" * 500]
    text = write(RECORD, names=names)
    assert [line for line in text.splitlines() if line.startswith("#")] == [
        "# Seat 0: Nguyễn क्\u200dष",
        "# Seat 1: a seats 3 b c",
        "# Seat 2: [2Jx",
        "# Seat 3: " + "y" * 64,
    ]
    assert read(text) == RECORD
