"""Loads and saves each chat's table, and follows a group's change of id when it becomes a supergroup."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.chat.ids import TableId, is_private
from bot.chat.state import ChatState
from infra.storage.formats import BadFormat, pack, unpack
from infra.storage.items import KEPT_FOR, chat_key, read
from infra.storage.store import Conflict, Item, Key, Store

_TABLE = "table#"


class Loaded(NamedTuple):
    """A chat's state, if it has one, and the version that the next write must replace."""

    chat: ChatState | None
    version: int


def table_key(table: TableId) -> Key:
    return chat_key(table.chat, f"{_TABLE}{table.topic}")


def _chat_id(body: bytes) -> int:
    try:
        return int(body)
    except ValueError:
        raise BadFormat("not a chat id") from None


class Tables:
    """The tables in a store. Reading one that is damaged or too new raises `Unreadable`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def load(self, table: TableId, now: float) -> Loaded:
        return Loaded(*read(self._store, table_key(table), partial(unpack, ChatState), now))

    def load_if(self, table: TableId, now: float, is_wanted: Callable[[bytes], bool]) -> ChatState | None:
        """Load a table only if its stored bytes pass a test, which spares the work of unpacking it."""
        return read(
            self._store,
            table_key(table),
            lambda body: unpack(ChatState, body) if is_wanted(body) else None,
            now,
        )[0]

    def save(self, chat: ChatState, version: int, now: float) -> int:
        """Write over that version, or raise `Conflict`. Gives the new version."""
        self._store.put(table_key(chat.table_id), Item(pack(chat), version + 1, int(now + KEPT_FOR)))
        return version + 1

    def in_chat(self, home: int) -> list[TableId]:
        keys = self._store.keys(chat_key(home, "").pk, _TABLE)
        return [TableId(home, int(key.sk.removeprefix(_TABLE))) for key in keys]

    def home_of(self, chat: int, now: float) -> int:
        """The id that a chat's items are stored under: its first."""
        return (
            chat if is_private(chat) else read(self._store, chat_key(chat, "home"), _chat_id, now)[0] or chat
        )

    def point(self, new_chat: int, home: int) -> None:
        try:
            self._store.put(chat_key(new_chat, "home"), Item(str(home).encode(), 1))
        except Conflict:
            return  # Telegram tells of a migration more than once
