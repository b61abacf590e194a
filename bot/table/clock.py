"""When things fall due at a table, and how a front end stops the clock while it cannot reach a player."""

from bot.table.choices import Pace
from bot.table.kinds import DAY
from bot.table.state import REMIND_AFTER, Pause, Phase, Table, Turn
from bot.table.venues import HOUR

MINUTE = 60

TURN_SECONDS = {Pace.RELAXED: 2 * MINUTE, Pace.FAST: 45, Pace.BLITZ: 20, Pace.SLOW: DAY}
LEAST_FOR_A_QUESTION = 20
"""Or half a turn, if that is less. At the slow pace it is an hour."""
REMINDER_MAY_WAIT = 9
"""So that one alarm serves several turns. The queue may add a second."""
LONGEST_WAIT = 5 * MINUTE
"""For the mover's hand to be shown, in one turn."""
HOST_DEALS_FOR = MINUTE
DESERTED_AFTER = HOUR
UNHURRIED_MATCH_WAITS = 72 * HOUR
EVENING_ENDS_AFTER = 6 * HOUR
SLOW_REMINDER_AFTER = 18 * HOUR
SLOW_TABLE_WAITS = 7 * DAY
WARNING_AFTER = 27 * DAY
WARNING_LASTS = 3 * DAY


def _after(turn: Turn, seconds: float) -> float:
    return turn.began + seconds + (turn.waited if turn.waiting_since is None else LONGEST_WAIT)


def deadline(table: Table) -> float | None:
    turn, pace = table.clock.turn, table.pace
    if not turn or table.clock.pause or pace not in TURN_SECONDS:
        return None
    return _after(turn, TURN_SECONDS[pace])


def deadline_to_show(table: Table) -> int | None:
    """The earliest that it can be, rounded down so that each short wait for Telegram edits no message."""
    turn = table.clock.turn
    if not turn or deadline(table) is None:
        return None
    waited = 0 if table.is_slow else turn.waited // 10 * 10
    return int(turn.began + TURN_SECONDS[table.pace] + waited)


def reminder_time(table: Table) -> float | None:
    turn = table.clock.turn
    if not turn or table.clock.pause or turn.remind_after is None:
        return None
    if table.is_slow:
        return _after(turn, max(turn.remind_after, SLOW_REMINDER_AFTER))
    if not table.venue.takes_friends:
        return None
    if table.choices.pace is not Pace.BLITZ:
        return _after(turn, turn.remind_after)
    # The usual reminder would come as time ran out, and an earlier one would nag people who are looking.
    has_missed = table.mover and table.mover.missed
    return _after(turn, turn.remind_after - REMIND_AFTER / 2) if has_missed else None


def is_reminding(table: Table) -> bool:
    return bool(table.clock.turn and table.clock.turn.reminded and not table.clock.pause)


def _waits_for_its_players(table: Table) -> bool:
    """Whether nobody has to hurry back: the clock is slow or off, or was stopped while people were there."""
    pause = table.clock.pause
    is_unhurried = table.pace.is_unhurried or not table.venue.takes_friends
    return table.in_match and (is_unhurried or bool(pause and not pause.deserted))


def _gone_at(table: Table, usual_wait: int) -> float:
    """When the people at an idle table are taken to have gone."""
    wait = UNHURRIED_MATCH_WAITS if _waits_for_its_players(table) else usual_wait
    return table.clock.active + (SLOW_TABLE_WAITS if table.is_slow else wait)


def is_deserted(table: Table, now: float) -> bool:
    """Whether the table has been left for so long that anybody may end its game."""
    has_stopped = table.clock.pause is not None and not _waits_for_its_players(table)
    return has_stopped or now >= _gone_at(table, DESERTED_AFTER)


def awaits_rematch(table: Table, now: float) -> bool:
    return table.phase is Phase.OVER and not is_deserted(table, now)


def is_evening_over(table: Table, now: float) -> bool:
    return not table.is_on and now > _gone_at(table, EVENING_ENDS_AFTER)


def closing_time(table: Table) -> float | None:
    """When a lobby in which nothing happens is closed, or an endless match is brought to its end."""
    if table.phase is Phase.LOBBY:
        return _gone_at(table, table.venue.lobby_lasts)
    is_ended = table.in_match and table.kind.runs_until_stopped and not _waits_for_its_players(table)
    return _gone_at(table, EVENING_ENDS_AFTER) if is_ended else None


def warning_time(table: Table) -> float | None:
    """When the players of an idle match are warned. A lesson or a deal of the day is no loss by then."""
    is_due = table.in_match and not table.kind.is_set_deal and not table.clock.warned
    return table.clock.active + WARNING_AFTER if is_due else None


def forgetting_time(table: Table) -> float | None:
    """When the match is forgotten, if its players have been warned."""
    return table.clock.warned + WARNING_LASTS if table.in_match and table.clock.warned else None


def next_due(table: Table, now: float) -> float | None:
    """By when the table needs a `Tick`."""
    if table.mover and not table.mover.plays_in_person and not table.clock.pause:
        return now
    reminder = reminder_time(table)
    if reminder is not None and table.choices.pace is not Pace.BLITZ:
        reminder += REMINDER_MAY_WAIT
    limit = table.kind.time_limit if table.mover and table.venue.runs_itself else None
    times = (deadline(table), reminder, closing_time(table), warning_time(table), limit)
    return min((time for time in times if time is not None), default=None)


def _with_time_to_answer(turn: Turn, pace: Pace, now: float) -> float:
    """When the turn must be taken to have begun, to leave the mover time for one question."""
    if pace not in TURN_SECONDS:
        return turn.began
    least = HOUR if pace is Pace.SLOW else min(LEAST_FOR_A_QUESTION, TURN_SECONDS[pace] / 2)
    return max(turn.began, now + least - TURN_SECONDS[pace] - turn.waited)


def next_question(table: Table, now: float) -> None:
    """Time the next step of a turn that has several. They share one allowance and one reminder."""
    turn, pace = table.clock.turn, table.choices.pace
    assert turn
    hold_turn(table, False, now)
    turn.began = _with_time_to_answer(turn, pace, now)
    turn.reminded = False
    if turn.remind_after is not None:
        turn.remind_after = now - turn.began - turn.waited + REMIND_AFTER


def hold_turn(table: Table, is_held: bool, now: float) -> None:
    """Stop the turn's clock while the mover cannot be shown their hand, or start it again."""
    if not (turn := table.clock.turn):
        return
    if is_held and turn.waiting_since is None:
        turn.waiting_since = now
    elif not is_held and turn.waiting_since is not None:
        turn.waited = min(LONGEST_WAIT, round(turn.waited + now - turn.waiting_since, 1))
        turn.waiting_since = None


def restart_turn(table: Table, now: float) -> None:
    """Give the mover their whole time again."""
    if table.clock.turn:
        table.clock.turn = Turn(now)


def resume_turn(table: Table, paused_at: float, now: float) -> None:
    """The mover has the time that they had left. Once in a turn, that is made enough for one question."""
    if not (turn := table.clock.turn):
        return
    turn.began = min(now, turn.began + now - paused_at)
    if not turn.was_topped_up:
        began, turn.began = turn.began, _with_time_to_answer(turn, table.pace, now)
        turn.was_topped_up = turn.began > began


def suspend(table: Table, now: float) -> None:
    """Pause the deal until any player acts."""
    if table.phase is Phase.PLAYING and not table.clock.pause:
        table.clock.pause = Pause(now)
