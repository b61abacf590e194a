"""What a table learns from a call."""

from bot.chat.actions.chat import fall_silent, move_to
from bot.chat.delivery.calls import (
    EPHEMERAL,
    Call,
    Delete,
    Done,
    Edit,
    EditHand,
    Failed,
    File,
    FindWaiting,
    Limited,
    Migrated,
    OpenHand,
    Outcome,
    Post,
    PostHand,
    PostPicture,
    Refused,
    Shut,
    chat_of,
    lane_of,
)
from bot.chat.delivery.state import MENTION, TABLE, Delivery, Lane, Shown, hand_slot, notice_slot
from bot.chat.ids import Address
from bot.chat.screens.result import call_text, notice_screen
from bot.table.state import Notice, Phase, Table

PACED_FOR = 30 * 60
LONGEST_RETRY = 120
MOST_CALLED = 50
BURIED_UNDER = 50
"""Messages. The bot does not see chatter, but the ids of its own messages tell how much there was."""


def note_outcome(table: Table, call: Call, outcome: Outcome, now: float) -> None:
    delivery = table.delivery
    speaks_here = chat_of(call) == table.chat and not isinstance(call, Delete)
    if speaks_here:
        delivery.last_call = now
    if isinstance(outcome, Done):
        delivery.lanes.pop(lane_of(call), None)
    match call, outcome:
        case _, Migrated(chat=chat):
            move_to(table, chat, now)
        case PostPicture(podium=podium), Done() | Refused() | Shut() | Failed():
            # Tried once: the text result stands without it, and a group may forbid photos alone.
            table.picture = None if table.picture == podium else table.picture
        case _, Limited() | Failed() as trouble:
            _note_trouble(table, call, trouble, now)
        case File() | FindWaiting() as book_call, Done() as done:
            _note_books(table, book_call, done)
        case _, Done(address=address):
            _note_answer(table, call, address, now, worked=True)
        case _, Shut() if speaks_here:
            fall_silent(table, lane_of(call), now)
        case _:
            delivery.throw_away(outcome.litter if isinstance(outcome, Refused) else None)
            _note_answer(table, call, None, now, worked=False)


def _note_books(table: Table, call: File | FindWaiting, done: Done) -> None:
    if isinstance(call, File):
        table.unfiled = [result for result in table.unfiled if result.stamp != call.result.stamp]
        return
    if table.calling == call.sitting:
        table.calling = 0
    people = [(person, name) for person, name in done.waiting if not table.seat_of(person)]
    if people and all(notice.stamp != call.sitting for notice in table.notices):
        table.notices.append(Notice(call.sitting, call_text(people[:MOST_CALLED]), notifies=True))


def _note_trouble(table: Table, call: Call, outcome: Limited | Failed, now: float) -> None:
    delivery = table.delivery
    lane = delivery.lanes.setdefault(lane_of(call), Lane())
    lane.failures += 1
    if isinstance(outcome, Failed):
        lane.retry_at = now + min(2**lane.failures, LONGEST_RETRY)
        if isinstance(call, Edit | EditHand) and (shown := delivery.showing(call.address)):
            shown.digest = ""
        return
    lane.not_before = now + outcome.seconds
    if lane_of(call) == EPHEMERAL:
        # So hands count toward the group's limit, and its public messages are held up too.
        delivery.lanes.setdefault(str(table.chat), Lane()).not_before = lane.not_before
        delivery.paced_until = now + PACED_FOR


def _note_answer(table: Table, call: Call, address: Address | None, now: float, *, worked: bool) -> None:
    delivery = table.delivery
    refreshed = now if isinstance(call, Post | Edit) and call.may_lag else 0
    match call:
        case Delete():
            delivery.trash = [other for other in delivery.trash if other != call.address]
        case Edit() | EditHand():
            if shown := delivery.showing(call.address):
                shown.digest, shown.lost = call.screen.digest if worked else "", not worked
                shown.refreshed = refreshed
        case Post():
            _replace(
                delivery, call.slot, Shown(call.edition, address, call.screen.digest, not worked, refreshed)
            )
            _notice_burial(delivery, address if call.slot == MENTION else None)
        case OpenHand() | PostHand():
            for seat in table.seats:
                if seat.hand and seat.hand.ticket == call.ticket and hand_slot(seat.id) == call.slot:
                    seat.hand.ticket = None
            if worked:
                _replace(delivery, call.slot, Shown(call.edition, address, call.screen.digest))


def _replace(delivery: Delivery, slot: str, shown: Shown) -> None:
    if old := delivery.shown.get(slot):
        delivery.throw_away(old.address)
    delivery.shown[slot] = shown


def _notice_burial(delivery: Delivery, newest: Address | None) -> None:
    table = delivery.shown.get(TABLE)
    if newest and table and table.address and newest.message - table.address.message >= BURIED_UNDER:
        table.digest, table.lost = "", True


def sweep(table: Table) -> None:
    """Let go of the notices that are finished, and throw away the messages that no screen wants."""
    delivery = table.delivery
    for notice in [notice for notice in table.notices if not notice.live]:
        shown = delivery.shown.get(notice_slot(notice.stamp))
        if shown and (shown.lost or shown.digest == notice_screen(table, notice).digest):
            table.notices.remove(notice)
            del delivery.shown[notice_slot(notice.stamp)]
    wanted = {notice_slot(notice.stamp) for notice in table.notices}
    wanted |= {hand_slot(seat.id) for seat in table.seats if seat.hand}
    if table.phase in (Phase.LOBBY, Phase.PLAYING):
        wanted.add(TABLE)
    if table.is_mentioning:
        wanted.add(MENTION)
    for slot in [slot for slot in delivery.shown if slot not in wanted]:
        delivery.throw_away(delivery.shown.pop(slot).address)
    # Ephemeral ids are reused, so an old hand's address may be a new hand's.
    delivery.trash = [address for address in delivery.trash if not delivery.showing(address)]
