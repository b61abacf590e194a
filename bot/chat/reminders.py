"""Who is to be reminded of what, and by which way. A reminder goes to its person alone if it can."""

from collections.abc import Iterator, Mapping

from bot.chat.chat import Chat
from bot.chat.state import About, Reminder, ReplyToken, Way
from bot.table import clock
from bot.table.agreement import yet_to_agree
from bot.table.evening import deals_finished
from bot.table.knockouts import may_rejoin
from bot.table.state import Presence, Seat, Table


def remind(chat: Chat, about: About, names: dict[int, str], languages: Mapping[int, str] = {}) -> None:
    """Tell these people a piece of news, once."""
    for person, name in names.items():
        chat.reminders.append(
            Reminder(about, chat.table.version, person, name, language=languages.get(person, ""))
        )


def _awaited(table: Table) -> Iterator[tuple[About, int, Seat]]:
    """Whom the table is waiting for and for what, with a number that tells this wait from the last."""
    if table.mover and clock.is_reminding(table):
        yield About.TURN, table.version, table.mover
    elif table.mover and table.is_slow and table.venue.takes_friends and _is_new_turn(table):
        yield About.NEW_TURN, table.version, table.mover
    for seat in table.still_in if table.is_slow and table.in_match else ():
        if seat.is_taken and (pause := table.clock.pause) and pause.by != seat.name:
            yield About.PAUSE, int(pause.since), seat
        if seat.presence is Presence.AWAY:
            yield About.AWAY, int(seat.missing_since), seat
    for seat in table.seats if clock.forgetting_time(table) else ():
        if seat.is_taken:
            yield About.IDLE_MATCH, table.version, seat
    for seat in yet_to_agree(table):
        yield About.AGREEMENT, deals_finished(table), seat
    for seat in may_rejoin(table) if table.venue.takes_friends else ():
        yield About.REJOIN, table.version, seat


def _is_new_turn(table: Table) -> bool:
    """Whether the clock is running for a person who has neither begun their turn nor had its reminder."""
    assert table.deal and table.mover
    is_awaited = table.mover.plays_in_person and clock.reminder_time(table) is not None
    return is_awaited and not table.game.is_mid_turn(table.deal.state)


def refresh_reminders(chat: Chat) -> None:
    """All but news lasts just as long as the table is waiting for that person."""
    due = [Reminder(about, version, seat.id, seat.name) for about, version, seat in _awaited(chat.table)]
    wanted, had = {each.slot for each in due}, {each.slot for each in chat.reminders}
    chat.reminders[:] = [each for each in chat.reminders if each.about.is_news or each.slot in wanted]
    for reminder in due:
        if reminder.slot not in had:
            chat.reminders.append(reminder)
            if chat.players[reminder.person].has_blocked:
                reminder.way = Way.PUBLIC
            elif reminder.about is About.NEW_TURN:
                reminder.way, topic = Way.HAND, chat.players[reminder.person].topic
                chat.ask_for_hand(reminder.person, True, ReplyToken(0, topic=topic))
