"""The ids that say which chat a table belongs to, and where a message is."""

import re
from dataclasses import dataclass, field

MOST_LINKS = 5
"""How many tables one person can have open by /invite."""

_TABLE_ID = re.compile(r"(-?[1-9][0-9]{0,16})(?:_([1-9][0-9]{0,9}|-[1-9]))?")
_PAGE_KEY = re.compile(r"t([-0-9_]+)-([0-9a-f]{32})")


@dataclass(frozen=True)
class TableId:
    """Names a table. Each chat has one, and so does each topic of a forum.

    A table that people reach by a link is kept with the private chat of whoever opened it.
    """

    chat: int
    """The chat's first id, which a group keeps here when it becomes a supergroup."""
    topic: int = 0
    """Below 0, which no real topic is, for a table by link."""

    @classmethod
    def by_link(cls, opener: int, number: int) -> "TableId":
        return cls(opener, -number)

    @property
    def is_by_link(self) -> bool:
        return self.topic < 0

    def __str__(self) -> str:
        return f"{self.chat}_{self.topic}" if self.topic else str(self.chat)

    @classmethod
    def parse(cls, text: str) -> "TableId | None":
        match = _TABLE_ID.fullmatch(text)
        return cls(int(match[1]), int(match[2] or 0)) if match else None


@dataclass(frozen=True)
class PageKey:
    """A table's id with a secret. Whoever has the page's key may watch, and the link's may join."""

    table: TableId
    secret: str = field(repr=False)

    def __str__(self) -> str:
        return f"t{self.table}-{self.secret}"

    @classmethod
    def parse(cls, text: str) -> "PageKey | None":
        match = _PAGE_KEY.fullmatch(text)
        return cls(table, match[2]) if match and (table := TableId.parse(match[1])) else None


@dataclass(frozen=True)
class Place:
    """Says where in a chat a new message goes."""

    chat: int
    topic: int = 0
    thread: int = 0
    """The message to reply to, such as a channel's post. Its commenters see nothing but those replies."""


@dataclass(frozen=True)
class Address:
    """Names a message that the bot has sent, so that it can be edited or deleted."""

    chat: int
    message: int
    receiver: int = 0
    """Who alone sees it, if it is ephemeral. `message` is then its ephemeral id."""


def is_private(chat: int) -> bool:
    """A private chat has its person's id, and a group's id is negative."""
    return chat > 0


def is_supergroup(chat: int) -> bool:
    return chat < -(10**12)


def is_basic_group(chat: int) -> bool:
    return chat < 0 and not is_supergroup(chat)
