"""What the record of a finished deal holds, and how that deal is played again."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from engine import GAMES
from engine.chance import mixed
from engine.game import AnyGame, GameState, Opening

Hands: TypeAlias = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Record:
    """A finished deal, with all that is needed to deal it and play it again."""

    game: str
    preset: str
    """Only a label: the deal is played by `rules`."""
    rules: Any
    seats: int
    opening: Opening
    seed: bytes
    """The secret that was sealed, before the taps were mixed in."""
    taps: tuple[str, ...]
    hands: Hands
    """By seat, as dealt."""
    moves: tuple[tuple[int, str], ...]
    """Each is a seat, and `str(move)`."""
    scores: tuple[int, ...]


def record_of(
    *,
    game: str,
    preset: str,
    rules: Any,
    seats: int,
    opening: Opening,
    seed: bytes,
    taps: Sequence[str],
    moves: Iterable[str],
) -> Record:
    """Play the deal to learn its hands, movers and scores. The moves must take it exactly to its end."""
    played = GAMES[game]
    check_label(preset)
    check_taps(taps)
    state = played.deal(rules, seats, mixed(seed, taps), opening)
    hands = hands_in(played, state, seats)
    made = []
    for move in map(played.parse_move, moves):
        if (seat := played.to_move(state)) is None:
            raise ValueError("a move follows the end of the deal")
        state = played.apply(state, seat, move)
        made.append((seat, str(move)))
    if played.to_move(state) is not None:
        raise ValueError("the deal is not over")
    return Record(
        game=game,
        preset=preset,
        rules=rules,
        seats=seats,
        opening=opening,
        seed=seed,
        taps=tuple(taps),
        hands=hands,
        moves=tuple(made),
        scores=tuple(played.scores(state)),
    )


def replay(record: Record) -> Iterator[GameState]:
    """The state as dealt, and then the state after each move."""
    game = GAMES[record.game]
    state = game.deal(record.rules, record.seats, mixed(record.seed, record.taps), record.opening)
    yield state
    for seat, move in record.moves:
        state = game.apply(state, seat, game.parse_move(move))
        yield state


def check_label(preset: str) -> None:
    if not re.fullmatch("[0-9a-z_-]{1,32}", preset):
        raise ValueError(f"{preset!r} is not a preset's name, which is one short lower-case word")


def check_taps(taps: Sequence[str]) -> None:
    # Any other would not survive a change of letter case, or could pass for two taps.
    for tap in taps:
        if not re.fullmatch("[0-9a-z]+", tap):
            raise ValueError(f"{tap!r} is not a tap's id, which has only digits and lower-case letters")


def hands_in(game: AnyGame, state: GameState, seats: int) -> Hands:
    return tuple(tuple(map(str, game.view(state, seat).hand)) for seat in range(seats))
