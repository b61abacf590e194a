"""The working copy of a table that an intent is applied to."""

from dataclasses import dataclass, field

from bot.table.events import Event
from bot.table.state import Table


@dataclass
class Draft:
    """A copy of a table to change in place, with the time, fresh random bytes and the events so far."""

    table: Table
    now: float
    entropy: bytes = field(repr=False)
    events: list[Event] = field(default_factory=list)
