"""Applies one intent to a table, as a pure function of the table, the intent, the time and random bytes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.table import (
    absence,
    forgetting,
    hosting,
    intents,
    knockouts,
    link,
    lobby,
    moves,
    passing,
    seats,
    solo,
    waiting,
)
from bot.table.draft import Draft
from bot.table.events import Event
from bot.table.state import Table, copied


class Decision(NamedTuple):
    """The table after an accepted intent, and what happened on the way."""

    table: Table
    events: list[Event]


def _nothing(draft: Draft, intent: intents.Intent) -> None:
    """For the intents that want only what every intent gets."""


_ACTIONS: dict[type[intents.Intent], Callable[[Draft, Any], None]] = {
    intents.Attend: _nothing,
    intents.Tick: _nothing,
    intents.Open: lobby.open_game,
    intents.Invite: link.invite,
    intents.PlayAlone: solo.play_alone,
    intents.Learn: solo.learn,
    intents.PlayDaily: solo.play_daily,
    intents.LeaveLesson: solo.leave_lesson,
    intents.SetLink: link.set_link,
    intents.Join: seats.join,
    intents.Leave: seats.leave,
    intents.AddComputer: lobby.add_computer,
    intents.RemoveComputer: lobby.remove_computer,
    intents.SetLevel: lobby.set_level,
    intents.SetHints: lobby.set_hints,
    intents.SetRotation: lobby.set_rotation,
    intents.SetPreset: lobby.set_preset,
    intents.SetSwitch: lobby.set_switch,
    intents.SetPrice: lobby.set_price,
    intents.ResetPrices: lobby.reset_prices,
    intents.Rejoin: knockouts.rejoin,
    intents.SetPace: lobby.set_pace,
    intents.Deal: lobby.deal,
    intents.DealAgain: lobby.deal_again,
    intents.Rematch: lobby.rematch,
    intents.Play: moves.play,
    intents.PlayShortcut: moves.play_shortcut,
    intents.PlayAhead: moves.play_ahead,
    intents.SetAutoPass: passing.set_auto_pass,
    intents.Pause: absence.pause,
    intents.Resume: absence.resume,
    intents.Remove: hosting.remove,
    intents.End: hosting.end,
    intents.Forget: forgetting.forget,
}


def decide(table: Table, intent: intents.Intent, now: float, entropy: bytes) -> Decision:
    """Do what is asked, then make the computers' moves and whatever is overdue; or raise `Refusal`.

    The table given is left as it was.
    """
    hosting.require_right_to_open(table, intent)
    link.require_welcome(table, intent)
    draft = Draft(copied(table), now, entropy)
    _ACTIONS[type(intent)](draft, intent)
    if seat := draft.table.seat_of(intent.by.id):
        seats.name_seat(draft.table, seat, intent.by)
        absence.mark_present(draft, seat)
    absence.settle(draft, isinstance(intent, intents.Tick) and intent.is_background)
    waiting.call_those_coming(draft, intent.by.id)
    return Decision(draft.table, draft.events)
