"""Looks up what the deal of the day needs: a person's earlier goes, and how a group's members did."""

import time
from contextlib import suppress

from bot.chat.buttons import daily_link, group_of_daily_link
from bot.chat.inputs import Command, Sender
from bot.chat.screen import PublicScreen
from bot.chat.screens.daily import daily_page
from bot.standings.profile import Profile
from bot.table.daily import day_of
from bot.table.intents import Today
from infra.services import Services
from infra.storage.items import Unreadable
from infra.whereabouts import tables_in

MOST_MEMBERS_READ = 40
"""Those whom the group's book has seen last. Each costs a read."""


def today_for(services: Services, person: int) -> Today:
    day, profile = day_of(time.time()), _profile(services, person)
    result = profile.daily_on(day)
    # Each topic of a private chat has a table, and those outlast /forget.
    is_dealt = bool(result) or any(chat.table.last_daily >= day for chat in tables_in(services, [person]))
    return Today(day, services.daily_secret, profile.streak_until(day - 1), result, is_dealt)


def group_page(services: Services, command: Command, home: int) -> PublicScreen:
    now = time.time()
    if command.sender.id:
        _note_member(services, command.sender, home)
    members = [member for member in services.books.book(home, now).members if not member.has_left]
    results = [
        (member.name, result)
        for member in members[-MOST_MEMBERS_READ:]
        if (result := _profile(services, member.id).daily_on(day_of(now)))
    ]
    return daily_page(day_of(now), results, daily_link(services.bot, command.chat))


def note_group_of_link(services: Services, command: Command) -> None:
    """Whoever follows a group's link is listed there, if Telegram says that they belong to it."""
    group, person, now = group_of_daily_link(command.argument), command.sender.id, time.time()
    if group and services.telegram.is_member(group, person):
        with suppress(Unreadable):  # no reason to keep anybody from playing
            home = services.tables.home_of(group, now)
            services.books.change_profile(person, lambda profile: profile.note_chat(home), now)
            _note_member(services, command.sender, home)


def _note_member(services: Services, sender: Sender, home: int) -> None:
    person = sender.person
    services.books.change_book(home, lambda book: book.note_present(person.id, person.name), time.time())


def _profile(services: Services, person: int) -> Profile:
    with suppress(Unreadable):
        return services.books.profile(person, time.time())
    return Profile()
