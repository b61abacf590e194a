"""Steps 2 to 7: one input's visit to one table. `docs/architecture.md` says why each step is there."""

import logging
import secrets
import time
from dataclasses import dataclass

from bot.chat.actions.moment import Reply
from bot.chat.delivery.calls import BookCall, Call, Done, Failed, File, Migrated, Outcome
from bot.chat.delivery.outbox import Outbox
from bot.chat.delivery.state import Lease
from bot.chat.ids import TableId
from bot.chat.inputs import Command, Input, Prompt, Tap, Wake
from bot.chat.respond import decide, table_named
from bot.table.state import Table
from infra import metrics
from infra.alarms.alarm import LONGEST_WAIT, Alarm, Alarms
from infra.storage.books import Books
from infra.storage.formats import Unreadable
from infra.storage.store import Conflict, StoreError
from infra.storage.tables import Tables
from infra.telegram.client import Telegram
from infra.telegram.replies import send_reply

log = logging.getLogger(__name__)

LEASE_SECONDS = 25
"""Longer than the Lambda's time-out, so an expired lease has a dead holder."""
SHOW_SECONDS = 9
"""No call is started later than this, which leaves time to arm and record."""
MOST_TRIES = 25


@dataclass(frozen=True)
class World:
    tables: Tables
    books: Books
    alarms: Alarms
    telegram: Telegram
    bot: str
    private_hands: bool = False


class TableTransaction:
    def __init__(self, world: World, table: TableId, event: Input) -> None:
        self._world, self._id, self._event = world, table, event
        self._me = secrets.token_hex(4)
        self._began = time.time()
        self._sent: list[tuple[Call, Outcome, float]] = []
        self._armed: float | None = None

    def run(self) -> None:
        """Raises `StoreError` or `AlarmError` if the input should be delivered again."""
        outbox, version, reply = self._decide_and_save()
        event, delivery = self._event, outbox.table.delivery
        ours = delivery.held_by(self._me)
        # Whether an answered tap can still open a hand is unknown, so such a tap is answered last.
        answers_last = isinstance(event, Tap) and (
            reply.without_hand or (ours and outbox.opens_a_hand(time.time()))
        )
        if not answers_last:
            send_reply(self._world.telegram, event, reply)
        try:
            if ours:
                outbox = self._show_arm_and_record(outbox, version)
            elif delivery.lease and not (delivery.lease.by_alarm and isinstance(event, Wake)):
                # Its holder will see our write. This is in case the holder dies. Alarms that ring
                # together leave it to the first of them, or they would set each other off for ever.
                self._set_alarm(delivery.lease.until)
        finally:
            if answers_last and isinstance(event, Tap):
                if reply.without_hand and not outbox.has_new_hand(event.sender.id):
                    reply = Reply(reply.without_hand, alert=True)
                send_reply(self._world.telegram, event, reply)

    def _decide_and_save(self) -> tuple[Outbox, int, Reply]:
        world, event = self._world, self._event
        earlier_reply = Reply()
        for _try in range(MOST_TRIES):
            now = time.time()
            loaded = world.tables.load(self._id, now)
            before = loaded.table or Table.new(self._id, self._chat(), now)
            if before.delivery.held_by(self._me):
                # Our write landed after all, and then another's did.
                return Outbox(before, world.bot), loaded.version, earlier_reply
            table, reply = decide(before, event, now, secrets.token_bytes(32), world.bot, world.private_hands)
            outbox = Outbox(table, world.bot)
            outbox.mind_clock(now)
            if not table.delivery.leased(now) and (table.delivery.lease or outbox.has_work(now)):
                table.delivery.take_lease(Lease(self._me, now + LEASE_SECONDS, isinstance(event, Wake)))
            if table == before or (loaded.table is None and not self._may_create()):
                table.delivery.lease = before.delivery.lease
                return outbox, loaded.version, reply
            try:
                return outbox, world.tables.save(table, loaded.version, now), reply
            except Conflict:
                earlier_reply = reply
        raise StoreError("too many writers at one table")

    def _show_arm_and_record(self, outbox: Outbox, version: int) -> Outbox:
        world, lease = self._world, outbox.table.delivery.lease
        assert lease
        try:
            for _try in range(MOST_TRIES):
                self._show(outbox)
                try:
                    self._arm(outbox)
                finally:
                    # Even unarmed: the redelivery that follows should not have to wait out our lease.
                    recorded = self._record(outbox.table, version)
                if recorded:
                    return outbox
                loaded = world.tables.load(self._id, time.time())
                if not loaded.table or not loaded.table.delivery.held_by(self._me):
                    return outbox
                outbox, version = Outbox(loaded.table, world.bot), loaded.version
                for call, outcome, at in self._sent:
                    outbox.note(call, outcome, at)
        except StoreError as error:
            log.warning("What was shown could not be recorded: %s", error)
        self._set_alarm(lease.until)
        return outbox

    def _show(self, outbox: Outbox) -> None:
        while (now := time.time()) < self._began + SHOW_SECONDS and (call := outbox.next_call(now)):
            outcome = self._ask_books(call) if isinstance(call, BookCall) else self._world.telegram.make(call)
            if isinstance(outcome, Migrated):
                self._world.tables.point(outcome.chat, self._id.chat)
            self._sent.append((call, outcome, time.time()))
            outbox.note(*self._sent[-1])
        outbox.mind_clock(time.time())

    def _ask_books(self, call: BookCall) -> Outcome:
        books = self._world.books
        try:
            if isinstance(call, File):
                books.file(self._id, call.result, time.time())
                return Done()
            waiting = books.call_to(self._id, call.sitting, time.time())
        except (StoreError, Unreadable) as error:
            log.log(
                logging.ERROR if isinstance(error, Unreadable) else logging.WARNING,
                "The books failed: %s",
                error,
            )
            return Failed()
        return Done(waiting=tuple((member.id, member.name) for member in waiting))

    def _arm(self, outbox: Outbox) -> None:
        now, delivery = time.time(), outbox.table.delivery
        due = outbox.next_due(now)
        if due is None or delivery.wakes_by(due, now):
            return
        if self._armed is None or not now < self._armed <= due:
            self._armed = self._set_alarm(due)
        delivery.alarm = self._armed

    def _record(self, table: Table, version: int) -> bool:
        table.delivery.lease = None
        try:
            self._world.tables.save(table, version, time.time())
        except Conflict:
            return False
        return True

    def _set_alarm(self, due: float) -> float:
        now = time.time()
        # At least a second on, so that it does not ring into our own lease.
        due = min(max(due, now + 1), now + LONGEST_WAIT)
        with metrics.timed("alarm"):
            self._world.alarms.set(Alarm(str(self._id), due), now)
        return due

    def _chat(self) -> int:
        event = self._event
        if isinstance(event, Prompt) or (isinstance(event, Command) and table_named(event)):
            return self._id.chat
        return event.chat

    def _may_create(self) -> bool:
        """A button, a link or an alarm can name any table at all."""
        return not isinstance(self._event, Prompt) and not table_named(self._event)
