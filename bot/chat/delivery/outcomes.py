"""Records in a chat's state what came of each call, and lets go of the messages that are no longer wanted."""

from bot.chat.chat import Chat
from bot.chat.delivery.calls import (
    EPHEMERAL,
    Blocked,
    Call,
    Delete,
    Done,
    Edit,
    EditHand,
    Failed,
    Limited,
    Migrated,
    OpenHand,
    Outcome,
    Pin,
    Post,
    PostHand,
    PostPicture,
    Refused,
    Unpin,
    chat_of,
    edits_on,
    new_messages_route,
    route_of,
)
from bot.chat.delivery.pins import note_pin
from bot.chat.delivery.reminding import note_reminder, sweep_reminders
from bot.chat.messages import (
    MENTION,
    TABLE,
    Address,
    Delivery,
    Recipient,
    Route,
    SentMessage,
    hand_slot,
)
from bot.chat.reminders import refresh_reminders
from bot.chat.screens.result import announcement_screen
from bot.chat.state import Announcement
from bot.table import clock
from bot.table.ids import is_private, is_supergroup
from bot.table.state import Phase
from bot.text import speaking

TABLE_EVERY = 4
"""Seconds, on average. After a rest it takes two edits at once, so a quick answer needs no alarm."""
PACED_EVERY = 60 / 19
"""Seconds. Of the 20 calls a minute, one is kept for a call that goes ahead of the pace."""
PACED_FOR = 30 * 60
LONGEST_RETRY = 120
BURIED_UNDER = 10
"""Messages. The bot does not see chatter, but in a supergroup its own messages' ids tell how much."""
BURIED_IN_A_TOPIC = 50
"""There, and in a channel's comments, the ids also count what is said elsewhere in the group."""
BRING_DOWN_EVERY = 60


def note_outcome(chat: Chat, call: Call, outcome: Outcome, now: float) -> None:
    delivery, has_copies = chat.delivery, chat.table.venue.has_copies
    speaks_here = chat_of(call) == chat.id and not isinstance(call, Delete | Pin | Unpin)
    if speaks_here:
        # A call that was made ahead of the pace is paid for by the next.
        delivery.last_call = max(now, delivery.last_call + PACED_EVERY) if now < delivery.paced_until else now
    if isinstance(outcome, Done):
        delivery.routes.pop(route_of(call), None)
    match call, outcome:
        case _, Migrated(chat=new_id):
            move_to(chat, new_id, now)
        case Pin() | Unpin() as pin, _:
            note_pin(delivery, pin, outcome, now)
        case PostPicture(place=place, podium=podium), Done() | Refused() | Blocked() | Failed():
            # Tried once: the text result stands without it, and a group may forbid photos alone.
            chat.state.pictured += [place.chat] * (chat.state.picture == podium)
        case _, Limited() | Failed() as trouble:
            _note_trouble(chat, call, trouble, now)
        case _, Done(address=address):
            _note_answer(chat, call, address, now, worked=True)
        case _, Blocked() if has_copies and is_private(chat_of(call)) and not isinstance(call, Delete):
            _stop_writing_to(chat, chat_of(call))
        case _, Blocked() if speaks_here and not has_copies:
            fall_silent(chat, new_messages_route(call), now)
        case _:
            delivery.throw_away(outcome.leaked if isinstance(outcome, Refused) else None)
            _note_answer(chat, call, None, now, worked=False)
    note_reminder(chat, call, outcome)


def move_to(chat: Chat, new_id: int, now: float) -> None:
    """Follow a group that has become a supergroup. Its old messages are out of reach."""
    if new_id == chat.id:
        return
    chat.state.id, delivery = new_id, chat.delivery
    delivery.sent = {
        slot: sent for slot, sent in delivery.sent.items() if sent.address and is_private(sent.address.chat)
    }
    delivery.trash = [address for address in delivery.trash if is_private(address.chat)]
    delivery.routes, delivery.pinned, delivery.no_pins_until = {}, None, 0
    for player in chat.players.values():
        if player.hand and not player.hand.in_private:
            player.hand = None
    clock.restart_turn(chat.table, now)


def fall_silent(chat: Chat, route: str, now: float) -> None:
    """Note that the bot may not speak here, and stop the clock for those who cannot see their turn."""
    chat.delivery.routes |= {name: Route(is_blocked=True) for name in (route, edits_on(route))}
    goes_on_in_private = chat.table.is_slow and not chat.is_private
    # A private chat has its person's id. They can open the page before they ever write to the bot.
    if not (goes_on_in_private or chat.is_on_page(chat.id, now)):
        clock.suspend(chat.table, now)


def _stop_writing_to(chat: Chat, person: int) -> None:
    """Until they are heard from. The others play on, and the clock sees to this person's turns."""
    if player := chat.players.get(person):
        player.has_blocked, player.hand = True, None
    for announcement in chat.announcements:
        announcement.recipients = [
            recipient for recipient in announcement.recipients if recipient.person != person
        ]


