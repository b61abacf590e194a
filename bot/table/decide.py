"""Applies one intent to a table, as a pure function of the table, the intent, the time and random bytes."""

from typing import NamedTuple

from bot.structs import copy_of
from bot.table import (
    absence,
    seats,
    waiting,
)
from bot.table.events import Event
from bot.table.forgetting import forget_those_gone
from bot.table.intents import Draft, Intent, Tick
from bot.table.refusals import Code, Refusal
from bot.table.state import Table


class Decision(NamedTuple):
    """The table after an accepted intent, and what happened on the way."""

    table: Table
    events: list[Event]


def decide(table: Table, intent: Intent, now: float, entropy: bytes, limited_until: int = 0) -> Decision:
    """Do what is asked, then make the computers' moves and whatever is overdue; or raise `Refusal`.

    The table given is left as it was.
    """
    if table.venue.has_link and intent.needs_a_place and not table.has_person(intent.by.id):
        raise Refusal(Code.NO_SEAT_TO_LEAVE)  # no group vouches for an outsider
    if intent.by.id in table.settings.banned:
        raise Refusal(Code.BANNED)
    if table.venue.runs_itself and intent.runs_the_table:
        raise Refusal(Code.RUNS_ITSELF)
    draft = Draft(copy_of(table), now, entropy, limited_until=limited_until)
    intent.apply(draft)
    if seat := draft.table.seat_of(intent.by.id):
        seats.name_seat(draft.table, seat, intent.by)
        absence.mark_present(draft, seat)
    absence.settle(draft, isinstance(intent, Tick) and intent.is_background)
    waiting.call_those_coming(draft, intent.by.id)
    forget_those_gone(draft)
    return Decision(draft.table, draft.events)
