"""The store in a SQLite file."""

import time
from pathlib import Path

from infra.storage.sqlite_file import SqliteFile
from infra.storage.store import Conflict, DamagedItem, Item, Key, StoreError

PURGE_EVERY = 3600
_VERSION = (
    "CASE WHEN typeof(body) = 'blob' AND typeof(version) = 'integer' AND version > 0"
    " AND typeof(expires) IN ('integer', 'null') THEN version ELSE 0 END"
)
"""0 for a malformed row, whose values are never fetched: Python may be unable to decode them."""
_UNCHANGED = f"pk = ? AND sk = ? AND {_VERSION} = ?"
_UPDATE = f"UPDATE items SET body = ?, version = ?, expires = ? WHERE {_UNCHANGED}"


class SqliteStore:
    """Keeps versioned items in one SQLite table, and deletes expired ones now and then."""

    def __init__(self, path: str | Path) -> None:
        self._db = SqliteFile(Path(path), StoreError)
        self._next_purge = 0.0

    def get(self, key: Key) -> Item | None:
        columns = f"CAST(body AS BLOB), {_VERSION}, CAST(expires AS INTEGER)"
        found = self._db.read(f"SELECT {columns} FROM items WHERE pk = ? AND sk = ?", *key)
        if found and not found[0][1]:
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
        is_copied = self._db.write(
            "INSERT OR REPLACE INTO items (body, version, expires, pk, sk)"
            f" SELECT body, version, ?, ?, ? FROM items WHERE {_UNCHANGED}",
            *(aside_expires, *aside, *key, item.version - 1),
        )
        row = (item.body, item.version, item.expires, *key)
        if not is_copied or not self._db.write(_UPDATE, *row, item.version - 1):
            raise Conflict(key)

    def keys(self, pk: str, prefix: str) -> list[Key]:
        rows = self._db.read("SELECT sk FROM items WHERE pk = ? AND instr(sk, ?) = 1 ORDER BY sk", pk, prefix)
        return [Key(pk, sk) for (sk,) in rows]

    def _purge_if_due(self) -> None:
        now = time.time()
        if now >= self._next_purge:
            self._next_purge = now + PURGE_EVERY
            self._db.write("DELETE FROM items WHERE expires < ?", now)
