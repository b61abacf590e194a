"""When things fall due at a table, and how a front end stops the clock while it cannot reach a player."""

from bot.table.state import REMIND_AFTER, Pace, Pause, Phase, Table, Turn

MINUTE = 60
HOUR = 60 * MINUTE

TURN_SECONDS = {Pace.RELAXED: 2 * MINUTE, Pace.FAST: 45, Pace.BLITZ: 20}
LEAST_FOR_A_QUESTION = 20
"""Or half a turn, if that is less."""
REMINDER_MAY_WAIT = 9
"""So that one alarm serves several turns. The queue may add a second."""
LONGEST_WAIT = 5 * MINUTE
"""For the mover's hand to be shown, in one turn."""
HOST_DEALS_FOR = MINUTE
LOBBY_LASTS = HOUR
LOBBY_BY_LINK_LASTS = 24 * HOUR
"""A link may lie unread for hours."""
DESERTED_AFTER = HOUR
EVENING_ENDS_AFTER = 6 * HOUR


def _after(turn: Turn, seconds: float) -> float:
    return turn.began + seconds + (turn.waited if turn.waiting_since is None else LONGEST_WAIT)


def deadline(table: Table) -> float | None:
    turn, pace = table.clock.turn, table.pace
    if not turn or table.clock.pause or pace not in TURN_SECONDS:
        return None
    return _after(turn, TURN_SECONDS[pace])


def reminder_time(table: Table) -> float | None:
    turn = table.clock.turn
    if not turn or table.clock.pause or turn.remind_after is None or table.is_solo:
        return None
    if table.choices.pace is not Pace.BLITZ:
        return _after(turn, turn.remind_after)
    # The usual reminder would come as time ran out, and an earlier one would nag people who are looking.
    has_missed = table.mover and table.mover.missed
    return _after(turn, turn.remind_after - REMIND_AFTER / 2) if has_missed else None


def is_reminding(table: Table) -> bool:
    return bool(table.clock.turn and table.clock.turn.reminded and not table.clock.pause)


def awaits_rematch(table: Table, now: float) -> bool:
    """Whether a match is over so lately that its people are taken to be there still."""
    return table.phase is Phase.OVER and now - table.clock.active < DESERTED_AFTER


def closing_time(table: Table) -> float | None:
    """When a lobby in which nothing happens is closed, or an endless match is brought to its end."""
    if table.phase is Phase.LOBBY:
        return table.clock.active + (LOBBY_BY_LINK_LASTS if table.link else LOBBY_LASTS)
    return table.clock.active + EVENING_ENDS_AFTER if table.in_match and table.is_endless else None


def next_due(table: Table, now: float) -> float | None:
    """By when the table needs a `Tick`."""
    if table.mover and not table.mover.plays_in_person and not table.clock.pause:
        return now
    reminder = reminder_time(table)
    if reminder is not None and table.choices.pace is not Pace.BLITZ:
        reminder += REMINDER_MAY_WAIT
    times = (deadline(table), reminder, closing_time(table))
    return min((time for time in times if time is not None), default=None)


def next_question(table: Table, now: float) -> None:
    """Time the next step of a turn that has several. They share one allowance and one reminder."""
    turn, pace = table.clock.turn, table.choices.pace
    assert turn
    hold_turn(table, False, now)
    if pace in TURN_SECONDS:
        least = min(LEAST_FOR_A_QUESTION, TURN_SECONDS[pace] / 2)
        turn.began = max(turn.began, now + least - TURN_SECONDS[pace] - turn.waited)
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


def suspend(table: Table, now: float) -> None:
    """Pause the deal until any player acts."""
    if table.phase is Phase.PLAYING and not table.clock.pause:
        table.clock.pause = Pause(now)
