"""Writes and checks the mark that ends each line of a deal's record: a checksum of the lines so far."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from engine.game import IllegalMove
from engine.record.text import lines_of, plain_words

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
