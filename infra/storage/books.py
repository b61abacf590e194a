"""Standings, profiles and records of deals in a store."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from bot.chat.ids import TableId
from bot.standings.book import Book, Member
from bot.standings.profile import Profile
from bot.standings.results import DealRecord, DealResult
from infra.storage.formats import pack_value, unpack_value
from infra.storage.store import Conflict, Item, Key, Store, StoreError
from infra.storage.tables import chat_key, read_item

T = TypeVar("T", Book, Profile)
R = TypeVar("R")

RECORD_LASTS = 30 * 86_400
_MOST_TRIES = 10


def _book_key(home: int) -> Key:
    return chat_key(home, "book")


def _profile_key(person: int) -> Key:
    return Key(f"person#{person}", "profile")


def _record_key(table: TableId, stamp: int) -> Key:
    return chat_key(table.chat, f"record#{table.topic}#{stamp}")


def _expiry(value: Book | Profile, now: float) -> int | None:
    """The store cannot delete, but an item that holds nobody can expire."""
    if isinstance(value, Book):
        # Not before its records, or a newcomer would get a number that they use.
        return None if value.members else int(now + RECORD_LASTS)
    return int(now) if value == Profile() else None


class Books:
    """Every change here gives the same result if it is made twice."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def book(self, home: int) -> Book:
        return self._load(_book_key(home), Book)[0]

    def profile(self, person: int) -> Profile:
        return self._load(_profile_key(person), Profile)[0]

    def change_book(self, home: int, change: Callable[[Book], R], now: float) -> R:
        return self._change(_book_key(home), Book, change, now)

    def change_profile(self, person: int, change: Callable[[Profile], R], now: float) -> R:
        return self._change(_profile_key(person), Profile, change, now)

    def file(self, table: TableId, result: DealResult, now: float) -> None:
        def count(book: Book) -> dict[int, int]:
            for part in result.people:
                if not book.find(part.id):
                    self.change_profile(part.id, lambda profile: profile.note_chat(table.chat), now)
            book.count(table.topic, result)
            return {member.id: member.number for member in book.members}

        numbers = self.change_book(table.chat, count, now)
        if not result.record:
            return
        seats = tuple(numbers.get(seat, min(seat, 0)) for seat in result.record.seats)
        item = Item(pack_value("record", replace(result.record, seats=seats)), 1, int(now + RECORD_LASTS))
        try:
            self._store.put(_record_key(table, result.stamp), item)
        except Conflict:
            return  # filed by an invocation that died before it could say so

    def record(self, table: TableId, stamp: int, now: float) -> DealRecord | None:
        item = read_item(self._store, _record_key(table, stamp))
        return unpack_value("record", DealRecord, item.body) if item and not item.is_expired(now) else None

    def call_to(self, table: TableId, sitting: int, now: float) -> list[Member]:
        return self.change_book(table.chat, lambda book: book.call_to(f"{table.topic} {sitting}"), now)

    def _load(self, key: Key, kind: type[T]) -> tuple[T, int]:
        item = read_item(self._store, key)
        return (unpack_value(key.sk, kind, item.body), item.version) if item else (kind(), 0)

    def _change(self, key: Key, kind: type[T], change: Callable[[T], R], now: float) -> R:
        for _try in range(_MOST_TRIES):
            value, version = self._load(key, kind)
            before = pack_value(key.sk, value)
            answer = change(value)
            body = pack_value(key.sk, value)
            if body == before:
                return answer
            try:
                self._store.put(key, Item(body, version + 1, _expiry(value, now)))
            except Conflict:
                continue
            return answer
        raise StoreError("too many writers at one item")
