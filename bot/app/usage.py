"""The counts of deals in each month, and the limit on those of chats that the host has not trusted."""

from calendar import monthrange
from datetime import UTC, datetime

from bot.app.documents import Document
from bot.app.ports import Key, Store
from bot.structs import Mutable

SHARDS = 16
"""A month's counts are spread over this many partitions, so that no key is written by every deal."""
MONTHS_KEPT = 12
"""After its own."""


class Count(Mutable):
    """The deals of one chat in one month, or those of all the limited chats of one shard."""

    deals: dict[str, int] = {}
    """By game."""
    title: str = ""
    """A group's. A person's name is not kept."""
    recent: list[int] = []
    """Checksums that stand for the latest deals, so that each counts once."""
    is_forgotten: bool = False
    """Its person has sent /forget, so it is kept only for as long as the limit needs it."""

    @property
    def total(self) -> int:
        return sum(self.deals.values())


class Warned(Mutable):
    """The limited chats' total when it last passed four fifths of the limit, or the limit."""

    total: int = 0


def share_of(limit: int) -> int:
    """The most that one chat may have of the limit."""
    return max(1, limit // 5)


def warning_at(limit: int) -> int:
    return -(-4 * limit // 5)


class Usage:
    """The counts of the calendar month, in UTC, that holds a given time."""

    def __init__(self, store: Store, time: float) -> None:
        first = datetime.fromtimestamp(time, UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
        self._store, self._begins, self.month = store, first.timestamp(), f"{first:%Y-%m}"
        self.ends = int(self._begins) + monthrange(first.year, first.month)[1] * 86_400
        self.warned = Document(store, Key(f"usage#{self.month}", "warned"), Warned, 31 * 86_400)

    def month_before(self) -> "Usage":
        return Usage(self._store, self._begins - 1)

    def of(self, chat: int) -> Document[Count]:
        return _CountDocument(self._store, Key(self._partition(chat), f"count#{chat}"), self.ends)

    def shard_of(self, chat: int) -> Document[Count]:
        return _CountDocument(self._store, Key(self._partition(chat), "count"), self.ends)

    def limited_total(self) -> int:
        return sum(self.shard_of(shard).get_or_blank().total for shard in range(SHARDS))

    def chats(self) -> dict[int, Count]:
        """Raises `Unreadable` or `DamagedItem` if a count cannot be read."""
        items = (
            each for shard in range(SHARDS) for each in self._store.items(self._partition(shard), "count#")
        )
        by_chat = {int(key.suffix): item for key, item in items}
        return {
            chat: count for chat, item in by_chat.items() if (count := self.of(chat).unpacked(item).value)
        }

    def is_used_up(self, chat: int, limit: int) -> bool:
        """Whether this chat has had its share of the limit, or the limited chats all of it."""
        total, own = self.warned.get_or_blank().total, self.of(chat).get_or_blank().total
        return total >= limit or own >= share_of(limit)

    def _partition(self, chat: int) -> str:
        return f"usage#{self.month}#{chat % SHARDS}"


class _CountDocument(Document[Count]):
    def __init__(self, store: Store, key: Key, month_ends: int) -> None:
        super().__init__(store, key, Count)
        self._month_ends = month_ends

    def expiry(self, value: Count, now: float) -> int:
        return self._month_ends + (0 if value.is_forgotten else MONTHS_KEPT * 30 * 86_400)
