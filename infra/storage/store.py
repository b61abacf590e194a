"""What the bot needs of a database: versioned items under a two-part key."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Key(NamedTuple):
    """An item's address: a partition key and a sort key, as in DynamoDB."""

    pk: str
    sk: str


@dataclass(frozen=True)
class Item:
    """A stored value, with the version that guards it against lost updates."""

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

    def __str__(self) -> str:
        return "a malformed row"


class Conflict(Exception):
    """Somebody else wrote first."""


class Store(Protocol):
    """A database of versioned items. It is safe to share between threads."""

    def get(self, key: Key) -> Item | None:
        """A consistent read."""

    def put(self, key: Key, item: Item) -> None:
        """Write if the stored version is `item.version - 1` (0 for none), else raise `Conflict`."""

    def replace(self, key: Key, item: Item, aside: Key, aside_expires: int) -> None:
        """Like `put`, but first copy what is there to `aside`, with a new expiry.

        A malformed row is version 0.
        """

    def keys(self, pk: str, prefix: str) -> list[Key]:
        """The keys under `pk` whose second part starts with `prefix`, in order."""
