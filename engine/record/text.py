"""The text of a deal's record: how it is written, and how its lines are checked and tidied for reading.

Each line ends in a mark, which is a checksum of the lines so far.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256

from engine import GAMES
from engine.chance import seal
from engine.game import IllegalMove, Json, Setting
from engine.record.deal import Record

FORMAT = "thirteen record"
VERSION = "2"

_LONGEST_NAME = 64
_JOINERS = "\u200c\u200d"  # not printable, but Indic scripts and emoji are spelt with them


def write(record: Record, names: Sequence[str] = ()) -> str:
    """`names`, by seat, become comments, for which nothing vouches."""
    rules = GAMES[record.game].dump_rules(record.rules)
    version, *rest = marked(
        [
            f"{FORMAT} {VERSION}",
            f"game {record.game}",
            f"preset {record.preset}",
            *(f"rule {option} {spelt(value)}" for option, value in rules.items()),
            f"seats {record.seats}",
            f"first {record.opening.first}",
            f"last_winner {spelt(record.opening.last_winner)}",
            f"seal {seal(record.seed)}",
            f"seed {record.seed.hex()}",
            " ".join(["taps", *record.taps]),
            *(f"hand {seat} {' '.join(hand)}" for seat, hand in enumerate(record.hands)),
            *(f"{seat} {move}" for seat, move in record.moves),
            f"scores {' '.join(map(str, record.scores))}",
        ]
    )
    comments = [f"# Seat {seat}: {_harmless(name)}".rstrip() for seat, name in enumerate(names)]
    return "".join(f"{line}\n" for line in (version, *comments, *rest))


def _harmless(name: str) -> str:
    """A name that can neither end its comment nor steer a terminal."""
    one_line = " ".join(name.split())
    return "".join(char for char in one_line if char.isprintable() or char in _JOINERS)[:_LONGEST_NAME]


_WORDS: dict[str, Setting] = {"on": True, "off": False, "none": None}


def spelt(value: Json) -> str:
    if isinstance(value, list):
        return f"({'; '.join(map(spelt, value))})"
    # By identity, since 1 == True.
    return next((word for word, meaning in _WORDS.items() if value is meaning), str(value))


def value_of(text: str) -> Json:
    if listed := re.fullmatch(r"\((.*)\)", text):
        return [_setting(item.strip()) for item in listed[1].split(";") if item.strip()]
    return _setting(text)


def _setting(text: str) -> Setting:
    return int(text) if re.fullmatch("-?[0-9]{1,18}", text) else _WORDS.get(text, text)


_LONGEST_PROBLEM = 200


class RecordError(ValueError):
    """Says which line of a record is wrong, and why."""

    def __init__(self, line: int, problem: str) -> None:
        if len(problem) > _LONGEST_PROBLEM:
            problem = f"{problem[: _LONGEST_PROBLEM // 2]}...{problem[-_LONGEST_PROBLEM // 2 :]}"
        super().__init__(f"line {line}: {problem}")
        self.line = line


class _Checksum:
    """A running SHA-256 of a record's lines."""

    def __init__(self) -> None:
        self._hash = sha256()

    def add(self, words: Iterable[str]) -> str:
        """Count one more line, and give its mark."""
        self._hash.update(f"{' '.join(words)}\n".encode())
        return f"[{str(self)[:4]}]"

    def __str__(self) -> str:
        return self._hash.hexdigest()


def marked(lines: Iterable[str]) -> list[str]:
    """The lines with their marks, and then the line of the checksum."""
    checksum = _Checksum()
    return [*(f"{line} {checksum.add(plain_words(line))}" for line in lines), f"checksum {checksum}"]


class Lines:
    """Reads a record's `key value` lines in order, and checks the mark that ends each."""

    def __init__(self, text: str) -> None:
        numbered = enumerate(map(plain_words, lines_of(text)), start=1)
        self._rest = ((number, words) for number, words in numbered if words)
        self._checksum = _Checksum()
        self.number = 0
        """Of the next line, counted from 1."""
        self._advance()

    @property
    def next_key(self) -> str:
        return self._words[0] if self._words else ""

    @contextmanager
    def take(self, key: str) -> Iterator[str]:
        """Give the next line's value, and blame that line for what the block raises.

        The mark is checked after the block, which can usually say more of what is wrong.
        """
        has_mark = bool(self._words) and self._words[-1].startswith("[")
        words = self._words[:-1] if has_mark else self._words
        try:
            yield self._value(key, words)
        except (ValueError, IllegalMove) as error:
            raise self.error(str(error)) from None
        if not has_mark:
            raise self.error("the mark that should end this line, such as [3fa9], is missing")
        if self._words[-1] != self._checksum.add(words):
            raise self.error("this line does not match its mark: it was changed, or one before it is missing")
        self._advance()

    def close(self) -> None:
        try:
            written = self._value("checksum", self._words)
        except ValueError as error:
            raise self.error(str(error)) from None
        if written != str(self._checksum):
            raise self.error("the checksum is not that of the lines above")
        self._advance()
        if self._words:
            raise self.error("nothing may follow the checksum")

    def error(self, problem: str) -> RecordError:
        return RecordError(self.number, problem)

    def _advance(self) -> None:
        self.number, self._words = next(self._rest, (self.number + 1, []))

    def _value(self, key: str, words: list[str]) -> str:
        if not self._words:
            raise ValueError(f"expected {key}, but the record stops short")
        # Refused here so that no message can ever quote a control character.
        if stray := re.search("[^!-~]", "".join(self._words)):
            raise ValueError(f"the character U+{ord(stray[0]):04X} has no place in a record")
        head = key.split()
        if words[: len(head)] != head:
            raise ValueError(f"expected {key}")
        return " ".join(words[len(head) :])


LARGEST = 1_000_000
"""In bytes. A long deal takes about 10,000."""

_LINE_END = re.compile("\r\n|[\r\n\u2028\u2029]")
# Byte-order marks, zero-width and direction marks, soft hyphens and variation selectors.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060-\u2069\u00ad\ufe00-\ufe0f]")
_AS_MEANT = str.maketrans("♠♣♦♥♤♧♢♡❤‐–−,", "scdhscdhh--- ")


def decode(content: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, or `ValueError` if it is too large or is not text."""
    if len(content) > LARGEST:
        raise ValueError("the file is over 1 MB, and no record is that large")
    # A record, like JSON, begins in ASCII. Any other 8-bit encoding can spoil only the names in comments.
    text = content.decode(json.detect_encoding(content), errors="replace")
    if "\0" in text:
        raise ValueError("the file is not text, so it is not a record")
    return text


def lines_of(text: str) -> list[str]:
    return _LINE_END.split(text)


def plain_words(line: str) -> list[str]:
    """Without any comment, in lower case, and with letters for suits."""
    visible = _INVISIBLE.sub("", line.partition("#")[0])
    if not visible.isascii():
        visible = visible.translate({ord(char): _in_ascii(char) for char in set(visible)})
    return visible.translate(_AS_MEANT).lower().split()


def _in_ascii(char: str) -> str:
    """The plain spelling of a character such as a full-width digit, or else the character itself."""
    # One at a time: normalising a whole line sorts its combining marks, in quadratic time.
    plain = unicodedata.normalize("NFKC", char).translate(_AS_MEANT)
    return plain if plain.isascii() else char
