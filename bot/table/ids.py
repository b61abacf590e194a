"""The id that names a table, and the key that lets somebody see it."""

import re
from hashlib import blake2s

from bot.structs import Frozen, Secret

_TABLE_ID = re.compile(r"(-?[1-9][0-9]{0,16})(?:_([1-9][0-9]{0,9})|_-([1-9][0-9]?))?")
_PAGE_KEY = re.compile(r"t([-0-9_]+)-([0-9a-f]{32})")


class TableId(Frozen):
    """Names a table. Each chat has one, so does each of its topics, and it may have further tables."""

    chat: int
    """The chat's first id, which a group keeps here when it becomes a supergroup."""
    topic: int = 0
    number: int = 0
    """From 1 for a further table of the chat, such as one that its person has opened by link."""

    @property
    def suffix(self) -> str:
        """Tells the table from the chat's others, in buttons and stored keys: `0`, `7` or `-1`."""
        return str(-self.number or self.topic)

    def __str__(self) -> str:
        return f"{self.chat}_{self.suffix}".removesuffix("_0")

    @classmethod
    def parse(cls, text: str) -> "TableId | None":
        match = _TABLE_ID.fullmatch(text)
        return cls(*map(int, match.groups(0))) if match else None

    @classmethod
    def with_suffix(cls, chat: int, suffix: str) -> "TableId | None":
        return cls.parse(f"{chat}_{suffix}".removesuffix("_0"))


class PageKey(Secret, Frozen):
    """A table's id with a secret. Whoever has the page's key may watch, and the link's may join."""

    table: TableId
    secret: str

    def __str__(self) -> str:
        return f"t{self.table}-{self.secret}"

    @property
    def invitation(self) -> "PageKey":
        """The link's key. It does not give away the page's, so a link that has been closed shows nothing."""
        return PageKey(self.table, blake2s(self.secret.encode(), digest_size=16).hexdigest())

    @classmethod
    def parse(cls, text: str) -> "PageKey | None":
        match = _PAGE_KEY.fullmatch(text)
        return cls(table, match[2]) if match and (table := TableId.parse(match[1])) else None


def is_private(chat: int) -> bool:
    """A private chat has its person's id, and a group's id is negative."""
    return chat > 0


def is_supergroup(chat: int) -> bool:
    return chat < -(10**12)


def is_basic_group(chat: int) -> bool:
    return chat < 0 and not is_supergroup(chat)
