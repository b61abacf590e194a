"""Turns that run out, pauses, and players who go away and come back."""

from bot.table import clock
from bot.table.agreement import finish_if_agreed
from bot.table.deal import MadeBy
from bot.table.evening import deals_to_count, finish_match
from bot.table.events import LeftIdle
from bot.table.intents import Draft, Intent
from bot.table.match import deal_by_itself, make_move, next_deal_time, play_on
from bot.table.refusals import Code, Refusal
from bot.table.seats import clear_table, require_seat
from bot.table.state import Pause, Phase, Presence, Seat

MISSES_ALLOWED = 2


def settle(draft: Draft, is_background: bool) -> None:
    """Make the moves that nobody is asked for, and do whatever has fallen due."""
    table = draft.table

    def reached(time: float | None) -> bool:
        return time is not None and time <= draft.now

    if reached(next_deal_time(table)):
        deal_by_itself(draft)
    finish_if_agreed(draft)  # that deal may have shut out the last person who had yet to agree
    _play_on_if_attended(draft, is_background)
    if reached(clock.warning_time(table)):
        table.clock.warned = draft.now
    if reached(clock.closing_time(table)):
        if deals_to_count(table):
            finish_match(draft, by=None)
        else:
            draft.events.append(LeftIdle(is_lobby=not table.in_match))
            clear_table(draft)
    elif table.mover and table.mover.plays_in_person and (turn := table.clock.turn):
        if reached(clock.deadline(table)):
            _time_out(draft, table.mover)
            _play_on_if_attended(draft, is_background)
        elif reached(clock.reminder_time(table)):
            turn.reminded, turn.remind_after = True, None


def _play_on_if_attended(draft: Draft, is_background: bool) -> None:
    table = draft.table
    is_attended = table.venue.runs_itself or any(seat.plays_in_person for seat in table.seats)
    if table.mover and not table.clock.pause and not is_attended:
        table.clock.pause = Pause(draft.now, deserted=True)
    play_on(draft, is_background)


def _time_out(draft: Draft, seat: Seat) -> None:
    table, game = draft.table, draft.table.game
    make_move(draft, seat, game.safe_move(table.view(seat)), MadeBy.CLOCK)
    while table.deal and table.mover is seat and game.is_mid_turn(table.deal.state):
        make_move(draft, seat, game.safe_move(table.view(seat)), MadeBy.CLOCK)
    if not seat.missed:
        seat.missing_since = draft.now
    seat.missed += 1
    if seat.missed < MISSES_ALLOWED:
        return
    if table.clock.active >= seat.missing_since or table.venue.runs_itself:
        seat.presence = Presence.AWAY
    elif table.mover and (seat.missed > MISSES_ALLOWED or not any(map(_has_another_chance, table.seats))):
        # Everybody stopped at once, so nobody's cards are played out behind their back.
        table.clock.pause = Pause(draft.now, deserted=True)


def _has_another_chance(seat: Seat) -> bool:
    return seat.plays_in_person and 0 < seat.missed < MISSES_ALLOWED


def mark_present(draft: Draft, seat: Seat) -> None:
    times = draft.table.clock
    seat.presence, seat.missed, seat.active, times.active = Presence.HERE, 0, int(draft.now), draft.now
    times.warned = 0
    if times.pause and not times.pause.by:
        _go_on(draft)


class PausePlay(Intent):
    """Stop the clock and the play."""

    runs_the_table = True

    def apply(self, draft: Draft) -> None:
        table = draft.table
        if table.phase is not Phase.PLAYING:
            raise Refusal(Code.NOTHING_TO_PAUSE)
        seat = require_seat(table, self.by.id)
        if table.clock.pause and not table.clock.pause.by:
            _go_on(draft)
        if not table.clock.pause:
            table.clock.pause = Pause(draft.now, by=seat.name)


class ResumePlay(Intent):
    """Go on after a pause."""

    def apply(self, draft: Draft) -> None:
        if not draft.table.clock.pause:
            raise Refusal(Code.NOT_PAUSED)
        require_seat(draft.table, self.by.id)
        _go_on(draft)


def _go_on(draft: Draft) -> None:
    table = draft.table
    pause, table.clock.pause = table.clock.pause, None
    for seat in table.seats:
        seat.missed = min(seat.missed, MISSES_ALLOWED - 1)
    if pause and pause.by:
        clock.resume_turn(table, pause.since, draft.now)
    else:
        clock.restart_turn(table, draft.now)
