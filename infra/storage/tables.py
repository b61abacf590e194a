"""Tables in a store."""

from dataclasses import dataclass

from bot.chat.ids import TableId, is_private
from bot.table import clock
from bot.table.state import Table
from infra.storage.formats import Unreadable, pack, unpack
from infra.storage.store import Conflict, DamagedItem, Item, Key, Store

_TABLE = "table#"


@dataclass(frozen=True)
class Loaded:
    table: Table | None
    version: int


def chat_key(chat: int, name: str) -> Key:
    return Key(f"chat#{chat}", name)


def read_item(store: Store, key: Key) -> Item | None:
    try:
        return store.get(key)
    except DamagedItem:
        raise Unreadable("not an item of ours") from None


def _key(table: TableId) -> Key:
    return chat_key(table.chat, f"{_TABLE}{table.topic}")


class Tables:
    def __init__(self, store: Store) -> None:
        self._store = store

    def load(self, table: TableId, now: float) -> Loaded:
        item = read_item(self._store, _key(table))
        if not item or item.is_expired(now):
            return Loaded(None, item.version if item else 0)
        return Loaded(unpack(item.body), item.version)

    def save(self, table: Table, version: int, now: float) -> int:
        """Write over that version, or raise `Conflict`. Gives the new version."""
        self._store.put(_key(table.id), Item(pack(table), version + 1, int(now + clock.TABLE_LASTS)))
        return version + 1

    def in_chat(self, home: int) -> list[TableId]:
        keys = self._store.keys(chat_key(home, "").pk, _TABLE)
        return [TableId(home, int(key.sk.removeprefix(_TABLE))) for key in keys]

    def home_of(self, chat: int) -> int:
        """The id that a chat's items are stored under: its first."""
        item = None if is_private(chat) else read_item(self._store, chat_key(chat, "home"))
        try:
            return int(item.body) if item else chat
        except ValueError:
            raise Unreadable("not a chat id") from None

    def point(self, new_chat: int, home: int) -> None:
        try:
            self._store.put(chat_key(new_chat, "home"), Item(str(home).encode(), 1))
        except Conflict:
            return  # Telegram tells of a migration more than once
