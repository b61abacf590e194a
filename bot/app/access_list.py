"""The chats and people that the bot's host has blocked or trusted by command."""

import time

from bot.app.documents import Document
from bot.app.ports import Key, Store
from bot.structs import Mutable

READ_EVERY = 60
"""Seconds. A change takes this long to reach every process."""


class AccessList(Mutable):
    """A group is listed by its first id, and a person's id stands for their private chat too."""

    blocked: set[int] = set()
    trusted: set[int] = set()
    """The monthly limit does not hold for these."""


def access_list(store: Store) -> Document[AccessList]:
    return Document(store, Key("host", "access"), AccessList)


class RecentAccessList:
    """Keeps a copy of the list, so that a move seldom has to read it. Threads may share it."""

    def __init__(self, store: Store) -> None:
        self._document, self._read = access_list(store), (0.0, AccessList())

    def get(self) -> AccessList:
        if abs((now := time.time()) - self._read[0]) >= READ_EVERY:
            self._read = now, self._document.get_or_blank()
        return self._read[1]
