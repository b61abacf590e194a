import io
from random import Random

import pytest
from click.testing import CliRunner

from engine.chance import seal
from engine.record import LARGEST, read
from infra.cli.main import main
from tests.engine.record.samples import path_of, text_of

both = pytest.mark.parametrize("command", ["verify", "replay"])


def thirteen(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def test_verify_prints_the_scores_and_the_seal():
    result = thirteen("verify", path_of("ramee/ramee"))
    assert result.exit_code == 0
    assert result.stdout.splitlines()[:3] == [
        "The record is sound: game ramee, preset ramee, 2 seats, 22 moves.",
        "Scores: 10 for seat 0, -10 for seat 1",
        f"Seal: {seal(read(text_of('ramee/ramee')).seed)}",
    ]


@pytest.mark.parametrize(
    "name", ["thirteen/classic", "thirteen/party-instant-win", "ramee/points-drops", "house/five-players"]
)
def test_replay_shows_every_hand_after_every_move(name):
    record = read(text_of(name))
    dealt, *moves, scores = map(str.splitlines, thirteen("replay", path_of(name)).stdout.split("\n\n"))
    assert dealt[1:] == [f"  Seat {seat}: {' '.join(hand)}" for seat, hand in enumerate(record.hands)]
    assert [(heading, len(hands)) for heading, *hands in moves] == [
        (f"Move {number}, seat {seat}: {move}", record.seats)
        for number, (seat, move) in enumerate(record.moves, 1)
    ]
    assert scores[0].startswith(f"Scores: {record.scores[0]} for seat 0, ")


def test_replay_names_a_card_that_was_drawn_face_down():
    record = read(text_of("house/five-players"))
    first_move = thirteen("replay", path_of("house/five-players")).stdout.split("\n\n")[1]
    _, _, giver, taker, *_ = first_move.splitlines()
    card = giver.partition("(-")[2].removesuffix(")")
    assert card in record.hands[1]
    assert taker.endswith(f"(+{card})")


@both
def test_a_wrong_line_is_named_and_nothing_else_is_shown(command):
    text = text_of("ramee/ramee")
    line = text.partition("\nseed ")[0].count("\n") + 2
    result = thirteen(command, "-", input=text.replace("\nseed ", "\nseed 00"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == f"Error: line {line}: this is not the seed that was sealed\n"


@both
@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "this is not a record"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not text"),
        (Random(1).randbytes(5000), "is not text"),
        (b"\xff\xfe\xfd\x1b[2J", "this is not a record"),
        (b"thirteen record \x1b]0;title\x07", "U+001B has no place"),
    ],
    ids=["empty", "picture", "noise", "short noise", "escapes"],
)
def test_junk_is_refused_in_one_plain_line(command, content, problem):
    result = thirteen(command, "-", input=content)
    assert result.exit_code == 1
    assert problem in result.stderr
    assert result.stderr.removesuffix("\n").isprintable()


@both
@pytest.mark.parametrize(("name", "problem"), [("absent.txt", "No such file"), (".", "Is a directory")])
def test_a_path_that_is_not_a_file_is_refused(command, tmp_path, name, problem):
    result = thirteen(command, tmp_path / name)
    assert result.exit_code == 2
    assert problem in result.stderr


def test_a_large_file_is_refused_without_reading_it_all():
    large = io.BytesIO(b"#" * 5 * LARGEST)
    large.close = lambda: None
    result = thirteen("verify", "-", input=large)
    assert result.exit_code == 1
    assert "over 1 MB" in result.stderr
    assert large.tell() == LARGEST + 1


def test_a_file_of_exactly_1_mb_is_read():
    assert thirteen("verify", "-", input=text_of("ramee/ramee").ljust(LARGEST)).exit_code == 0
