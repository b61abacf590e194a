"""Any one change fails, and is named at its own line."""

import re

import pytest

from engine import GAMES
from engine.record import read, replay
from tests.engine.record.samples import forged, lines_of, refusal, text_of, with_line

ONE_OF_EACH = ["thirteen/classic", "ramee/ramee", "house/five-players"]
CARD = re.compile(r"\b(?:\w{1,2}[SCDH]|JK|[GRF]\d+|DEVIL)\b")


def assert_each_is_named(lines, changes):
    assert changes
    for index, line in changes:
        assert refusal(with_line(lines, index, line)).line == index + 1, line


def with_match(match, text):
    return f"{match.string[: match.start()]}{text}{match.string[match.end() :]}"


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_every_changed_card(name):
    lines = lines_of(name)
    cards = [(index, match) for index, line in enumerate(lines) for match in CARD.finditer(line)]
    kinds = sorted({match[0] for _, match in cards})
    other = dict(zip(kinds, [*kinds[1:], kinds[0]], strict=True))
    assert_each_is_named(lines, [(index, with_match(match, other[match[0]])) for index, match in cards])


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_every_move_changed_to_another_legal_one_or_to_another_seat(name):
    lines, record = lines_of(name), read(text_of(name))
    first = len(lines) - len(record.moves) - 2
    changes = []
    for index, (state, (seat, made)) in enumerate(zip(replay(record), record.moves, strict=False), first):
        others = [str(move) for move in GAMES[record.game].moves(state) if str(move) != made]
        mark = lines[index].split()[-1]
        changes += [(index, f"{seat} {move} {mark}") for move in others[:2]]
        changes.append((index, f"{(seat + 1) % record.seats} {made} {mark}"))
    assert_each_is_named(lines, changes)


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_every_changed_digit_of_the_seal_seed_and_taps(name):
    lines = lines_of(name)
    changes = [
        (index, with_match(digit, f"{(int(digit[0], 16) + 1) % 16:x}"))
        for index, line in enumerate(lines)
        if line.startswith(("seal ", "seed ", "taps "))
        for digit in re.compile("[0-9a-f]").finditer(line, len("seed "))
    ]
    assert_each_is_named(lines, changes)


def test_every_changed_digit_of_the_checksum():
    lines = lines_of("thirteen/party-instant-win")
    digits = re.compile(".").finditer(lines[-1], len("checksum "))
    changes = [(len(lines) - 1, with_match(digit, "1" if digit[0] == "0" else "0")) for digit in digits]
    assert_each_is_named(lines, changes)


def test_every_line_lost_doubled_or_cut_off():
    lines = lines_of("thirteen/classic")
    for index in range(len(lines)):
        assert refusal(lines[:index] + lines[index + 1 :]).line == index + 1
        assert refusal(lines[: index + 1] + lines[index:]).line == index + 2
        assert refusal(lines[:index]).line == index + 1


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("thirteen/classic", "rule auto_pass none", "rule auto_pass off"),
        ("ramee/ramee", "last_winner none", "last_winner 1"),
    ],
)
def test_a_change_that_makes_no_difference_to_the_play(name, old, new):
    lines = lines_of(name)
    changed = [line.replace(old, new) for line in lines]
    assert read("\n".join(forged(changed))).scores == read(text_of(name)).scores
    error = refusal(changed)
    assert changed[error.line - 1].startswith(new)
    assert "does not match its mark" in str(error)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("seed ", "seed 00", "this is not the seed that was sealed"),
        ("taps ", "taps 7 ", "the seed and taps deal seat 0"),
        ("hand 1 ", "hand 1 JK ", "the seed and taps deal seat 1"),
        ("scores ", "scores 9", "the scores are"),
    ],
)
def test_new_marks_do_not_save_a_false_deal(old, new, problem):
    lines = [line.replace(old, new) for line in lines_of("thirteen/classic")]
    assert problem in str(refusal(forged(lines)))
