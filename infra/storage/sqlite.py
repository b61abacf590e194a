"""The store in a SQLite file."""

import time
from pathlib import Path

from infra.storage.sqlite_file import SqliteFile
from infra.storage.store import Conflict, DamagedItem, Item, Key, StoreError

PURGE_EVERY = 3600
_SELECT = "SELECT body, version, expires FROM items WHERE pk = ? AND sk = ?"
_UPDATE = "UPDATE items SET body = ?, version = ?, expires = ? WHERE pk = ? AND sk = ? AND version = ?"


def _version(row: object) -> int:
    """0 for a malformed row."""
    match row:
        case (bytes(), int(version), int() | None) if version > 0:
            return version
    return 0


class SqliteStore:
    """Keeps versioned items in one SQLite table, and deletes expired ones now and then."""

    def __init__(self, path: str | Path) -> None:
        self._db = SqliteFile(Path(path), StoreError)
        self._next_purge = 0.0

    def get(self, key: Key) -> Item | None:
        found = self._db.read(_SELECT, *key)
        if found and not _version(found[0]):
            raise DamagedItem(key)
        return Item(*found[0]) if found else None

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
            written = self._db.write(_UPDATE, *row, item.version - 1)
        if not written:
            raise Conflict(key)

    def replace(self, key: Key, item: Item, aside: Key, aside_expires: int) -> None:
        found = self._db.read(_SELECT, *key)
        if not found or _version(found[0]) != item.version - 1:
            raise Conflict(key)
        body, version, _expires = found[0]
        self._db.write(
            "INSERT OR REPLACE INTO items (body, version, expires, pk, sk) VALUES (?, ?, ?, ?, ?)",
            *(body, version, aside_expires, *aside),
        )
        if not self._db.write(
            f"{_UPDATE} AND body = ?", item.body, item.version, item.expires, *key, version, body
        ):
            raise Conflict(key)

    def keys(self, pk: str, prefix: str) -> list[Key]:
        rows = self._db.read("SELECT sk FROM items WHERE pk = ? AND instr(sk, ?) = 1 ORDER BY sk", pk, prefix)
        return [Key(pk, sk) for (sk,) in rows]

    def _purge_if_due(self) -> None:
        now = time.time()
        if now >= self._next_purge:
            self._next_purge = now + PURGE_EVERY
            self._db.write("DELETE FROM items WHERE expires < ?", now)
