"""The file of a backup: gzipped lines of JSON, with a heading, a line for each item, and their number.

An item's body is copied as it is, so a backup keeps whatever format each item had.
"""

import gzip
import os
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Struct

from bot.app.formats import FORMAT
from bot.app.ports import Item, Key

VERSION = 1
LONGEST_LINE = 1_000_000
"""DynamoDB's largest item fits, in base 64."""
_GZIP = b"\x1f\x8b"
_Text = Annotated[str, Meta(min_length=1, max_length=255)]


class BadBackup(Exception):
    """The file cannot be restored. The exception's text follows the file's name, and says why."""


class _Heading(Struct):
    thirteen_backup: int
    format: int = 0
    """The newest that the release which made it can read."""
    made: Annotated[int, Meta(ge=0, lt=2**35)] = 0


class _Row(Struct, tag="item"):
    pk: _Text
    sk: _Text
    version: Annotated[int, Meta(ge=1, le=2**63 - 1)]
    expires: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None
    body: bytes


class _End(Struct, tag="end"):
    items: int


_LINES = msgspec.json.Decoder[_Row | _End](_Row | _End)


def write_backup(path: Path, items: Iterable[tuple[Key, Item]]) -> int:
    """Gives how many items there were. The file appears only once it is whole, and for its owner alone."""
    count = 0
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".thirteen-") as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file) as lines:
                lines.write(_line(_Heading(VERSION, FORMAT, int(time.time()))))
                for key, item in items:
                    lines.write(_line(_Row(*key, item.version, item.expires, item.body)))
                    count += 1
                lines.write(_line(_End(count)))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return count


def _line(value: Struct) -> bytes:
    return msgspec.json.encode(value) + b"\n"


class Backup:
    """An open backup. Each pass over it reads the file again, and raises `BadBackup` at any fault."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        try:
            heading = msgspec.json.decode(next(self._lines(), b""), type=_Heading)
        except ValueError:
            raise BadBackup("is not a file that `thirteen backup` wrote") from None
        if heading.thirteen_backup > VERSION or heading.format > FORMAT:
            raise BadBackup("was made by a newer release of Thirteen. Restore it with that release")
        self.made = heading.made

    def __iter__(self) -> Iterator[tuple[Key, Item]]:
        lines = self._lines()
        next(lines)
        for count, line in enumerate(lines):
            try:
                row = _LINES.decode(line)
            except ValueError:
                raise BadBackup(f"is damaged at line {count + 2}") from None
            if isinstance(row, _Row):
                yield Key(row.pk, row.sk), Item(row.body, row.version, row.expires)
            elif next(lines, None) or row.items != count:  # reading to the end has gzip check its sum
                raise BadBackup("is damaged: it has more or fewer items than were written")
            else:
                return
        raise BadBackup("is cut short")

    def _lines(self) -> Iterator[bytes]:
        self._file.seek(0)
        if not (start := self._file.read(len(_GZIP))):
            raise BadBackup("is empty")
        if not _GZIP.startswith(start):
            raise BadBackup("is not a file that `thirteen backup` wrote, or has been unzipped since")
        if start != _GZIP:
            raise BadBackup("is cut short")
        self._file.seek(0)
        try:
            with gzip.open(self._file) as lines:
                yield from iter(lambda: lines.readline(LONGEST_LINE), b"")
        except EOFError:
            raise BadBackup("is cut short") from None
        except (gzip.BadGzipFile, zlib.error):
            raise BadBackup("is damaged: its bytes have changed since it was written") from None
