"""The SQLite file that holds both the store and the alarms. Threads and processes may share it."""

import shlex
import sqlite3
import threading
import time
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

_LOCK_TIMEOUT = 10

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA cache_size = -128;  -- KB; the system caches the file anyway

CREATE TABLE IF NOT EXISTS items (
    pk TEXT NOT NULL,
    sk TEXT NOT NULL,
    body BLOB NOT NULL,
    version INTEGER NOT NULL,
    expires INTEGER,
    PRIMARY KEY (pk, sk)
);

CREATE TABLE IF NOT EXISTS alarms (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, so a slow ringer cannot delete a newer alarm
    table_key TEXT NOT NULL,
    due REAL NOT NULL,
    next_ring REAL NOT NULL,
    rings INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS alarms_by_next_ring ON alarms (next_ring);
"""

_damaged: set[Path] = set()
"""The files in which this process has met damage since it last opened them."""


class DamagedFile(Exception):
    """SQLite found its file corrupt, so trying again will not help. The text says what will."""


def raise_if_damaged(path: Path) -> None:
    """Raise `DamagedFile` if any connection of this process has met damage in the file.

    The statement that met it failed like any other, so that its update stays unconfirmed. This is for
    whoever can stop the program.
    """
    if path in _damaged:
        raise DamagedFile(_remedy(path))


class SqliteFile:
    """One connection, on which each statement is its own transaction and fails as `failure`."""

    def __init__(self, path: Path, failure: type[Exception]) -> None:
        self._path = path
        self._failure = failure
        self._lock = threading.Lock()
        _damaged.discard(path)
        try:
            _make_private_file(path)
            self._connection = sqlite3.connect(
                path, timeout=_LOCK_TIMEOUT, isolation_level=None, check_same_thread=False
            )
            # One row of bad text would otherwise fail every query that meets it.
            self._connection.text_factory = lambda text: text.decode(errors="replace")
            weakref.finalize(self, self._connection.close).atexit = False
            self._set_up()
        except (OSError, sqlite3.Error) as error:
            remedy = f"\n{_remedy(path)}" if _is_damage(error) else ""
            raise failure(f"Cannot open {path}: {error}{remedy}") from None

    def _set_up(self) -> None:
        # When several connections turn WAL on at once, SQLite fails some of them without waiting.
        give_up = time.monotonic() + _LOCK_TIMEOUT
        while True:
            try:
                self._connection.executescript(_SCHEMA)
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)

    def read(self, sql: str, *values: object) -> list[Any]:
        with self._connected() as connection:
            return connection.execute(sql, values).fetchall()

    def stream(self, sql: str) -> Iterator[Any]:
        """As `read`, a row at a time. The connection is busy until the last."""
        with self._connected() as connection:
            yield from connection.execute(sql)

    def write(self, sql: str, *values: object) -> bool:
        """Whether any row changed."""
        with self._connected() as connection:
            return connection.execute(sql, values).rowcount > 0

    def write_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Some hundreds to a transaction, so that a running bot is not kept waiting."""
        remaining = iter(rows)
        while batch := list(islice(remaining, 200)):
            with self._connected() as connection, connection:
                connection.execute("BEGIN IMMEDIATE")
                connection.executemany(sql, batch)

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                yield self._connection
        except sqlite3.Error as error:
            if _is_damage(error):
                _damaged.add(self._path)
            # Not its text, which may quote a stored value.
            kind = getattr(error, "sqlite_errorname", type(error).__name__)
            raise self._failure(f"SQLite failed: {kind}") from None


def _is_damage(error: Exception) -> bool:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _remedy(path: Path) -> str:
    return (
        f"{path} is damaged. Set SQLITE_PATH to a new file, and `thirteen restore` a backup if you have one."
        " Or copy what can still be read into a new file, and use that:\n"
        f"  sqlite3 {shlex.quote(str(path))} '.clone recovered.sqlite3'"
    )


def _make_private_file(path: Path) -> None:
    """It will hold hands. SQLite gives its side files the same mode."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # An existing file is not opened: closing it would drop this process's SQLite locks.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    if path.is_file():
        path.chmod(0o600)
