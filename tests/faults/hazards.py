"""The outside world at its worst. Every outside call lets other invocations run, and may fail or kill."""

import time

from greenlet import getcurrent, greenlet
from msgspec.structs import replace

from bot.app.ports import AlarmError, StoreError
from infra.telegram.client import CALL_SECONDS


class Died(BaseException):
    pass


class Invocation(greenlet):
    def __init__(self, work, parcel, began):
        super().__init__(work)
        self.parcel, self.began, self.is_doomed = parcel, began, False
        self.held_until = 0


class Hazards:
    def __init__(self, random, rate):
        self.random, self.rate = random, rate

    def strikes(self):
        return self.random.random() < self.rate

    def around(self, call, failure=None):
        """A failure is as likely to come after the call has taken effect as before."""
        self._give_way(failure)
        result = call()
        self._give_way(failure)
        return result

    def overlapping(self, calls, run):
        """Calls to Telegram that were sent together land in any order, with other invocations' in between.

        Telegram sits on some. If we give up on one it lands all the same, and so may one whose sender dies.
        """
        began, results = time.time(), [None] * len(calls)
        holds = [self.random.choice([5, 6, 7, 8, 20]) if self.strikes() else 0 for _ in calls]
        waiting = sorted(range(len(calls)), key=lambda at: (holds[at], self.random.random()))

        def land():
            at = waiting.pop(0)
            result = run(calls[at])
            results[at] = TimeoutError() if holds[at] > CALL_SECONDS else result

        try:
            while waiting:
                getcurrent().held_until = began + min(holds[waiting[0]], CALL_SECONDS)
                self.around(land)
        except Died:
            were_sent = len(waiting) < len(calls)
            for at in waiting:
                if were_sent and self.random.random() < 0.5:
                    run(calls[at])
            raise
        finally:
            for call in calls:
                call.close()
        return results

    def slow_mode(self):
        """The setting that an admin chooses next."""
        return self.random.choice([0, 0, 10, 60, 300]) if self.rate else 0

    def _give_way(self, failure):
        invocation = getcurrent()
        if not invocation.is_doomed:
            invocation.parent.switch()
            invocation.is_doomed |= self.random.random() < self.rate / 4
        # Once dead, always dead: a `finally` gets no further than its next outside call.
        if invocation.is_doomed:
            raise Died
        if failure and self.random.random() < self.rate / 2:
            raise failure("a fault")

    def telegram_fault(self, telegram):
        def fault(method, params):
            if not self.strikes():
                return None
            kind = self.random.choice(["limit", "error", "lost reply"])
            if kind == "limit" and method != "answerCallbackQuery":
                wait = self.random.choice([1, 5, 40])
                return {
                    "ok": False,
                    "error_code": 429,
                    "description": "Too Many Requests",
                    "parameters": {"retry_after": wait},
                }
            if kind == "lost reply":
                telegram.perform(method, params)
            return {"ok": False, "error_code": 502, "description": "Bad Gateway"}

        return fault


class HazardousStore:
    def __init__(self, store, hazards, on_write, checks_version=True):
        self._store, self._hazards, self._on_write = store, hazards, on_write
        self._checks_version = checks_version

    def get(self, key):
        return self._hazards.around(lambda: self._store.get(key), StoreError)

    def keys(self, pk, prefix):
        return self._hazards.around(lambda: self._store.keys(pk, prefix), StoreError)

    def delete(self, key):
        return self._hazards.around(lambda: self._store.delete(key), StoreError)

    def items(self, pk, prefix):
        return self._hazards.around(lambda: self._store.items(pk, prefix), StoreError)

    def put(self, key, item):
        def put():
            old = self._store.get(key)
            self._store.put(
                key, item if self._checks_version or not old else replace(item, version=old.version + 1)
            )
            if key.sk.startswith("table"):
                self._on_write()

        self._hazards.around(put, StoreError)


class HazardousAlarms:
    def __init__(self, hazards, on_set):
        self._hazards, self._on_set = hazards, on_set

    def set(self, alarm, now):
        self._hazards.around(lambda: self._on_set(alarm), AlarmError)
