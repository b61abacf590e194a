"""Commits a change to a table, answers whoever asked, brings the chat up to date, and runs subscribers.

`docs/architecture.md` says why each step is there.
"""

import secrets
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from bot.app.access import allows
from bot.app.app import App
from bot.app.context import Context
from bot.app.delivery import LEASE_SECONDS, Deliverer, next_due, next_look
from bot.app.documents import Unreadable, Updated
from bot.app.ports import LONGEST_WAIT
from bot.app.push import pushing
from bot.app.replies import answer_to, reply_to
from bot.app.stored import StoredTable
from bot.app.subscribers import run_subscribers
from bot.chat.chat import Chat
from bot.chat.delivery.allowance import is_a_message, is_onlooker
from bot.chat.delivery.outbox import Outbox
from bot.chat.inputs import Request, Tap, Update, table_named
from bot.chat.messages import Lease
from bot.chat.reply import Reply
from bot.structs import copy_of
from bot.table.clock import suspend
from bot.table.ids import TableId, is_private
from bot.table.intents import Tick

R = TypeVar("R")


def fresh_entropy() -> bytes:
    return secrets.token_bytes(32)


def change_table(
    app: App,
    table_id: TableId,
    handle: Callable[[Context], Reply | None],
    update: Update | None = None,
    *,
    creates: bool = False,
    by_alarm: bool = False,
) -> None:
    """Have `handle` change a table, and then let whatever is due happen there. An update counts once.

    Raises `Retry` if the input should be delivered again.
    """

    def change(stored: StoredTable) -> Reply:
        entropy = fresh_entropy()
        if update and update.update in stored.seen:
            return Reply()
        before, context = copy_of(stored), Context(app, stored, time.time(), entropy)
        reply = handle(context) or Reply()
        if not context.has_decided:
            context.submit(Tick(is_background=by_alarm))
        if (closing := context.chat.hands_close_at) is not None and closing <= context.now:
            context.chat.close_hands()
        # What changed nothing needs no write, unless its reply is a message that must not come twice.
        says_more = update and not table_named(update) and (reply.text or reply.page)
        if update and (says_more or stored != before):
            stored.remember(update.update)
        return reply

    stored = _Transaction(app, table_id, update, by_alarm).run(change, creates)
    if stored and time.time() >= stored.retry_at:
        handle_events(app, stored)


def change_tables(app: App, chats: Iterable[int], handle: Callable[[Context], None]) -> list[Unreadable]:
    """Change every table of these chats, and give those that could not be read."""
    unread = []
    for table in (table for chat in chats for table in app.table_ids(chat)):
        try:
            change_table(app, table, handle)
        except Unreadable as found:
            unread.append(found)
    return unread


def handle_events(app: App, stored: StoredTable) -> None:
    """Run the subscribers of a table's pending events. No lease is held meanwhile, so no message waits."""
    if stored.events:
        _Transaction(app, stored.id).run(run_subscribers(app, stored))


def catch_up(app: App, table: TableId) -> StoredTable | None:
    """The table, if it can be read, once its results have reached the items that they belong in."""
    if stored := app.table(table).find():
        handle_events(app, stored)
    return stored


def commit_quietly(
    app: App, table_id: TableId, change: Callable[[StoredTable], R], socket: str = ""
) -> Updated[StoredTable, R]:
    """For the table page. It takes no lease and sends no message: an alarm has the chat catch up.

    `socket` is that of the page which asks, and so needs no push.
    """
    alarm_after: float | None = None

    def wake(stored: StoredTable, due: float | None, now: float) -> None:
        if due is not None and not stored.chat.delivery.wakes_by(due, now):
            app.wake(str(table_id), next_look(stored, due, now))

    def change_and_arm(stored: StoredTable) -> R:
        nonlocal alarm_after
        before = copy_of(stored)
        answer, now = change(stored), time.time()
        outbox, lease = Outbox(Chat(stored), app.bot, app.app_url), stored.chat.delivery.lease
        outbox.mind_clock(now)
        # A lease's holder will see our write. Its expiry is in case the holder dies.
        due = lease.until if lease else next_due(stored, outbox, now)
        due = now if stored.events and now >= stored.retry_at else due
        # We may die just after the write, and nobody need send the request again. So one alarm is set
        # first, for a time by which the write has landed or never will.
        at_latest = due if due is None or stored == before else max(due, now + LEASE_SECONDS)
        wake(stored, at_latest, now)
        alarm_after = None if due == at_latest else due
        return answer

    updated = app.table(table_id).update(change_and_arm)
    with pushing(app, updated, but_for=socket):
        wake(updated.value, alarm_after, time.time())
    return updated


