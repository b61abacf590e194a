"""Keeps each group's recent replies, in an item of their own so that they never hold up a table's write."""

import math
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import TypeVar

from bot.chat.delivery.allowance import RecentReplies
from infra.storage.formats import pack, unpack
from infra.storage.items import Unreadable, chat_key, read
from infra.storage.store import Conflict, Item, Store, StoreError

T = TypeVar("T")

MOST_TRIES = 12


def change_recent_replies(store: Store, chat: int, change: Callable[[RecentReplies], T], now: float) -> T:
    """Apply `change`, again if somebody else wrote first, and give its result."""
    key = chat_key(chat, "replies")
    for _try in range(MOST_TRIES):
        try:
            stored, version = read(store, key, partial(unpack, RecentReplies), now)
        except Unreadable as found:
            stored, version = None, found.version  # it holds nothing worth setting aside
        before = stored or RecentReplies()
        before.forget_old(now)
        result = change(recent := deepcopy(before))
        try:
            if recent != before:
                store.put(key, Item(pack(recent), version + 1, math.ceil(recent.needed_until)))
        except Conflict:
            continue
        return result
    raise StoreError("too many writers of one group's replies")
