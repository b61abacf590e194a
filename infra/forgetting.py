"""Erases one person from every stored item that may name them."""

import logging
import time

from bot.chat.inputs import PersonChanged
from bot.standings.profile import Profile
from infra.profiles import notify_tables
from infra.services import Services
from infra.storage.items import Unreadable

log = logging.getLogger(__name__)


def forget(services: Services, person: int, home: int) -> list[Unreadable]:
    """An item that cannot be read stops nothing else from being erased. Gives those items."""
    books, unread = services.books, []

    def note(found: Unreadable) -> None:
        log.error("A stored item cannot be read: %s", found)
        unread.append(found)

    try:
        chats = books.profile(person, time.time()).chats
    except Unreadable as found:
        note(found)
        chats = None
    for chat in dict.fromkeys([home, person, *(chats or [])]):
        unread += notify_tables(services, [chat], PersonChanged(person, is_forgotten=True))
        try:
            books.change_book(chat, lambda book: book.forget(person), time.time())
        except Unreadable as found:
            note(found)

    def erase(profile: Profile) -> None:
        profile.language, profile.last_daily = "", None
        profile.chats = sorted({found.owner for found in unread})

    # Last, because it says where to look if this has to be tried again.
    if chats is not None:
        books.change_profile(person, erase, time.time())
    return unread
