"""The store in a SQLite file."""

import time
from pathlib import Path

from infra.storage.sqlite_file import SqliteFile
from infra.storage.store import Conflict, DamagedItem, Item, Key, StoreError

PURGE_EVERY = 3600


class SqliteStore:
    def __init__(self, path: str | Path) -> None:
        self._db = SqliteFile(Path(path), StoreError)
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
