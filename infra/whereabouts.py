"""Finds the tables at which a person may be sitting, from the chats that their profile lists."""

import time
from contextlib import suppress

from bot.chat.state import ChatState
from infra.services import Services
from infra.storage.items import Unreadable

CHATS_SEARCHED = 8


def tables_near(services: Services, person: int) -> list[ChatState]:
    """Those that can be read, of their private chat and of the chats where they sat down last."""
    homes = [person]
    with suppress(Unreadable):
        homes += services.books.profile(person, time.time()).chats[-CHATS_SEARCHED:]
    return tables_in(services, homes)


def tables_in(services: Services, homes: list[int]) -> list[ChatState]:
    now, found = time.time(), []
    for home in dict.fromkeys(homes):
        for table in services.tables.in_chat(home):
            with suppress(Unreadable):
                found.append(services.tables.load(table, now).chat)
    return [chat for chat in found if chat]
