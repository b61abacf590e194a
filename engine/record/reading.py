"""Reads the text of a deal's record, and verifies it line by line by playing the deal again."""

import re
from typing import Any

from engine import GAMES
from engine.chance import mixed, seal
from engine.game import AnyGame, GameState, Json, Opening
from engine.options import BadOption
from engine.record.deal import Hands, Record, check_label, check_taps, hands_in
from engine.record.text import FORMAT, VERSION, Lines, RecordError, value_of
from engine.record.version1 import PRESETS as VERSION1_PRESETS
from engine.record.version1 import version1_rules


def read(text: str) -> Record:
    """Play the deal as it is read, so that a `RecordError` names the first line that is wrong."""
    lines = Lines(text)
    is_version1 = _version(lines) == "1"
    name = _choice(lines, "game", *(VERSION1_PRESETS if is_version1 else GAMES))
    game = GAMES[name]
    preset, rules = _preset_and_switches(lines, game) if is_version1 else _label_and_rules(lines, game)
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
        rules=rules,
        seats=seats,
        opening=opening,
        seed=seed,
        taps=taps,
        hands=hands,
        moves=moves,
        scores=scores,
    )


def _version(lines: Lines) -> str:
    if lines.next_key != FORMAT.split()[0]:
        raise lines.error(f"this is not a record, which begins '{FORMAT} {VERSION}'")
    with lines.take(FORMAT) as version:
        if version not in ("1", VERSION):
            raise ValueError(f"this program reads versions 1 and {VERSION} of the format, not {version!r}")
    return version


def _choice(lines: Lines, key: str, *choices: object) -> str:
    with lines.take(key) as word:
        return _one_of(word, *choices)


def _one_of(word: str, *choices: object) -> str:
    words = [str(choice) for choice in choices]
    if word not in words:
        raise ValueError(f"{word!r} is not one of {', '.join(words)}")
    return word


def _label_and_rules(lines: Lines, game: AnyGame) -> tuple[str, Any]:
    with lines.take("preset") as preset:
        check_label(preset)
    options: dict[str, Json] = {}
    line_of = {}
    while lines.next_key == "rule":
        with lines.take("rule") as written:
            line_of[_add_option(options, written)] = lines.number
    # Loaded all together, since one option can limit another.
    try:
        return preset, game.load_rules(options)
    except BadOption as error:
        raise RecordError(line_of.get(error.option, lines.number), str(error)) from None


def _preset_and_switches(lines: Lines, game: AnyGame) -> tuple[str, Any]:
    preset = _choice(lines, "preset", *VERSION1_PRESETS[game.name])
    switches: dict[str, Json] = {}
    rules = game.load_rules(version1_rules(game.name, preset, switches))
    while lines.next_key == "switch":
        with lines.take("switch") as written:
            _add_option(switches, written)
            rules = game.load_rules(version1_rules(game.name, preset, switches))
    return preset, rules


def _add_option(options: dict[str, Json], written: str) -> str:
    """Add the option that a line sets, and give its name."""
    option, _, value = written.partition(" ")
    if option in options:
        raise ValueError(f"{option} is set twice")
    options[option] = value_of(value)
    return option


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


def _play(
    lines: Lines, game: AnyGame, state: GameState, seats: int
) -> tuple[tuple[tuple[int, str], ...], GameState]:
    moves = []
    while (key := lines.next_key).isdecimal():
        with lines.take(key) as written:
            seat, move = int(_one_of(key, *range(seats))), game.parse_move(written)
            state = game.apply(state, seat, move)
        moves.append((seat, str(move)))
    return tuple(moves), state


def _scores(lines: Lines, game: AnyGame, state: GameState) -> tuple[int, ...]:
    if (seat := game.to_move(state)) is not None:
        raise lines.error(f"the deal is not over: expected a move by seat {seat}")
    scores = tuple(game.scores(state))
    right = " ".join(map(str, scores))
    with lines.take("scores") as written:
        if written != right:
            raise ValueError(f"the scores are {right}")
    return scores
