"""Saves a table's events for the features that subscribe to them, and runs those subscribers.

A subscriber gets each event at least once, in order, after the chat's messages have been sent. It may be run
twice, even at the same time, and must then do no harm.
"""

import logging
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from bot.app.app import App
from bot.app.documents import Unreadable
from bot.app.events import Pending, Published, TableChanged, outline, published, without
from bot.app.ports import Retry
from bot.app.stored import StoredTable
from bot.chat.state import Uncounted
from bot.table.events import Event, Forgotten
from bot.table.state import Table

log = logging.getLogger(__name__)

E = TypeVar("E", bound=Published)
Change: TypeAlias = Callable[[StoredTable], None]
Handle: TypeAlias = Callable[[App, StoredTable, E], Change | None]
"""The change, if there is one, is made to the table in the write that strikes the event off."""

MOST_PENDING = 20
"""For one subscriber, so that a table's item cannot grow for ever."""
MOST_FAILURES = 12
"""In a row. Then the events wait for somebody's next tap, so that every chain of alarms ends."""
LONGEST_RETRY = 120


class _Subscriber(NamedTuple):
    wants: Callable[[Published, Table], bool]
    handle: Handle[Any]


_SUBSCRIBERS: dict[str, _Subscriber] = {}


def on_event(name: str, wants: Callable[[Published, Table], bool]) -> Callable[[Handle[E]], Handle[E]]:
    """Declares a subscriber. Its name is stored with its pending events, and so never changes."""

    def declare(handle: Handle[E]) -> Handle[E]:
        _SUBSCRIBERS[name] = _Subscriber(wants, handle)
        return handle

    return declare


def publish(stored: StoredTable, before: Table, events: Iterable[Event], now: float) -> None:
    for event in events:
        if isinstance(event, Forgotten):
            stored.events = [replace(each, event=without(each.event, event.person)) for each in stored.events]
        if told := published(event, now):
            _enqueue(stored, told)
    if outline(before) != outline(stored.table):
        _enqueue(stored, TableChanged(now))


def _enqueue(stored: StoredTable, event: Published) -> None:
    for name, subscriber in _SUBSCRIBERS.items():
        if subscriber.wants(event, stored.table):
            if len(queue := _queue(stored, name)) >= MOST_PENDING:
                stored.events.remove(queue[0])
            stored.events.append(Pending(name, event))
            stored.retry_at = 0


def retry_due(stored: StoredTable, now: float) -> float | None:
    """When an alarm should have a subscriber that failed tried again."""
    return stored.retry_at if now < stored.retry_at and stored.failures < MOST_FAILURES else None


def run_subscribers(app: App, stored: StoredTable) -> Change:
    """Gives the change that strikes off what was handled. One subscriber's trouble holds up no other."""
    handled, changes, has_failed, unread = [], [], False, ""
    for name, subscriber in _SUBSCRIBERS.items():
        try:
            for pending in _queue(stored, name):
                changes.append(subscriber.handle(app, stored, pending.event))
                handled.append(pending)
        except Retry as error:
            log.warning("A subscriber is to be tried again: %s", error)
            has_failed = True
        except Unreadable:
            has_failed, unread = True, unread or name

    def strike_off(latest: StoredTable) -> None:
        for pending, change in zip(handled, changes, strict=True):
            if pending in latest.events:
                latest.events.remove(pending)
                if change:
                    change(latest)
        latest.failures = latest.failures + 1 if has_failed else 0
        latest.retry_at = time.time() + min(2**latest.failures, LONGEST_RETRY) if has_failed else 0
        is_full = len(_queue(latest, unread)) >= MOST_PENDING
        latest.chat.uncounted = Uncounted(MOST_PENDING, is_full) if unread else None

    return strike_off


def _queue(stored: StoredTable, subscriber: str) -> list[Pending]:
    return [pending for pending in stored.events if pending.subscriber == subscriber]
