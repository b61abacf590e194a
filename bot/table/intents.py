"""What somebody wants of a table. Every command, button and alarm that can change a table becomes one.

Each intent is a class beside the code that carries it out, such as `Join` in `seats.py`.
"""

from typing import ClassVar

from bot.structs import Frozen, Mutable, Secret
from bot.table.events import Event
from bot.table.refusals import Code, Refusal
from bot.table.state import Table


class Person(Frozen):
    """Whoever is asking, as their front end vouches for them."""

    id: int
    """0 for somebody anonymous, who can open or end a game but cannot sit down."""
    name: str = ""
    """Already made short and inert by `names.tidy`."""
    is_admin: bool = False
    full_name: str = ""
    """Inert too, but not cut short, so that people whose names begin alike can be told apart."""


NOBODY = Person(0)


class Draft(Secret, Mutable):
    """A copy of a table to change in place, with the time, fresh random bytes and the events so far."""

    table: Table
    now: float
    entropy: bytes
    events: list[Event] = []
    limited_until: int = 0
    """If the chat has had all its deals for the month, when that ends."""

    def require_deals_left(self) -> None:
        if self.limited_until:
            raise Refusal(Code.MONTHLY_LIMIT, number=self.limited_until)


class Intent(Frozen):
    """The base of all intents. Any that is accepted also shows its sender to be present."""

    needs_a_place: ClassVar[bool] = True
    """At a table by link, only somebody who is seated or waiting may send it."""
    runs_the_table: ClassVar[bool] = False
    """It starts or stops play, or chooses who plays. A table that runs itself refuses it."""

    by: Person

    def apply(self, draft: Draft) -> None:
        """Change the draft's table, or raise `Refusal`."""


class Attend(Intent):
    """Be marked as present, and nothing more."""


class Tick(Intent):
    """Let whatever has fallen due happen."""

    needs_a_place = False

    by: Person = NOBODY
    is_background: bool = False
    """Nobody is waiting for the answer, so computers may think for longer."""
