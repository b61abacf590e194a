"""What the bot needs of the world: a store, alarms, sockets and Telegram. `infra/` has the adapters."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from bot.chat.delivery.calls import Answer, Call, Outcome
from bot.chat.inputs import Tap
from bot.chat.messages import Place
from bot.chat.reply import TextFile
from bot.chat.screen import PublicScreen
from bot.chat.state import ReplyToken
from bot.structs import Frozen


class Retry(Exception):
    """Something outside failed, so the input should be delivered again."""


class Key(NamedTuple):
    """An item's address: a partition key and a sort key, as in DynamoDB."""

    pk: str
    sk: str

    @property
    def owner(self) -> int:
        """The id of its chat or its person: 7 for `chat#7`."""
        return int(self.pk.partition("#")[2])

    @property
    def name(self) -> str:
        """What it holds: `table` for `table#0`."""
        return self.sk.partition("#")[0]

    @property
    def suffix(self) -> str:
        """Which of those it is: `0` for `table#0`."""
        return self.sk.partition("#")[2]


class Item(Frozen):
    """A stored value, with the version that guards it against lost updates."""

    body: bytes
    version: int
    """1 for a new item, and one more with each write."""
    expires: int | None = None
    """Unix time. An expired item may stay readable for days, so its reader checks."""

    def is_expired(self, now: float) -> bool:
        return self.expires is not None and self.expires <= now


class StoreError(Retry):
    """The store failed. A write may have landed all the same."""


class DamagedItem(Exception):
    """Something is stored under the key, but not an item of ours."""

    def __init__(self, key: Key) -> None:
        super().__init__("a malformed row")
        self.key = key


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

    def delete(self, key: Key) -> None:
        """Whatever is there goes, even a malformed row."""

    def keys(self, pk: str, prefix: str) -> list[Key]:
        """The keys under `pk` whose second part starts with `prefix`, in order."""

    def items(self, pk: str, prefix: str) -> list[tuple[Key, Item]]:
        """The same keys with their items, or `DamagedItem`."""


LONGEST_WAIT = 900
"""Seconds: SQS's longest delay. A longer wait is a chain of alarms."""
RELAY = "relay"
"""Names a link of such a chain. It carries the last alarm, and so reads and writes no item."""


class Alarm(Frozen):
    """A request to wake a table, or with a name such as `forget:7`, a feature (see `on_alarm`)."""

    table: str
    due: float

    def __str__(self) -> str:
        return json.dumps({"table": self.table, "due": self.due})

    @classmethod
    def parse(cls, text: str) -> "Alarm":
        match json.loads(text):
            case {"table": str(table), "due": int(due) | float(due)}:
                return cls(table, due)
        raise ValueError("not an alarm")


class AlarmError(Retry):
    """The alarm may not have been set."""


class Alarms(Protocol):
    """Wakes a table later, at least once. It is safe to share between threads."""

    def set(self, alarm: Alarm, now: float) -> None:
        """Ring no sooner than `alarm.due`, which is at most `LONGEST_WAIT` after `now`."""


LARGEST_FRAME = 32_000
"""Bytes: API Gateway takes no more in one frame."""


class Sockets(Protocol):
    """The open sockets of table pages, by their ids. Threads may share it, and it never raises."""

    def send(self, frames: Mapping[str, str]) -> Callable[[float], list[str]]:
        """Start sending each socket its frame. The result gives those not reached within some seconds."""

    def close(self, socket: str) -> None: ...


class Messenger(Protocol):
    """Telegram. It blocks, and is safe to share between threads. A failed call is an outcome."""

    def make(self, call: Call | Answer) -> Outcome: ...

    def make_together(self, calls: Sequence[Call | Answer]) -> list[Outcome]:
        """The calls overlap, and Telegram may take them in any order."""

    def say(self, place: Place, screen: PublicScreen) -> Outcome:
        """Post a message with no sound."""

    def whisper(self, place: Place, person: int, token: ReplyToken | None, screen: PublicScreen) -> Outcome:
        """Send an ephemeral message, which may come out public after all. Only an admin needs no token."""

    def send_file(self, tap: Tap, file: TextFile) -> Outcome:
        """To whoever tapped, or to the group if it cannot be sent to them alone."""

    def is_admin(self, chat: int, person: int) -> bool: ...

    def is_member(self, chat: int, person: int) -> bool | None:
        """None if Telegram cannot say just now."""

    def has_main_app(self) -> bool: ...
