"""What the bot needs of a clock: to be woken later, at least once."""

import json
from dataclasses import dataclass
from typing import Protocol

LONGEST_WAIT = 900
"""Seconds: SQS's longest delay. A longer wait is a chain of alarms."""


@dataclass(frozen=True)
class Alarm:
    table: str
    due: float

    def __str__(self) -> str:
        return json.dumps({"table": self.table, "due": self.due})

    @classmethod
    def parse(cls, text: str) -> "Alarm":
        match json.loads(text):
            case {"table": str(table), "due": int(due) | float(due)}:
                return cls(table, due)
        raise ValueError("not an alarm")


class AlarmError(Exception):
    """The alarm may not have been set."""


class Alarms(Protocol):
    """Safe to share between threads."""

    def set(self, alarm: Alarm, now: float) -> None:
        """Ring no sooner than `alarm.due`, which is at most `LONGEST_WAIT` after `now`."""
