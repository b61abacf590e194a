"""Shares the 30 messages a second that Telegram allows a bot among the tables of a large tournament."""

import time
from collections.abc import Sequence

from bot.app.app import App
from bot.app.documents import BLANK_KEPT_FOR, DisposableDocument, chat_key
from bot.app.ports import StoreError
from bot.chat.chat import Chat
from bot.chat.delivery.calls import Call, Delete
from bot.structs import Mutable

MOST_A_SECOND = 28
"""The rest are for the group's own messages."""
FEWEST_TABLES = 4
"""Three that deal at once send 24 messages, so they are spared the counting."""


class Sends(Mutable):
    """When a tournament's tables sent or edited each message of the last second."""

    times: list[float] = []


def room_for(app: App, chat: Chat, calls: Sequence[Call]) -> int:
    """How many of these calls, from the first, may be made now. They are then counted as made."""
    wanted = [at for at, call in enumerate(calls) if not isinstance(call, Delete)]
    if not wanted or chat.table.venue.crowd < FEWEST_TABLES:
        return len(calls)

    def take(sends: Sends) -> int:
        now = time.time()
        recent = [at for at in sends.times if at > now - 1]
        room = min(len(wanted), MOST_A_SECOND - len(recent))
        sends.times = recent + [now] * room
        return wanted[room] if room < len(wanted) else len(calls)

    document = DisposableDocument(app.store, chat_key(chat.table_id.chat, "sends"), Sends, BLANK_KEPT_FOR)
    try:
        return document.update(take).answer
    except StoreError:
        return len(calls)  # at worst Telegram says to wait
