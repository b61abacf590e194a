"""A deal of any game as a few lines of text, from which it can be played again.

    game thirteen
    preset classic
    switch target 10
    seats 2
    first 0
    last_winner none
    seed 5eed
    1 play 3S 3H
    0 pass
    ...
    scores 0 3

Switches take effect in the order written, as if chosen at a table. Blank lines, and whatever
follows a `#`, are ignored.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from engine import GAMES
from engine.game import AnyGame, IllegalMove, Opening, Setting

_WORDS: dict[str, Setting] = {"on": True, "off": False, "none": None}


class RecordError(ValueError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")
        self.line = line


@dataclass(frozen=True, kw_only=True)
class Record:
    game: str
    preset: str
    switches: tuple[tuple[str, Setting], ...]
    seats: int
    opening: Opening
    seed: bytes
    moves: tuple[tuple[int, str], ...]
    """Each is a seat, and `str(move)`."""
    scores: tuple[int, ...]


def write(record: Record) -> str:
    lines = [
        f"game {record.game}",
        f"preset {record.preset}",
        *(f"switch {switch} {_word(value)}" for switch, value in record.switches),
        f"seats {record.seats}",
        f"first {record.opening.first}",
        f"last_winner {_word(record.opening.last_winner)}",
        f"seed {record.seed.hex()}",
        *(f"{seat} {move}" for seat, move in record.moves),
        f"scores {_numbers(record.scores)}",
    ]
    return "".join(f"{line}\n" for line in lines)


def read(text: str) -> Record:
    """Play the deal as it is read, so that a `RecordError` names the first line that is wrong."""
    lines = _Lines(text)
    try:
        return _read(lines)
    except (ValueError, IllegalMove) as error:
        raise RecordError(lines.number, str(error)) from None


def replay(record: Record) -> Iterator[Any]:
    """The state as dealt, and then the state after each move."""
    game = GAMES[record.game]
    rules = game.presets[record.preset]
    for switch, value in record.switches:
        rules = game.switched(rules, switch, value)
    state = game.deal(rules, record.seats, record.seed, record.opening)
    yield state
    for seat, move in record.moves:
        state = game.apply(state, seat, game.parse_move(move))
        yield state


class _Lines:
    """Lines of the form `key value`, taken in order. `number` is that of the one last taken."""

    def __init__(self, text: str) -> None:
        split = (line.partition("#")[0].lower().split() for line in text.split("\n"))
        self._rest = deque((number, words) for number, words in enumerate(split, start=1) if words)
        self.number = 0

    @property
    def next_key(self) -> str:
        return self._rest[0][1][0] if self._rest else ""

    def take(self, key: str) -> str:
        self.number, words = self._rest.popleft() if self._rest else (self.number + 1, [""])
        if words[0] != key:
            raise ValueError(f"expected {key or 'the end of the record'}")
        return " ".join(words[1:])


def _read(lines: _Lines) -> Record:
    name = _one_of(lines.take("game"), *GAMES)
    game = GAMES[name]
    preset = _one_of(lines.take("preset"), *game.presets)
    rules = game.presets[preset]
    switches = []
    while lines.next_key == "switch":
        switch, _, word = lines.take("switch").partition(" ")
        switches.append((switch, _setting(word)))
        rules = game.switched(rules, *switches[-1])

    seats = int(_one_of(lines.take("seats"), *map(str, game.seat_counts(rules))))
    seat_names = [str(seat) for seat in range(seats)]
    first = int(_one_of(lines.take("first"), *seat_names))
    winner = _one_of(lines.take("last_winner"), *seat_names, "none")
    opening = Opening(first, None if winner == "none" else int(winner))
    seed = bytes.fromhex(lines.take("seed"))
    moves, scores = _read_play(lines, game, game.deal(rules, seats, seed, opening))
    lines.take("")
    return Record(
        game=name,
        preset=preset,
        switches=tuple(switches),
        seats=seats,
        opening=opening,
        seed=seed,
        moves=moves,
        scores=scores,
    )


def _read_play(
    lines: _Lines, game: AnyGame, state: Any
) -> tuple[tuple[tuple[int, str], ...], tuple[int, ...]]:
    moves = []
    while (key := lines.next_key).isdecimal():
        move = game.parse_move(lines.take(key))
        state = game.apply(state, int(key), move)
        moves.append((int(key), str(move)))
    written = lines.take("scores")
    if game.to_move(state) is not None:
        raise ValueError("the deal is not over")
    scores = tuple(game.scores(state))
    if written != _numbers(scores):
        raise ValueError(f"the scores are {_numbers(scores)}")
    return tuple(moves), scores


def _one_of(word: str, *choices: str) -> str:
    if word not in choices:
        raise ValueError(f"{word!r} is not one of {', '.join(choices)}")
    return word


def _word(value: Setting) -> str:
    # By identity, since 1 == True.
    return next((word for word, meaning in _WORDS.items() if value is meaning), str(value))


def _setting(word: str) -> Setting:
    return int(word) if word.removeprefix("-").isdecimal() else _WORDS.get(word, word)


def _numbers(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))
