"""What a record holds, and how its deal is played again."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from engine import GAMES
from engine.game import AnyGame, Opening, Setting
from engine.seal import mixed

Switches: TypeAlias = tuple[tuple[str, Setting], ...]
Hands: TypeAlias = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Record:
    game: str
    preset: str
    switches: Switches
    """Each with its final value. One that is left out is as the preset has it."""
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
    switches: Switches,
    seats: int,
    opening: Opening,
    seed: bytes,
    taps: Sequence[str],
    moves: Iterable[str],
) -> Record:
    """Play the deal to learn its hands, movers and scores. The moves must take it exactly to its end."""
    played = GAMES[game]
    check_taps(taps)
    state = played.deal(rules_of(played, preset, switches), seats, mixed(seed, taps), opening)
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
        switches=switches,
        seats=seats,
        opening=opening,
        seed=seed,
        taps=tuple(taps),
        hands=hands,
        moves=tuple(made),
        scores=tuple(played.scores(state)),
    )


def replay(record: Record) -> Iterator[Any]:
    """The state as dealt, and then the state after each move."""
    game = GAMES[record.game]
    rules = rules_of(game, record.preset, record.switches)
    state = game.deal(rules, record.seats, mixed(record.seed, record.taps), record.opening)
    yield state
    for seat, move in record.moves:
        state = game.apply(state, seat, game.parse_move(move))
        yield state


def rules_of(game: AnyGame, preset: str, switches: Switches) -> Any:
    for switch, _ in switches:
        if switch not in game.switches:
            raise ValueError(f"{switch!r} is not a switch: choose from {', '.join(game.switches)}")
    # Not `game.switched`, which would let one switch move another from its final value.
    return replace(game.presets[preset], **dict(switches))


def check_taps(taps: Sequence[str]) -> None:
    # Any other would not survive a change of letter case, or could pass for two taps.
    for tap in taps:
        if not re.fullmatch("[0-9a-z]+", tap):
            raise ValueError(f"{tap!r} is not a tap's id, which has only digits and lower-case letters")


def hands_in(game: AnyGame, state: Any, seats: int) -> Hands:
    return tuple(tuple(map(str, game.view(state, seat).hand)) for seat in range(seats))
