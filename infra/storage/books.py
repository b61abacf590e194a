"""Loads and saves groups' standings and settings, people's profiles and the records of deals."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.chat.ids import TableId
from bot.standings.book import Book, Member
from bot.standings.profile import Profile
from bot.standings.results import DealRecord, DealResult
from bot.table.state import GroupSettings
from infra.storage.formats import pack, unpack
from infra.storage.items import KEPT_FOR, Unreadable, chat_key, read
from infra.storage.store import Conflict, Item, Key, Store, StoreError

log = logging.getLogger(__name__)

T = TypeVar("T", Book, Profile, GroupSettings)
R = TypeVar("R")

_MOST_TRIES = 10


def _book_key(home: int) -> Key:
    return chat_key(home, "book")


def _settings_key(home: int) -> Key:
    return chat_key(home, "settings")


def _profile_key(person: int) -> Key:
    return Key(f"person#{person}", "profile")


def _record_key(table: TableId, stamp: int) -> Key:
    return chat_key(table.chat, f"record#{table.topic}#{stamp}")


def expiry(value: Book | Profile | GroupSettings, now: float) -> int | None:
    """The store cannot delete, but an item that holds nobody can expire."""
    if isinstance(value, Book):
        # Not before its records, or a newcomer would get a number that they use.
        return None if value.members else int(now + KEPT_FOR)
    return int(now) if value in (Profile(), GroupSettings()) else None


class Books:
    """The standings, settings, profiles and records in a store.

    Every change gives the same result if it is made twice.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def book(self, home: int, now: float) -> Book:
        return self._load(_book_key(home), Book, now)[0]

    def profile(self, person: int, now: float) -> Profile:
        return self._load(_profile_key(person), Profile, now)[0]

    def settings(self, home: int, now: float) -> GroupSettings:
        return self._load(_settings_key(home), GroupSettings, now)[0]

    def settings_if_readable(self, home: int, now: float) -> GroupSettings | None:
        """Damaged settings stop no game."""
        with suppress(Unreadable):
            return self.settings(home, now)
        return None

    def utc_offset(self, home: int, now: float) -> int:
        return (self.settings_if_readable(home, now) or GroupSettings()).utc_offset

    def change_settings(self, home: int, change: Callable[[GroupSettings], R], now: float) -> R:
        return self._change(_settings_key(home), GroupSettings, change, now)

    def change_book(self, home: int, change: Callable[[Book], R], now: float) -> R:
        return self._change(_book_key(home), Book, change, now)

    def change_profile(self, person: int, change: Callable[[Profile], R], now: float) -> R:
        return self._change(_profile_key(person), Profile, change, now)

    def file(self, table: TableId, result: DealResult, now: float) -> None:
        """Count a result in its chat's standings, and keep its record."""

        def count(book: Book) -> dict[int, int]:
            for part in result.people:
                if part.id and not book.find(part.id):
                    with suppress(Unreadable):  # one person's profile must not hold up everybody's result
                        self.change_profile(part.id, lambda profile: profile.note_chat(table.chat), now)
            book.count(table.topic, result, self.utc_offset(table.chat, now))
            return {member.id: member.number for member in book.members}

        if daily := result.daily:
            with suppress(Unreadable):
                self.change_profile(table.chat, lambda profile: profile.note_daily(daily), now)
        if not result.people:
            return
        numbers = self.change_book(table.chat, count, now)
        if not result.record:
            return
        seats = tuple(numbers.get(seat, min(seat, 0)) for seat in result.record.seats)
        item = Item(pack(replace(result.record, seats=seats)), 1, int(now + KEPT_FOR))
        with suppress(Conflict):  # filed by an invocation that died before it could say so
            self._store.put(_record_key(table, result.stamp), item)

    def record(self, table: TableId, stamp: int, now: float) -> DealRecord | None:
        return read(self._store, _record_key(table, stamp), partial(unpack, DealRecord), now)[0]

    def record_if_readable(self, table: TableId, stamp: int, now: float) -> DealRecord | None:
        try:
            return self.record(table, stamp, now)
        except Unreadable as error:
            log.error("A stored item cannot be read: %s", error)
            return None

    def call_to(self, table: TableId, lobby: int, now: float) -> list[Member]:
        return self.change_book(table.chat, lambda book: book.call_to(f"{table.topic} {lobby}"), now)

    def _load(self, key: Key, kind: type[T], now: float) -> tuple[T, int]:
        value, version = read(self._store, key, lambda body: unpack(kind, body), now)
        return value or kind(), version

    def _change(self, key: Key, kind: type[T], change: Callable[[T], R], now: float) -> R:
        for _try in range(_MOST_TRIES):
            value, version = self._load(key, kind, now)
            before = pack(value)
            answer = change(value)
            body = pack(value)
            if body == before:
                return answer
            try:
                self._store.put(key, Item(body, version + 1, expiry(value, now)))
            except Conflict:
                continue
            return answer
        raise StoreError("too many writers at one item")