class _Transaction:
    """One write to a table, and the messages that follow from it."""

    def __init__(
        self, app: App, table_id: TableId, update: Update | None = None, by_alarm: bool = False
    ) -> None:
        self._app, self._id, self._update, self._by_alarm = app, table_id, update, by_alarm
        self._deliverer, self._reply = Deliverer(app, table_id), Reply()

    def run(self, change: Callable[[StoredTable], Reply | None], creates: bool = False) -> StoredTable | None:
        """Gives the table as it was last seen, or None if there is none."""
        app, update = self._app, self._update
        document = app.table(self._id, update.chat if update and not is_private(update.chat) else 0)
        updated = document.update(partial(self._commit, change), creates=creates)
        with pushing(app, updated):
            return self._show(updated.value, updated.version, updated.is_stored)

    def _show(self, stored: StoredTable, version: int, is_stored: bool) -> StoredTable | None:
        app, update, deliverer = self._app, self._update, self._deliverer
        reply, lease = self._reply, stored.chat.delivery.lease if is_stored else None
        has_lease = lease is not None and lease.holder == deliverer.holder
        answers_last, answer = self._answers_last(stored, has_lease), None
        if has_lease and isinstance(update, Tap) and not (answers_last or is_a_message(update, reply)):
            answer = answer_to(update, reply)
        elif update and not answers_last:
            reply_to(app, update, reply, stored)
        try:
            if has_lease:
                stored = deliverer.deliver(stored, version, answer)
            elif lease and not (lease.by_alarm and self._by_alarm):
                # Its holder will see our write. This is in case the holder dies. Alarms that ring
                # together leave it to the first of them, or they would set each other off for ever.
                deliverer.set_alarm(lease.until)
        finally:
            if update and answers_last:
                reply_to(app, update, self._after_delivery(deliverer.outbox(stored)), stored)
        return stored if is_stored else None

    def _commit(self, change: Callable[[StoredTable], Reply | None], stored: StoredTable) -> None:
        """If there is anything to send, the same write takes the lease, if that is free."""
        delivery, deliverer = stored.chat.delivery, self._deliverer
        if delivery.held_by(deliverer.holder):
            return  # our write landed after all, and then another's did
        if is_shut_out := not allows(self._app, stored):
            suspend(stored.table, time.time())
        before = copy_of(stored.table) if self._by_alarm else None
        self._reply = change(stored) or Reply()
        if is_shut_out and not allows(self._app, stored):  # the change may have brought its chat's new id
            suspend(stored.table, time.time())  # a deal may have followed by itself
            delivery.lease = None
            return  # so nothing is sent, and no alarm is set
        now, outbox = time.time(), deliverer.outbox(stored)
        outbox.mind_clock(now)
        if isinstance(self._update, Tap):
            outbox.note_tap(self._update.sender.id, now)
        is_idle = stored.table == before and not delivery.lease and not outbox.next_calls(now)
        if is_idle and not self._starts_a_chain(stored, outbox, now):
            deliverer.arm(stored)  # an alarm that has only to set the next one needs no second write
        elif not delivery.leased(now) and (delivery.lease or self._has_work(stored, outbox, now)):
            delivery.take_lease(Lease(deliverer.holder, now + LEASE_SECONDS, self._by_alarm))

    @staticmethod
    def _has_work(stored: StoredTable, outbox: Outbox, now: float) -> bool:
        due = next_due(stored, outbox, now)
        return due is not None and not stored.chat.delivery.wakes_by(due, now)

    @staticmethod
    def _starts_a_chain(stored: StoredTable, outbox: Outbox, now: float) -> bool:
        """That takes the lease, or each of an alarm's copies that ring together would start its own."""
        due = next_due(stored, outbox, now)
        return due is not None and next_look(stored, due, now) > now + LONGEST_WAIT

    def _answers_last(self, stored: StoredTable, has_lease: bool) -> bool:
        request, reply, outbox = self._update, self._reply, self._deliverer.outbox(stored)
        if (
            isinstance(request, Request)
            and is_a_message(request, reply)
            and is_onlooker(request, outbox.chat)
        ):
            return True  # Telegram may hold it, and the players' screens must not wait for that
        # Whether an answered tap can still open a hand is unknown.
        return isinstance(request, Tap) and bool(
            reply.without_hand
            or reply.url_without_hand
            or reply.if_silenced
            or (has_lease and outbox.opens_a_hand(time.time()))
        )

    def _after_delivery(self, outbox: Outbox) -> Reply:
        request, reply = self._update, self._reply
        if reply.if_silenced and outbox.chat.is_silenced:
            return Reply(reply.if_silenced, alert=True)
        if isinstance(request, Tap) and not outbox.has_new_hand(request.sender.id):
            if reply.url_without_hand:
                return Reply(url=reply.url_without_hand)
            if reply.without_hand:
                return Reply(reply.without_hand, alert=True)
        return reply
