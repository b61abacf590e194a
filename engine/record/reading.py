"""A record from text, checked line by line."""

import re
from typing import Any

from engine import GAMES
from engine.game import AnyGame, Opening
from engine.record.deal import Hands, Record, Switches, check_taps, hands_in, rules_of
from engine.record.lines import Lines
from engine.record.settings import setting_from
from engine.record.writing import FORMAT, VERSION
from engine.seal import mixed, seal


def read(text: str) -> Record:
    """Play the deal as it is read, so that a `RecordError` names the first line that is wrong."""
    lines = Lines(text)
    _check_version(lines)
    name = _choice(lines, "game", *GAMES)
    game = GAMES[name]
    preset = _choice(lines, "preset", *game.presets)
    switches = _switches(lines, game, preset)
    rules = rules_of(game, preset, switches)
    seats = int(_choice(lines, "seats", *game.seat_counts(rules)))
    opening = _opening(lines, seats)
    seed = _seed(lines)
    with lines.take("taps") as written:
        taps = tuple(written.split())
        check_taps(taps)

    state = game.deal(rules, seats, mixed(seed, taps), opening)
    hands = hands_in(game, state, seats)
    _check_hands(lines, hands)
    moves, state = _play(lines, game, state, seats)
    scores = _scores(lines, game, state)
    lines.close()
    return Record(
        game=name,
        preset=preset,
        switches=switches,
        seats=seats,
        opening=opening,
        seed=seed,
        taps=taps,
        hands=hands,
        moves=moves,
        scores=scores,
    )


def _check_version(lines: Lines) -> None:
    if lines.next_key != FORMAT.split()[0]:
        raise lines.error(f"this is not a record, which begins '{FORMAT} {VERSION}'")
    with lines.take(FORMAT) as version:
        if version != VERSION:
            raise ValueError(f"this program reads version {VERSION} of the format, not {version!r}")


def _choice(lines: Lines, key: str, *choices: object) -> str:
    with lines.take(key) as word:
        return _one_of(word, *choices)


def _one_of(word: str, *choices: object) -> str:
    words = [str(choice) for choice in choices]
    if word not in words:
        raise ValueError(f"{word!r} is not one of {', '.join(words)}")
    return word


def _switches(lines: Lines, game: AnyGame, preset: str) -> Switches:
    switches: Switches = ()
    while lines.next_key == "switch":
        with lines.take("switch") as written:
            switch, _, word = written.partition(" ")
            if switch in dict(switches):
                raise ValueError(f"{switch} is set twice")
            switches += ((switch, setting_from(word)),)
            rules_of(game, preset, switches)
    return switches


def _opening(lines: Lines, seats: int) -> Opening:
    first = _choice(lines, "first", *range(seats))
    winner = _choice(lines, "last_winner", *range(seats), "none")
    return Opening(int(first), None if winner == "none" else int(winner))


def _seed(lines: Lines) -> bytes:
    with lines.take("seal") as promised:
        if not re.fullmatch("[0-9a-f]{64}", promised):
            raise ValueError("a seal is 64 hex digits")
    with lines.take("seed") as written:
        if not re.fullmatch("([0-9a-f]{2})+", written):
            raise ValueError("a seed is pairs of hex digits")
        seed = bytes.fromhex(written)
        if seal(seed) != promised:
            raise ValueError("this is not the seed that was sealed")
    return seed


def _check_hands(lines: Lines, hands: Hands) -> None:
    for seat, hand in enumerate(hands):
        with lines.take(f"hand {seat}") as written:
            # Sorted, since the order in which a game shows a hand is no part of the format.
            if sorted(written.upper().split()) != sorted(hand):
                raise ValueError(f"the seed and taps deal seat {seat} {' '.join(hand)}")


def _play(lines: Lines, game: AnyGame, state: Any, seats: int) -> tuple[tuple[tuple[int, str], ...], Any]:
    moves = []
    while (key := lines.next_key).isdecimal():
        with lines.take(key) as written:
            seat, move = int(_one_of(key, *range(seats))), game.parse_move(written)
            state = game.apply(state, seat, move)
        moves.append((seat, str(move)))
    return tuple(moves), state


def _scores(lines: Lines, game: AnyGame, state: Any) -> tuple[int, ...]:
    if (seat := game.to_move(state)) is not None:
        raise lines.error(f"the deal is not over: expected a move by seat {seat}")
    scores = tuple(game.scores(state))
    right = " ".join(map(str, scores))
    with lines.take("scores") as written:
        if written != right:
            raise ValueError(f"the scores are {right}")
    return scores
