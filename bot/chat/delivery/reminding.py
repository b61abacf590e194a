"""Sends each reminder to the private chat, or else as an ephemeral message, or else as a public mention."""

from collections.abc import Iterator

from bot.chat.chat import Chat
from bot.chat.delivery.calls import Call, Done, Failed, Limited, Outcome, Post, PostHand, Refused, route_of
from bot.chat.messages import MENTION, Route, hand_slot
from bot.chat.screens.reminder import mention_screen, reminder_screen
from bot.chat.state import About, HandRequest, Player, Reminder, Way
from bot.text import speaking

MENTIONS_A_MESSAGE = 50
MOST_EPHEMERAL = 10
"""Of one reminder. More would use up the group's rate limit, so they share a mention."""
MOST_FAILURES = 3
LONGEST_LIMIT = 30
"""Seconds. The next way is tried if Telegram says to wait longer."""


def reminder_posts(chat: Chat, bot: str) -> Iterator[tuple[About, Post]]:
    for reminder in chat.reminders:
        if reminder.way in (Way.PRIVATE, Way.EPHEMERAL):
            private, receiver = (
                chat.in_private(reminder.person),
                reminder.person * (reminder.way is Way.EPHEMERAL),
            )
            with speaking(reminder.language or private.language):
                screen = reminder_screen(chat, reminder, bot)
            place = chat.place if receiver else private.place
            yield (
                reminder.about,
                Post(reminder.slot, reminder.way, place, screen, notifies=True, receiver=receiver),
            )
    for slot, shared in _mentions(chat).items():
        with speaking(chat.languages.table):
            screen = mention_screen(chat, shared, bot)
        is_first = not all(chat.players.get(each.person, Player()).was_mentioned for each in shared)
        yield shared[0].about, Post(slot, 0, chat.place, screen, notifies=is_first)


def _by_subject(chat: Chat) -> dict[str, list[Reminder]]:
    found: dict[str, list[Reminder]] = {}
    for reminder in chat.reminders:
        found.setdefault(reminder.subject, []).append(reminder)
    return found


def _is_being_tried(chat: Chat, reminder: Reminder) -> bool:
    return reminder.way is not Way.PUBLIC and not chat.delivery.open_at(reminder.slot)


def _mentions(chat: Chat) -> dict[str, list[Reminder]]:
    """By slot, those who could not be reached alone, once all the others have been."""
    found = {}
    for subject, reminders in _by_subject(chat).items() if chat.table.venue.belongs_to_group else ():
        if not any(_is_being_tried(chat, each) for each in reminders):
            unreached = [each for each in reminders if each.way is Way.PUBLIC]
            for start in range(0, len(unreached), MENTIONS_A_MESSAGE):
                found[f"{MENTION} {start} {subject}"] = unreached[start : start + MENTIONS_A_MESSAGE]
    return found


def note_reminder(chat: Chat, call: Call, outcome: Outcome) -> None:
    """Go on to the next way if this call was a reminder's, and is not worth another try."""
    if isinstance(outcome, Done):
        for each in _mentions(chat).get(call.slot, ()) if isinstance(call, Post) else ():
            chat.players.get(each.person, Player()).was_mentioned = True
        return
    reminder = next((each for each in chat.reminders if _is_sent_by(each, call)), None)
    if not reminder or _is_worth_another_try(chat, call, outcome):
        return
    if reminder.way is Way.HAND:
        _keep_old_hand(chat, reminder.person)
    if isinstance(outcome, Failed):
        chat.delivery.routes.pop(route_of(call), None)
    chat.delivery.leaks |= isinstance(outcome, Refused) and outcome.leaked is not None
    is_crowd = len(_by_subject(chat)[reminder.subject]) > MOST_EPHEMERAL
    may_whisper = chat.table.venue.belongs_to_group and not (is_crowd or chat.delivery.leaks)
    reminder.way = Way.EPHEMERAL if may_whisper and reminder.way < Way.EPHEMERAL else Way.PUBLIC


def _is_sent_by(reminder: Reminder, call: Call) -> bool:
    if reminder.way is Way.HAND:
        return isinstance(call, PostHand) and call.screen.owner == reminder.person
    return isinstance(call, Post) and (call.slot, call.generation) == (reminder.slot, reminder.way)


def _keep_old_hand(chat: Chat, person: int) -> None:
    player, sent = chat.players[person], chat.delivery.sent.get(hand_slot(person))
    is_in_group = sent and sent.address and sent.address.receiver
    player.hand = (
        HandRequest(False, sent.generation, player.hand.deal)
        if sent and is_in_group and player.hand
        else None
    )


def _is_worth_another_try(chat: Chat, call: Call, outcome: Outcome) -> bool:
    if isinstance(outcome, Limited) and outcome.seconds > LONGEST_LIMIT:
        return False
    route = chat.delivery.routes.get(route_of(call)) or Route()
    return isinstance(outcome, Limited | Failed) and route.failures < MOST_FAILURES


def sweep_reminders(chat: Chat) -> set[str]:
    """Let go of the news that has been told, whose messages stay. Gives the slots that are still wanted."""
    sent, mentions, wanted = chat.delivery.sent, _mentions(chat), set()
    for subject, reminders in _by_subject(chat).items():
        public = {slot for slot, shared in mentions.items() if shared[0].subject == subject}
        slots = public | {each.slot for each in reminders}
        is_told = public <= sent.keys() and not any(_is_being_tried(chat, each) for each in reminders)
        if reminders[0].about.is_news and is_told:
            chat.reminders[:] = [each for each in chat.reminders if each.subject != subject]
            for slot in slots:
                sent.pop(slot, None)
        else:
            wanted |= slots
    return wanted
