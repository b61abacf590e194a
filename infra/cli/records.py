"""The commands `thirteen verify` and `thirteen replay`, which check the record of a deal and show it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import BinaryIO

import click

from engine import GAMES
from engine.chance import seal
from engine.record import LARGEST, Record, decode, hands_in, read, replay

file_argument = click.argument("file", type=click.File("rb"))


@click.command("verify")
@file_argument
def verify_command(file: BinaryIO) -> None:
    """Check the record of a deal.

    Checks the seed against the seal, deals again and replays every move. Prints the scores and the seal, or
    names the first line that is wrong. FILE is what the Record button sent, or - for standard input.
    """
    record = _record_in(file)
    click.echo(f"The record is sound: {_summary(record)}.")
    click.echo(_scores(record.scores))
    click.echo(f"Seal: {seal(record.seed)}")
    click.echo("Compare the seal with the one that the bot showed before the deal.")


@click.command("replay")
@file_argument
def replay_command(file: BinaryIO) -> None:
    """Show a recorded deal move by move, with all hands open.

    FILE is what the Record button sent, or - for standard input. It is checked first, as by verify.
    """
    for line in _move_by_move(_record_in(file)):
        click.echo(line)


def _record_in(file: BinaryIO) -> Record:
    try:
        return read(decode(file.read(LARGEST + 1)))
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"the file cannot be read: {error.strerror}") from None


def _move_by_move(record: Record) -> Iterator[str]:
    game = GAMES[record.game]
    headings = [
        f"As dealt: {_summary(record)}",
        *(f"\nMove {number}, seat {seat}: {move}" for number, (seat, move) in enumerate(record.moves, 1)),
    ]
    before = record.hands
    for heading, state in zip(headings, replay(record), strict=True):
        yield heading
        hands = hands_in(game, state, record.seats)
        for seat, hand in enumerate(hands):
            yield f"  Seat {seat}: {_hand(hand, before[seat])}"
        before = hands
    yield f"\n{_scores(record.scores)}"


def _hand(hand: Sequence[str], before: Sequence[str]) -> str:
    """With the cards that have just come and gone, which a move such as `draw stock` does not name."""
    now, then = Counter(hand), Counter(before)
    changes = [
        *(f"+{card}" for card in (now - then).elements()),
        *(f"-{card}" for card in (then - now).elements()),
    ]
    cards = " ".join(hand) or "no cards"
    return f"{cards}  ({' '.join(changes)})" if changes else cards


def _summary(record: Record) -> str:
    return f"game {record.game}, preset {record.preset}, {record.seats} seats, {len(record.moves)} moves"


def _scores(scores: Sequence[int]) -> str:
    return "Scores: " + ", ".join(f"{score} for seat {seat}" for seat, score in enumerate(scores))
