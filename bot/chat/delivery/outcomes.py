"""Records in a chat's state what came of each call, and lets go of the messages that are no longer wanted."""

from bot.chat.delivery.calls import (
    EPHEMERAL,
    Blocked,
    Call,
    Delete,
    Done,
    Edit,
    EditHand,
    Failed,
    FileResult,
    FindWaiting,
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
from bot.chat.ids import Address, is_private, is_supergroup
from bot.chat.messages import MENTION, TABLE, Delivery, Reader, Route, SentMessage, hand_slot, notice_slot
from bot.chat.screens.result import notice_screen
from bot.chat.state import ChatState, Invitation, Notice
from bot.table import clock
from bot.table.state import Phase
from bot.words.text import speaking

TABLE_EVERY = 4
"""Seconds, on average. After a rest it takes two edits at once, so a quick answer needs no alarm."""
PACED_EVERY = 60 / 19
"""Seconds. Of the 20 calls a minute, one is kept for a call that goes ahead of the pace."""
PACED_FOR = 30 * 60
LONGEST_RETRY = 120
MENTIONS_A_MESSAGE = 50
BURIED_UNDER = 10
"""Messages. The bot does not see chatter, but in a supergroup its own messages' ids tell how much."""
BURIED_IN_A_TOPIC = 50
"""There, and in a channel's comments, the ids also count what is said elsewhere in the group."""
BRING_DOWN_EVERY = 60


def note_outcome(chat: ChatState, call: Call, outcome: Outcome, now: float) -> None:
    delivery = chat.delivery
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
            chat.pictured += [place.chat] * (chat.picture == podium)
        case _, Limited() | Failed() as trouble:
            _note_trouble(chat, call, trouble, now)
        case FileResult() | FindWaiting() as book_call, Done() as done:
            _note_books(chat, book_call, done)
        case FileResult() | FindWaiting(), Refused():
            chat.book_is_unreadable = True
            _note_trouble(chat, call, Failed(), now)
        case _, Done(address=address):
            _note_answer(chat, call, address, now, worked=True)
        case _, Blocked() if chat.table.link and not isinstance(call, Delete):
            _stop_writing_to(chat, chat_of(call) or 0)
        case _, Blocked() if speaks_here:
            fall_silent(chat, new_messages_route(call), now)
        case _:
            delivery.throw_away(outcome.litter if isinstance(outcome, Refused) else None)
            _note_answer(chat, call, None, now, worked=False)


def move_to(chat: ChatState, new_id: int, now: float) -> None:
    """Follow a group that has become a supergroup. Its old messages are out of reach."""
    if new_id == chat.id:
        return
    chat.id, delivery = new_id, chat.delivery
    delivery.sent = {
        slot: sent for slot, sent in delivery.sent.items() if sent.address and is_private(sent.address.chat)
    }
    delivery.trash = [address for address in delivery.trash if is_private(address.chat)]
    delivery.routes, delivery.pinned, delivery.no_pins_until = {}, None, 0
    for player in chat.players.values():
        if player.hand and not player.hand.in_private:
            player.hand = None
    clock.restart_turn(chat.table, now)


def fall_silent(chat: ChatState, route: str, now: float) -> None:
    """Note that the bot may not speak here, and stop the clock for those who cannot see their turn."""
    chat.delivery.routes |= {name: Route(is_blocked=True) for name in (route, edits_on(route))}
    # A private chat has its person's id. They can open the page before they ever write to the bot.
    if not chat.is_on_page(chat.id, now):
        clock.suspend(chat.table, now)


def _stop_writing_to(chat: ChatState, person: int) -> None:
    """Until they are heard from. The others play on, and the clock sees to this person's turns."""
    if player := chat.players.get(person):
        player.has_blocked, player.hand = True, None
    for notice in chat.notices:
        notice.readers = [reader for reader in notice.readers if reader.person != person]


def _note_books(chat: ChatState, call: FileResult | FindWaiting, done: Done) -> None:
    chat.book_is_unreadable = False
    if isinstance(call, FileResult):
        chat.unfiled = [result for result in chat.unfiled if result.stamp != call.result.stamp]
        return
    if chat.inviting == call.lobby:
        chat.inviting = 0
    people = [(person, name) for person, name in done.waiting if not chat.table.seat_of(person)]
    for start in range(0, len(people), MENTIONS_A_MESSAGE):
        stamp = -call.lobby - start if start else call.lobby
        if all(notice.stamp != stamp for notice in chat.notices):
            chat.notices.append(Notice(stamp, Invitation(dict(people[start : start + MENTIONS_A_MESSAGE]))))


def _note_trouble(chat: ChatState, call: Call, outcome: Limited | Failed, now: float) -> None:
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


def _note_answer(chat: ChatState, call: Call, address: Address | None, now: float, *, worked: bool) -> None:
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
                    sent.awaits_cards, sent.edition = False, call.edition
        case Post():
            _replace(
                delivery,
                call.slot,
                SentMessage(call.edition, address, call.screen.digest, not worked, refreshed),
            )
            if call.slot == MENTION and address and is_supergroup(chat.id):
                _bring_table_down(chat, address, now)
        case OpenHand() | PostHand():
            for person, player in chat.players.items():
                if player.hand and player.hand.token == call.token and hand_slot(person) == call.slot:
                    player.hand.token = None
            if worked:
                awaits = isinstance(call, OpenHand) and chat.table.phase is Phase.PLAYING
                hand = SentMessage(call.edition, address, call.screen.digest, awaits_cards=awaits)
                _replace(delivery, call.slot, hand)


def _replace(delivery: Delivery, slot: str, sent: SentMessage) -> None:
    if old := delivery.sent.get(slot):
        delivery.throw_away(old.address)
    delivery.sent[slot] = sent


def _bring_table_down(chat: ChatState, mention: Address, now: float) -> None:
    """Have the table posted again, if this new mention shows it to be buried."""
    delivery, table = chat.delivery, chat.delivery.sent.get(TABLE)
    if not table or not table.address:
        return
    table.own_below += 1
    depth = mention.message - table.address.message - table.own_below
    too_deep = BURIED_IN_A_TOPIC if chat.place.topic or chat.place.thread else BURIED_UNDER
    if depth >= too_deep and now >= delivery.brought_down + BRING_DOWN_EVERY:
        chat.edition, delivery.brought_down = max(chat.edition, table.edition + 1), now


def _shows(chat: ChatState, notice: Notice, slot: str, reader: Reader) -> bool:
    sent = chat.delivery.sent.get(slot)
    with speaking(reader.language):
        return sent is not None and (sent.lost or sent.digest == notice_screen(chat, notice).digest)


def sweep(chat: ChatState) -> None:
    """Let go of the notices that are finished, and throw away the messages that no screen wants."""
    delivery, readers = chat.delivery, chat.readers
    if chat.picture and all(reader.place.chat in chat.pictured for reader in readers):
        chat.picture, chat.pictured = None, []
    if chat.table.link and (result := chat.live_result):  # it is also for whoever has come since
        result.readers = list({reader.person: reader for reader in (*result.readers, *readers)}.values())
    wanted = set()
    for notice in list(chat.notices):
        slots = {reader.slot(notice_slot(notice.stamp)): reader for reader in chat.readers_of(notice)}
        if notice is chat.live_result or not all(_shows(chat, notice, *each) for each in slots.items()):
            wanted |= set(slots)
            continue
        chat.notices.remove(notice)
        delivery.sent = {slot: sent for slot, sent in delivery.sent.items() if slot not in slots}
    wanted |= {hand_slot(person) for person, player in chat.players.items() if player.hand}
    if chat.table.phase in (Phase.LOBBY, Phase.PLAYING):
        wanted |= {reader.slot(TABLE) for reader in readers}
    if reminded := chat.reminded:
        wanted.add(reminded.slot(MENTION))
    for slot in [slot for slot in delivery.sent if slot not in wanted]:
        delivery.throw_away(delivery.sent.pop(slot).address)
    # Ephemeral ids are reused, so an old hand's address may be a new hand's.
    delivery.trash = [address for address in delivery.trash if not delivery.sent_at(address)]
