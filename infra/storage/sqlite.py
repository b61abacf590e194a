"""The store in a SQLite file."""

import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.app.ports import Conflict, DamagedItem, Item, Key, StoreError
from infra.storage.sqlite_file import SqliteFile

PURGE_EVERY = 3600
_VERSION = (
    "CASE WHEN typeof(body) = 'blob' AND typeof(version) = 'integer' AND version > 0"
    " AND typeof(expires) IN ('integer', 'null') THEN version ELSE 0 END"
)
"""0 for a malformed row, whose values are never fetched: Python may be unable to decode them."""
_ITEM = f"CAST(body AS BLOB), {_VERSION}, CAST(expires AS INTEGER)"
_UNCHANGED = f"pk = ? AND sk = ? AND {_VERSION} = ?"
_UPDATE = f"UPDATE items SET body = ?, version = ?, expires = ? WHERE {_UNCHANGED}"


class SqliteStore:
    """Keeps versioned items in one SQLite table, and deletes expired ones now and then."""

    def __init__(self, path: str | Path) -> None:
        self._db = SqliteFile(Path(path), StoreError)
        self._next_purge = 0.0

    def get(self, key: Key) -> Item | None:
        found = self._db.read(f"SELECT {_ITEM} FROM items WHERE pk = ? AND sk = ?", *key)
        return _item(key, *found[0]) if found else None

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

    def delete(self, key: Key) -> None:
        self._db.write("DELETE FROM items WHERE pk = ? AND sk = ?", *key)

    def keys(self, pk: str, prefix: str) -> list[Key]:
        rows = self._db.read("SELECT sk FROM items WHERE pk = ? AND instr(sk, ?) = 1 ORDER BY sk", pk, prefix)
        return [Key(pk, sk) for (sk,) in rows]

    def items(self, pk: str, prefix: str) -> list[tuple[Key, Item]]:
        rows = self._db.read(
            f"SELECT sk, {_ITEM} FROM items WHERE pk = ? AND instr(sk, ?) = 1 ORDER BY sk", pk, prefix
        )
        return [(Key(pk, sk), _item(Key(pk, sk), *row)) for sk, *row in rows]

    def size(self) -> int:
        return int(self._db.read("SELECT count(*) FROM items")[0][0])

    def scan(self) -> Iterator[tuple[Key, Item | None]]:
        """Every item as of one moment, for a backup. A malformed row is None."""
        for pk, sk, body, version, expires in self._db.stream(f"SELECT pk, sk, {_ITEM} FROM items"):
            yield Key(pk, sk), Item(body, version, expires) if version else None

    def overwrite(self, items: Iterable[tuple[Key, Item]], unwanted: Iterable[Key]) -> None:
        """Write these and delete those, whatever their versions, for a restore."""
        self._db.write_many("DELETE FROM items WHERE pk = ? AND sk = ?", unwanted)
        self._db.write_many(
            "INSERT OR REPLACE INTO items (body, version, expires, pk, sk) VALUES (?, ?, ?, ?, ?)",
            ((item.body, item.version, item.expires, *key) for key, item in items),
        )

    def _purge_if_due(self) -> None:
        now = time.time()
        if now >= self._next_purge:
            self._next_purge = now + PURGE_EVERY
            self._db.write("DELETE FROM items WHERE expires < ?", now)


def _item(key: Key, body: bytes, version: int, expires: int | None) -> Item:
    if not version:
        raise DamagedItem(key)
    return Item(body, version, expires)
