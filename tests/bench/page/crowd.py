"""Many tables on the page, and one in the chat, under a limit on Lambda's concurrency.

It is a model of the queue alone: no handler runs.
"""

import heapq
import itertools
from collections import deque
from random import Random
from typing import NamedTuple

from tests.bench.page.timing import ROUND_TRIP, retry_delay

CONCURRENCY = 10
CALLS_A_SECOND = 10 * CONCURRENCY
PAGES = 4
UPDATE_SECONDS = 0.5
UPDATE_EVERY = 2
TELEGRAM_RETRIES_AFTER = 1
"""Seconds, doubling. Telegram does not say."""
WARMING, LENGTH = 120, 1320


class Load(NamedTuple):
    """What one table asks of Lambda, from a recorded deal."""

    polls_a_second: float
    poll_seconds: float
    others_a_second: float
    """Moves, questions, files and alarms."""
    other_seconds: float


class Crowd:
    """Each caller is a generator that yields how long it waits."""

    def __init__(self, load):
        self._load, self._random = load, Random(0)
        self._now, self._busy_until, self._started = 0, [], deque()
        self.update_waits = []

    def run(self, tables):
        callers = [self._telegram()]
        for _ in range(tables):
            callers += [self._others(), *(self._page() for _ in range(PAGES))]
        order = itertools.count()
        due = sorted((self._random.uniform(0, WARMING / 2), next(order), caller) for caller in callers)
        while self._now < LENGTH:
            self._now, _, caller = heapq.heappop(due)
            heapq.heappush(due, (self._now + next(caller), next(order), caller))
        return self

    def _is_admitted(self, seconds):
        now = self._now
        self._busy_until = [until for until in self._busy_until if until > now]
        while self._started and self._started[0] <= now - 1:
            self._started.popleft()
        if len(self._busy_until) >= CONCURRENCY or len(self._started) >= CALLS_A_SECOND:
            return False
        self._busy_until.append(now + seconds)
        self._started.append(now)
        return True

    def _call(self, seconds, delay_after):
        for failures in itertools.count():
            if self._is_admitted(seconds):
                return
            yield ROUND_TRIP + delay_after(failures)

    def _back_off(self, failures):
        return retry_delay(failures, self._random)

    def _page(self):
        """Its timer starts again with each poll, so those that are refused do not pile up."""
        while True:
            yield from self._call(self._load.poll_seconds, self._back_off)
            yield self._random.expovariate(self._load.polls_a_second / PAGES)

    def _others(self):
        """They keep coming at the same rate, though in a crowd play would slow down."""
        due = self._now
        while True:
            yield from self._call(self._load.other_seconds, self._back_off)
            due += self._random.expovariate(self._load.others_a_second)
            yield max(0, due - self._now)

    def _telegram(self):
        while True:
            began = self._now
            yield from self._call(UPDATE_SECONDS, lambda tries: TELEGRAM_RETRIES_AFTER * 2 ** min(tries, 5))
            self.update_waits += [self._now - began] * (began > WARMING)
            yield self._random.expovariate(1 / UPDATE_EVERY)
