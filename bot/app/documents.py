"""Reads and changes one stored item as a value. This has the bot's only compare-and-swap loop.

An item that is damaged, or of a newer format, is logged and left as it is. Code that can do without it uses
`find`, `get_or_blank` or `update_if_readable`. The rest raise `Unreadable`, and the chat gets Start afresh.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from bot.app.formats import BadFormat, NewerFormat, pack, unpack
from bot.app.ports import Conflict, DamagedItem, Item, Key, Store, StoreError
from bot.structs import copy_of

log = logging.getLogger(__name__)

V = TypeVar("V", bound=Struct)
R = TypeVar("R")

KEPT_FOR = 30 * 86_400
"""Seconds: an idle table, a record, and an item that has been set aside."""
BLANK_KEPT_FOR = 60
"""An emptied item outlasts any invocation that read it before, whose write then meets a conflict."""
MOST_TRIES = 25


class Unreadable(Exception):
    """A stored item is damaged, or of a newer format. The exception's text names it, and never quotes it."""

    def __init__(self, key: Key, version: int, cause: Exception) -> None:
        super().__init__(f"pk={key.pk} sk={key.sk} ({cause})")
        self.key, self.version, self.is_newer = key, version, isinstance(cause, NewerFormat)
        log.error("A stored item cannot be read: %s", self)


class Loaded(NamedTuple, Generic[V]):
    """An item's value, or None if it is absent or expired; and the version that a write must replace."""

    value: V | None
    version: int


class Updated(NamedTuple, Generic[V, R]):
    """An item after a change, with what the change returned."""

    value: V
    version: int
    answer: R
    is_stored: bool
    before: V


def chat_key(chat: int, name: str) -> Key:
    return Key(f"chat#{chat}", name)


class Document(Generic[V]):
    """One item of the store. While it is absent, it reads as a blank value."""

    def __init__(self, store: Store, key: Key, kind: type[V], kept_for: int | None = None) -> None:
        self._store, self.key, self._kind, self._kept_for = store, key, kind, kept_for

    def blank(self) -> V:
        return self._kind()

    def expiry(self, value: V, now: float) -> int | None:
        if self._kept_for:
            return int(now + self._kept_for)
        return int(now + BLANK_KEPT_FOR) if value == self.blank() else None

    def item(self) -> Item | None:
        try:
            return self._store.get(self.key)
        except DamagedItem as damage:
            raise Unreadable(self.key, 0, damage) from None

    def unpacked(self, item: Item | None) -> Loaded[V]:
        if not item or item.is_expired(time.time()):
            return Loaded(None, item.version if item else 0)
        try:
            return Loaded(unpack(self.key.name, self._kind, item.body), item.version)
        except BadFormat as damage:
            raise Unreadable(self.key, item.version, damage) from None

    def load(self) -> Loaded[V]:
        return self.unpacked(self.item())

    def get(self) -> V:
        return self.load().value or self.blank()

    def find(self) -> V | None:
        """None if the item is absent, and also if it cannot be read."""
        with suppress(Unreadable):
            return self.load().value
        return None

    def get_or_blank(self) -> V:
        """As `get`, but an item that cannot be read is blank too."""
        return self.find() or self.blank()

    def update(
        self, change: Callable[[V], R], loaded: Loaded[V] | None = None, creates: bool = True
    ) -> Updated[V, R]:
        """Have `change` alter the value in place, and save it. If somebody else wrote first, start again.

        `loaded` spares the first read. A change that alters nothing is not written.
        """
        for _try in range(MOST_TRIES):
            stored, version = loaded or self.load()
            value, loaded = stored or self.blank(), None
            before = copy_of(value)
            answer = change(value)
            if value == before or not (stored or creates):
                return Updated(value, version, answer, stored is not None, before)
            with suppress(Conflict):
                self._store.put(self.key, self._packed(value, version + 1))
                return Updated(value, version + 1, answer, True, before)
        raise StoreError("too many writers at one item")

    def update_if_readable(self, change: Callable[[V], R]) -> Updated[V, R] | None:
        with suppress(Unreadable):
            return self.update(change)
        return None

    def create(self, value: V) -> None:
        """Does nothing if there is such an item already."""
        with suppress(Conflict):
            self._store.put(self.key, self._packed(value, 1))

    def start_afresh(self, fresh: V | None = None) -> bool:
        """If the item cannot be read, set a copy aside and put in a new one. Gives whether that was done."""
        now = time.time()
        try:
            self.load()
        except Unreadable as found:
            aside = Key(self.key.pk, f"aside#{self.key.sk}#{int(now)}")
            item = self._packed(fresh or self.blank(), found.version + 1)
            with suppress(Conflict):
                self._store.replace(self.key, item, aside, int(now + KEPT_FOR))
                log.warning("Started afresh. The old item is kept at pk=%s sk=%s", *aside)
                return True
        return False

    def _packed(self, value: V, version: int) -> Item:
        return Item(pack(self.key.name, value), version, self.expiry(value, time.time()))


class DisposableDocument(Document[V]):
    """An item that holds nothing worth keeping, so one that cannot be read is written over."""

    def load(self) -> Loaded[V]:
        try:
            return super().load()
        except Unreadable as found:
            return Loaded(None, found.version)
