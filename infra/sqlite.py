"""The store and the alarms in a SQLite file, which threads and processes may share."""

import logging
import sqlite3
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from infra.alarms import Alarm, AlarmError
from infra.store import Conflict, DamagedItem, Item, Key, StoreError

log = logging.getLogger(__name__)

PURGE_EVERY = 3600
RING_AGAIN_AFTER = 30
MOST_RINGS = 5
_LOCK_TIMEOUT = 10

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;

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


class SqliteStore:
    def __init__(self, path: str | Path) -> None:
        self._db = _Database(Path(path), StoreError)
        self._next_purge = 0.0

    def get(self, key: Key) -> Item | None:
        match self._db.read("SELECT body, version, expires FROM items WHERE pk = ? AND sk = ?", *key):
            case []:
                return None
            case [(bytes(body), int(version), int() | None as expires)]:
                return Item(body, version, expires)
        raise DamagedItem(key)

    def put(self, key: Key, item: Item) -> None:
        self._purge_if_due()
        row = (item.body, item.version, item.expires, *key)
        if item.version == 1:
            written = self._db.write(
                "INSERT INTO items (body, version, expires, pk, sk) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT DO NOTHING",
                *row,
            )
        else:
            written = self._db.write(
                "UPDATE items SET body = ?, version = ?, expires = ? WHERE pk = ? AND sk = ? AND version = ?",
                *row,
                item.version - 1,
            )
        if not written:
            raise Conflict(key)

    def keys(self, pk: str, prefix: str) -> list[Key]:
        rows = self._db.read("SELECT sk FROM items WHERE pk = ? AND instr(sk, ?) = 1 ORDER BY sk", pk, prefix)
        return [Key(pk, sk) for (sk,) in rows]

    def _purge_if_due(self) -> None:
        now = time.time()
        if now >= self._next_purge:
            self._next_purge = now + PURGE_EVERY
            self._db.write("DELETE FROM items WHERE expires < ?", now)


class SqliteAlarms:
    def __init__(self, path: str | Path) -> None:
        self._db = _Database(Path(path), AlarmError)

    def set(self, alarm: Alarm, now: float) -> None:
        self._db.write(
            "INSERT INTO alarms (table_key, due, next_ring) VALUES (?, ?, ?)",
            alarm.table,
            alarm.due,
            alarm.due,
        )

    def pending(self) -> list[Alarm]:
        return [Alarm(*row) for row in self._db.read("SELECT table_key, due FROM alarms ORDER BY due, id")]

    def ring(self, now: float, wake: Callable[[Alarm], object]) -> int:
        """Call `wake` for each alarm that is due, earliest first, and say how many there were.

        If `wake` raises or its process dies, that alarm rings again later, `MOST_RINGS` times in all.
        An alarm that `wake` sets waits for the next call.
        """
        rung = 0
        for alarm_id, rings, table, due in self._db.read(
            "SELECT id, rings, table_key, due FROM alarms WHERE next_ring <= ? ORDER BY due, id", now
        ):
            if not self._claim(alarm_id, rings, now):
                continue
            rung += 1
            try:
                wake(Alarm(table, due))
            except Exception as error:
                # Only its kind: an error's text may quote a hand.
                log.error(
                    "An alarm failed with %s, try %d of %d", type(error).__name__, rings + 1, MOST_RINGS
                )
            else:
                self._db.write("DELETE FROM alarms WHERE id = ?", alarm_id)
        return rung

    def _claim(self, alarm_id: int, rings: int, now: float) -> bool:
        """Count a ring before it happens, unless another ringer has."""
        if rings + 1 >= MOST_RINGS:
            return self._db.write("DELETE FROM alarms WHERE id = ?", alarm_id)
        return self._db.write(
            "UPDATE alarms SET rings = rings + 1, next_ring = ? WHERE id = ? AND rings = ?",
            now + RING_AGAIN_AFTER,
            alarm_id,
            rings,
        )


class _Database:
    """One connection, on which each statement is its own transaction and fails as `failure`."""

    def __init__(self, path: Path, failure: type[Exception]) -> None:
        self._failure = failure
        self._lock = threading.Lock()
        try:
            _make_private_file(path)
            self._connection = sqlite3.connect(
                path, timeout=_LOCK_TIMEOUT, isolation_level=None, check_same_thread=False
            )
            weakref.finalize(self, self._connection.close).atexit = False
            self._set_up()
        except (OSError, sqlite3.Error) as error:
            raise failure(f"Cannot open {path}: {error}") from None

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
        return self._run(sql, values)[0]

    def write(self, sql: str, *values: object) -> bool:
        """Whether any row changed."""
        return self._run(sql, values)[1] > 0

    def _run(self, sql: str, values: tuple[object, ...]) -> tuple[list[Any], int]:
        try:
            with self._lock:
                cursor = self._connection.execute(sql, values)
                return cursor.fetchall(), cursor.rowcount
        except sqlite3.Error as error:
            # Not its text, which quotes a value that cannot be decoded.
            kind = getattr(error, "sqlite_errorname", type(error).__name__)
            raise self._failure(f"SQLite failed: {kind}") from None


def _make_private_file(path: Path) -> None:
    """It will hold hands. SQLite gives its side files the same mode."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # An existing file is not opened: closing it would drop this process's SQLite locks.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    if path.is_file():
        path.chmod(0o600)
