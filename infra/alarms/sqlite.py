"""Alarms in a SQLite file."""

import logging
from collections.abc import Callable
from pathlib import Path

from bot.app.ports import Alarm, AlarmError
from infra.storage.sqlite_file import SqliteFile

log = logging.getLogger(__name__)

RING_AGAIN_AFTER = 30
MOST_RINGS = 5
_RINGS = "CAST(rings AS INTEGER)"
"""A number even in a malformed row, which must not hold up the alarms behind it."""


class SqliteAlarms:
    def __init__(self, path: str | Path) -> None:
        self._db = SqliteFile(Path(path), AlarmError)

    def set(self, alarm: Alarm, now: float) -> None:
        self._db.write(
            "INSERT INTO alarms (table_key, due, next_ring) VALUES (?, ?, ?)",
            alarm.table,
            alarm.due,
            alarm.due,
        )

    def pending(self) -> list[Alarm]:
        return [Alarm(*row) for row in self._db.read("SELECT table_key, due FROM alarms ORDER BY due, id")]

    def ring(self, now: float, wake: Callable[[Alarm], object]) -> int:
        """Call `wake` for each alarm that is due, earliest first, and say how many there were.

        If `wake` raises or its process dies, that alarm rings again later, `MOST_RINGS` times in all.
        An alarm that `wake` sets waits for the next call.
        """
        rung = 0
        for alarm_id, rings, table, due in self._db.read(
            f"SELECT id, {_RINGS}, table_key, due FROM alarms WHERE next_ring <= ? ORDER BY due, id", now
        ):
            if not self._claim(alarm_id, rings, now):
                continue
            rung += 1
            try:
                wake(Alarm(table, due))
            except Exception as error:
                # Only its kind: an error's text may quote a hand.
                log.error(
                    "An alarm failed with %s, try %d of %d", type(error).__name__, rings + 1, MOST_RINGS
                )
            else:
                self._db.write("DELETE FROM alarms WHERE id = ?", alarm_id)
        return rung

    def _claim(self, alarm_id: int, rings: int, now: float) -> bool:
        """Count a ring before it happens, unless another ringer has."""
        if rings + 1 >= MOST_RINGS:
            return self._db.write("DELETE FROM alarms WHERE id = ?", alarm_id)
        return self._db.write(
            f"UPDATE alarms SET rings = rings + 1, next_ring = ? WHERE id = ? AND {_RINGS} = ?",
            now + RING_AGAIN_AFTER,
            alarm_id,
            rings,
        )
