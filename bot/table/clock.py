"""When things fall due at a table. The stored times decide; an alarm only makes us look."""

from bot.table.state import MENTION_AFTER, Pace, Phase, Table, Turn

MINUTE = 60
HOUR = 60 * MINUTE

TURN_SECONDS = {Pace.RELAXED: 2 * MINUTE, Pace.FAST: 45}
LEAST_FOR_A_QUESTION = 20
LONGEST_WAIT = 5 * MINUTE
"""For Telegram to show the mover's hand, in one turn."""
HOST_DEALS_FOR = MINUTE
LOBBY_LASTS = HOUR
HANDS_LINGER = 10 * MINUTE
"""After a match, emptied. Only its owner's tap can open a hand, so a rematch needs the old ones."""
DESERTED_AFTER = HOUR
EVENING_ENDS_AFTER = 6 * HOUR
TABLE_LASTS = 30 * 24 * HOUR


def _after(turn: Turn, seconds: float) -> float:
    return turn.began + seconds + (turn.waited if turn.waiting_since is None else LONGEST_WAIT)


def deadline(table: Table) -> float | None:
    if not table.turn or table.pause or table.pace not in TURN_SECONDS:
        return None
    return _after(table.turn, TURN_SECONDS[table.pace])


def mention_time(table: Table) -> float | None:
    if not table.turn or table.pause or table.turn.mention_after is None or table.is_private:
        return None
    return _after(table.turn, table.turn.mention_after)


def tidy_time(table: Table) -> float | None:
    if table.phase is Phase.LOBBY:
        return table.active + LOBBY_LASTS
    if table.phase is Phase.OVER and any(seat.hand for seat in table.seats):
        return table.active + HANDS_LINGER
    return None


def next_due(table: Table, now: float) -> float | None:
    if table.mover and not table.mover.plays_in_person and not table.pause:
        return now
    times = (deadline(table), mention_time(table), tidy_time(table))
    return min((time for time in times if time is not None), default=None)


def next_question(turn: Turn, pace: Pace, now: float) -> None:
    """A turn has one allowance and one mention, however many questions it asks."""
    wait_for_telegram(turn, False, now)
    if pace in TURN_SECONDS:
        turn.began = max(turn.began, now + LEAST_FOR_A_QUESTION - TURN_SECONDS[pace] - turn.waited)
    turn.mentioned = False
    if turn.mention_after is not None:
        turn.mention_after = now - turn.began - turn.waited + MENTION_AFTER


def wait_for_telegram(turn: Turn, waiting: bool, now: float) -> None:
    """Stop or start the turn's clock."""
    if waiting and turn.waiting_since is None:
        turn.waiting_since = now
    elif not waiting and turn.waiting_since is not None:
        turn.waited = min(LONGEST_WAIT, round(turn.waited + now - turn.waiting_since, 1))
        turn.waiting_since = None
