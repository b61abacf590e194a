"""Keeps each person's profile up to date as they play, and passes changes in it on to their tables."""

import logging
import time
from dataclasses import replace

from bot.chat.buttons import IN_A_HAND
from bot.chat.handlers.language import language_named
from bot.chat.ids import TableId, is_private
from bot.chat.inputs import Internal, PersonChanged, Request, Sender, Tap
from bot.chat.standings import may_leave_a_trace
from bot.standings.profile import Profile
from infra.services import Services
from infra.storage.items import Unreadable
from infra.transaction import process

log = logging.getLogger(__name__)


def with_chosen_language(services: Services, request: Request, table: TableId) -> Request:
    """Note the chat in the sender's profile, and give the request with the language that they have chosen.

    A tap in a hand is spared the look-up, since the table keeps a copy of that language.
    """
    sender = request.sender
    if not sender.id or (isinstance(request, Tap) and request.press and request.press.verb in IN_A_HAND):
        return request
    chosen = language_named(request) if is_private(request.chat) else None

    def note(profile: Profile) -> Profile:
        profile.language = chosen or profile.language
        if may_leave_a_trace(request):
            profile.note_chat(table.chat)
        return profile

    try:
        profile = services.books.change_profile(sender.id, note, time.time())
    except Unreadable as error:
        if chosen:
            raise
        log.error("A stored item cannot be read: %s", error)
        return request  # no reason to keep anybody from playing
    if chosen:
        notify_tables(services, profile.chats, PersonChanged(sender.id, chosen))
    return replace(request, sender=replace(sender, chosen_language=profile.language))


def with_profile(services: Services, sender: Sender, home: int) -> Sender:
    """Note a chat in the profile of somebody who sits down from the page, and give their chosen language."""

    def note(profile: Profile) -> str:
        profile.note_chat(home)
        return profile.language

    try:
        return replace(sender, chosen_language=services.books.change_profile(sender.id, note, time.time()))
    except Unreadable as error:
        log.error("A stored item cannot be read: %s", error)
        return sender


def notify_tables(services: Services, chats: list[int], news: Internal) -> list[Unreadable]:
    """Tell every table in these chats of a change, such as a person's language or the group's settings.

    Gives the tables that could not be read.
    """
    unread = []
    for chat in chats:
        for table in services.tables.in_chat(chat):
            try:
                process(services, table, news)
            except Unreadable as error:
                log.error("A stored item cannot be read: %s", error)
                unread.append(error)
    return unread
