"""What the bot needs of a database: versioned items under a two-part key."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Key(NamedTuple):
    pk: str
    sk: str


@dataclass(frozen=True)
class Item:
    body: bytes
    version: int
    """1 for a new item, and one more with each write."""
    expires: int | None = None
    """Unix time. An expired item may stay readable for days, so its reader checks."""

    def is_expired(self, now: float) -> bool:
        return self.expires is not None and self.expires <= now


class StoreError(Exception):
    """The store failed. A write may have landed all the same."""


class DamagedItem(Exception):
    """Something is stored under the key, but not an item of ours."""


class Conflict(Exception):
    """Somebody else wrote first."""


class Store(Protocol):
    """Safe to share between threads."""

    def get(self, key: Key) -> Item | None:
        """A consistent read."""

    def put(self, key: Key, item: Item) -> None:
        """Write if the stored version is `item.version - 1` (0 for none), else raise `Conflict`."""

    def keys(self, pk: str, prefix: str) -> list[Key]:
        """The keys under `pk` whose second part starts with `prefix`, in order."""
