"""Logs one line of JSON for each input but a poll: what it was, how it ended and where its time went.

It holds no id, name or text of anybody's.
"""

import json
import logging
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bot.app.ports import Alarm, Alarms, Item, Key, Store

log = logging.getLogger(__name__)
log.setLevel(logging.INFO)

_spent: ContextVar[Counter[str]] = ContextVar("spent")


@contextmanager
def entry(kind: str) -> Iterator[None]:
    spent: Counter[str] = Counter()
    token, began, outcome = _spent.set(spent), time.perf_counter_ns(), "ok"
    try:
        yield
    except Exception as error:
        outcome = type(error).__name__
        raise
    finally:
        _spent.reset(token)
        spent["ms"] = time.perf_counter_ns() - began
        figures = {name: round(n / 1e6, 1) if name.endswith("ms") else n for name, n in sorted(spent.items())}
        log.info("%s", json.dumps({"input": kind, "outcome": outcome, **figures}))


def count(what: str) -> None:
    _spent.get(Counter())[what] += 1


@contextmanager
def timed(what: str, calls: int = 1) -> Iterator[None]:
    spent, began = _spent.get(Counter()), time.perf_counter_ns()
    try:
        yield
    finally:
        spent[f"{what}_calls"] += calls
        spent[f"{what}_ms"] += time.perf_counter_ns() - began


class TimedStore:
    """Wraps a store, and adds the time of each of its calls to the current line of metrics."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, key: Key) -> Item | None:
        with timed("read"):
            return self._store.get(key)

    def put(self, key: Key, item: Item) -> None:
        with timed("write"):
            self._store.put(key, item)

    def replace(self, key: Key, item: Item, aside: Key, aside_expires: int) -> None:
        with timed("write"):
            self._store.replace(key, item, aside, aside_expires)

    def delete(self, key: Key) -> None:
        with timed("write"):
            self._store.delete(key)

    def keys(self, pk: str, prefix: str) -> list[Key]:
        with timed("read"):
            return self._store.keys(pk, prefix)

    def items(self, pk: str, prefix: str) -> list[tuple[Key, Item]]:
        with timed("read"):
            return self._store.items(pk, prefix)


class TimedAlarms:
    """The same for alarms."""

    def __init__(self, alarms: Alarms) -> None:
        self._alarms = alarms

    def set(self, alarm: Alarm, now: float) -> None:
        with timed("alarm"):
            self._alarms.set(alarm, now)
