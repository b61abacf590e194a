"""Reads a stored item into a value, and sets an item aside when it cannot be read."""

from collections.abc import Callable
from typing import TypeVar

from bot.chat.screens.recovery import Stored
from infra.storage.formats import BadFormat, NewerFormat
from infra.storage.store import DamagedItem, Item, Key, Store

T = TypeVar("T")

KEPT_FOR = 30 * 86_400
"""Seconds: an idle table, a record, and an item that has been set aside."""


class Unreadable(Exception):
    """A stored item is damaged, or of a newer format. The exception's text names it, and never quotes it."""

    def __init__(self, key: Key, version: int, cause: Exception) -> None:
        super().__init__(f"pk={key.pk} sk={key.sk} ({cause})")
        self.key, self.version, self.is_newer = key, version, isinstance(cause, NewerFormat)

    @property
    def kind(self) -> Stored:
        return Stored(self.key.sk.partition("#")[0])

    @property
    def owner(self) -> int:
        """The id of its chat, or for a profile of its person."""
        return int(self.key.pk.partition("#")[2])


def chat_key(chat: int, name: str) -> Key:
    return Key(f"chat#{chat}", name)


def read(store: Store, key: Key, decode: Callable[[bytes], T], now: float) -> tuple[T | None, int]:
    """The item's value, or None if it is absent or expired; and the version that a write must replace."""
    try:
        item = store.get(key)
    except DamagedItem as damage:
        raise Unreadable(key, 0, damage) from None
    if not item or item.is_expired(now):
        return None, item.version if item else 0
    try:
        return decode(item.body), item.version
    except BadFormat as damage:
        raise Unreadable(key, item.version, damage) from None


def set_aside(store: Store, found: Unreadable, fresh: bytes, expires: int | None, now: float) -> Key:
    """Move the item to another key, which is returned, and put in a fresh one; or raise `Conflict`."""
    aside = Key(found.key.pk, f"aside#{found.key.sk}#{int(now)}")
    store.replace(found.key, Item(fresh, found.version + 1, expires), aside, int(now + KEPT_FOR))
    return aside