def _note_trouble(chat: Chat, call: Call, outcome: Limited | Failed, now: float) -> None:
    delivery = chat.delivery
    route = delivery.routes.setdefault(route_of(call), Route())
    route.failures += now >= route.retry_at  # calls that fail together count as one
    if isinstance(outcome, Failed):
        route.retry_at = now + min(2**route.failures, LONGEST_RETRY)
        if isinstance(call, Edit | EditHand) and (sent := delivery.sent_at(call.address)):
            sent.digest = ""
        return
    barred = [new_messages_route(call)]
    if EPHEMERAL in barred:
        # So hands count toward the group's limit, and its public messages are held up too.
        barred.append(str(chat.id))
        delivery.paced_until = now + PACED_FOR
    if route_of(call) not in barred:
        # A new message may have met slow mode, but an edit has met the limit on all calls.
        barred += [edits_on(name) for name in barred]
    for name in barred:
        until = max(now + outcome.seconds, delivery.barred_until(name))
        delivery.routes.setdefault(name, Route()).not_before = until


def _note_answer(chat: Chat, call: Call, address: Address | None, now: float, *, worked: bool) -> None:
    delivery = chat.delivery
    refreshed = now if isinstance(call, Post | Edit) and call.may_lag else 0
    match call:
        case Delete():
            delivery.trash = [other for other in delivery.trash if other != call.address]
        case Edit() | EditHand():
            if sent := delivery.sent_at(call.address):
                sent.digest, sent.lost = call.screen.digest if worked else "", not worked
                sent.refreshed = refreshed
                sent.next_refresh = refreshed and max(now, sent.next_refresh + TABLE_EVERY)
                if isinstance(call, EditHand) and sent.awaits_cards and worked:
                    sent.awaits_cards, sent.generation = False, call.generation
        case Post():
            _replace(
                delivery,
                call.slot,
                SentMessage(call.generation, address, call.screen.digest, not worked, refreshed),
            )
            chat.state.is_lobby_new &= call.slot != TABLE
            if call.slot.startswith(MENTION) and address and is_supergroup(chat.id):
                _bring_table_down(chat, address, now)
        case OpenHand() | PostHand():
            for person, player in chat.players.items():
                if player.hand and player.hand.token == call.token and hand_slot(person) == call.slot:
                    player.hand.token = None
            if worked:
                awaits = isinstance(call, OpenHand) and chat.table.phase is Phase.PLAYING
                hand = SentMessage(call.generation, address, call.screen.digest, awaits_cards=awaits)
                _replace(delivery, call.slot, hand)


def _replace(delivery: Delivery, slot: str, sent: SentMessage) -> None:
    if old := delivery.sent.get(slot):
        delivery.throw_away(old.address)
    delivery.sent[slot] = sent


def _bring_table_down(chat: Chat, mention: Address, now: float) -> None:
    """Have the table posted again, if this new mention shows it to be buried."""
    delivery, table = chat.delivery, chat.delivery.sent.get(TABLE)
    if not table or not table.address:
        return
    table.own_below += 1
    depth = mention.message - table.address.message - table.own_below
    too_deep = BURIED_IN_A_TOPIC if chat.place.topic or chat.place.thread else BURIED_UNDER
    if depth >= too_deep and now >= delivery.brought_down + BRING_DOWN_EVERY:
        chat.state.generation, delivery.brought_down = max(chat.state.generation, table.generation + 1), now


def _shows(chat: Chat, announcement: Announcement, slot: str, recipient: Recipient) -> bool:
    sent = chat.delivery.sent.get(slot)
    with speaking(recipient.language):
        return sent is not None and (
            sent.lost
            or sent.digest == announcement_screen(chat, announcement, person=recipient.person).digest
        )


def sweep(chat: Chat) -> None:
    """Let go of the announcements that are finished, and throw away the messages that no screen wants."""
    delivery, recipients = chat.delivery, chat.recipients
    if chat.state.picture and all(recipient.place.chat in chat.state.pictured for recipient in recipients):
        chat.state.picture, chat.state.pictured = None, []
    if chat.table.venue.has_copies and (result := chat.live_result):  # it is also for whoever has come since
        result.recipients = list(
            {recipient.person: recipient for recipient in (*result.recipients, *recipients)}.values()
        )
    refresh_reminders(chat)
    wanted = sweep_reminders(chat)
    for announcement in list(chat.announcements):
        slots = {
            recipient.slot(announcement.slot): recipient for recipient in chat.recipients_of(announcement)
        }
        if announcement is chat.live_result or not all(
            _shows(chat, announcement, *each) for each in slots.items()
        ):
            wanted |= set(slots)
            continue
        chat.announcements.remove(announcement)
        delivery.sent = {slot: sent for slot, sent in delivery.sent.items() if slot not in slots}
    wanted |= {hand_slot(person) for person, player in chat.players.items() if player.hand}
    if chat.table.phase in (Phase.LOBBY, Phase.PLAYING):
        wanted |= {recipient.slot(TABLE) for recipient in recipients}
    for slot in [slot for slot in delivery.sent if slot not in wanted]:
        delivery.throw_away(delivery.sent.pop(slot).address)
    # Ephemeral ids are reused, so an old hand's address may be a new hand's.
    delivery.trash = [address for address in delivery.trash if not delivery.sent_at(address)]
