"""Time running out, pauses, and people coming back."""

from bot.chat.actions.match import make_move, play_on
from bot.chat.actions.moment import Moment, Refusal, Reply
from bot.chat.actions.seats import clear_table
from bot.chat.inputs import Request
from bot.chat.words import _
from bot.table import clock
from bot.table.state import Pause, Phase, Presence, Seat, Turn

MISSES_ALLOWED = 2


def settle(moment: Moment) -> None:
    """Do whatever has fallen due."""
    table = moment.table

    def reached(time: float | None) -> bool:
        return time is not None and time <= moment.now

    _play_on_if_attended(moment)
    if table.mover and table.mover.plays_in_person and table.turn:
        if reached(clock.deadline(table)):
            _time_out(moment, table.mover)
            _play_on_if_attended(moment)
        elif reached(clock.mention_time(table)):
            table.turn.mentioned, table.turn.mention_after = True, None
    elif reached(clock.tidy_time(table)):
        if table.phase is Phase.LOBBY:
            clear_table(moment)
        for seat in table.seats:
            seat.hand = None


def _play_on_if_attended(moment: Moment) -> None:
    table = moment.table
    if table.mover and not table.pause and not any(seat.plays_in_person for seat in table.seats):
        table.pause = Pause(moment.now, deserted=True)
    play_on(moment)


def _time_out(moment: Moment, seat: Seat) -> None:
    table = moment.table
    make_move(moment, seat, table.game.safe_move(table.view(seat)))
    while table.deal and table.mover is seat and table.game.is_mid_turn(table.deal.state):
        make_move(moment, seat, table.game.safe_move(table.view(seat)))
    if not seat.missed:
        seat.missing_since = moment.now
    seat.missed += 1
    if seat.missed < MISSES_ALLOWED:
        return
    if table.active >= seat.missing_since:
        seat.presence = Presence.AWAY
    elif table.mover and (seat.missed > MISSES_ALLOWED or not any(map(_has_another_chance, table.seats))):
        # Everybody stopped at once, so nobody's cards are played out behind their back.
        table.pause = Pause(moment.now, deserted=True)


def _has_another_chance(seat: Seat) -> bool:
    return seat.plays_in_person and 0 < seat.missed < MISSES_ALLOWED


def mark_present(moment: Moment, seat: Seat) -> None:
    table = moment.table
    seat.presence, seat.missed, table.active = Presence.HERE, 0, moment.now
    if table.pause and not table.pause.by:
        _go_on(moment)


def pause(moment: Moment, request: Request) -> Reply:
    table = moment.table
    if table.phase is not Phase.PLAYING:
        raise Refusal(_("No deal is being played, so no clock is running."))
    seat = moment.seated(request.sender.id)
    if not (table.pause and table.pause.by):
        table.pause = Pause(moment.now, by=seat.label)
    return Reply(_("Paused. Any player can resume."))


def resume(moment: Moment, request: Request) -> Reply:
    if not moment.table.pause:
        raise Refusal(_("The game is not paused."))
    moment.seated(request.sender.id)
    _go_on(moment)
    return Reply(_("The game goes on."))


def _go_on(moment: Moment) -> None:
    table = moment.table
    table.pause = None
    for seat in table.seats:
        seat.missed = min(seat.missed, MISSES_ALLOWED - 1)
    if table.turn:
        table.turn = Turn(moment.now)
