"""Takes one input through one table: commits it, answers its sender, and has the chat brought up to date.

`docs/architecture.md` says why each step is there.
"""

import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from bot.chat.buttons import Verb
from bot.chat.delivery.allowance import is_a_message, is_onlooker
from bot.chat.delivery.outbox import Outbox
from bot.chat.ids import TableId, is_private
from bot.chat.inputs import Input, Internal, Request, Tap, Wake, table_named
from bot.chat.messages import Lease
from bot.chat.reply import Reply
from bot.chat.respond import respond
from bot.chat.state import ChatState
from infra.delivery import LEASE_SECONDS, MOST_TRIES, Deliverer
from infra.replies import reply_to
from infra.services import Services
from infra.storage.store import Conflict, StoreError
from infra.telegram.replies import answer_to


class Committed(NamedTuple):
    """A chat's state as it is now stored, with the calls that it is owed and the reply to the sender."""

    outbox: Outbox
    version: int
    reply: Reply


def process(services: Services, table_id: TableId, event: Input) -> None:
    """Raises `StoreError` or `AlarmError` if the input should be delivered again."""
    holder = secrets.token_hex(4)
    deliverer = Deliverer(services, table_id, holder)
    outbox, version, reply = TableTransaction(services, table_id, event).commit(holder, deliverer.arm)
    delivery = outbox.chat.delivery
    has_lease = delivery.held_by(holder)
    answers_last = isinstance(event, Request) and _answers_last(event, reply, outbox, has_lease)
    answer = None
    if has_lease and isinstance(event, Tap) and not (answers_last or is_a_message(event, reply)):
        answer = answer_to(event, reply)
    elif not answers_last:
        reply_to(services, event, reply, outbox.chat)
    try:
        if has_lease:
            outbox = deliverer.deliver(outbox, version, answer)
        elif delivery.lease and not (delivery.lease.by_alarm and isinstance(event, Wake)):
            # Its holder will see our write. This is in case the holder dies. Alarms that ring
            # together leave it to the first of them, or they would set each other off for ever.
            deliverer.set_alarm(delivery.lease.until)
    finally:
        if answers_last and isinstance(event, Request):
            reply_to(services, event, _after_delivery(event, reply, outbox), outbox.chat)


def _answers_last(request: Request, reply: Reply, outbox: Outbox, has_lease: bool) -> bool:
    if is_a_message(request, reply) and is_onlooker(request, outbox.chat):
        return True  # Telegram may hold it, and the players' screens must not wait for that
    # Whether an answered tap can still open a hand is unknown.
    return isinstance(request, Tap) and bool(
        reply.without_hand or reply.if_silenced or (has_lease and outbox.opens_a_hand(time.time()))
    )


def _after_delivery(request: Request, reply: Reply, outbox: Outbox) -> Reply:
    if reply.if_silenced and outbox.chat.is_silenced:
        return Reply(reply.if_silenced, alert=True)
    if isinstance(request, Tap) and reply.without_hand and not outbox.has_new_hand(request.sender.id):
        return Reply(reply.without_hand, alert=True)
    return reply


def _changes_and_sends_nothing(before: ChatState, outbox: Outbox, now: float) -> bool:
    return outbox.chat.table == before.table and not outbox.next_calls(now)


class TableTransaction:
    """Loads one table, applies one input, and saves the result unless someone else wrote first.

    It sends nothing.
    """

    def __init__(self, services: Services, table_id: TableId, event: Input) -> None:
        self._services, self._id, self._event = services, table_id, event

    def commit(self, holder: str, arm: Callable[[Outbox], None]) -> Committed:
        """If there is anything to send, the same write takes the lease for `holder`, if it is free.

        An alarm that has only to set the next one does that with `arm`, and so needs no second write.
        """
        services, event = self._services, self._event
        earlier_reply = Reply()
        for _try in range(MOST_TRIES):
            now = time.time()
            stored, version = services.tables.load(self._id, now)
            before = stored or ChatState.new(self._id, self._chat_id(), now)
            if before.delivery.held_by(holder):
                # Our write landed after all, and then another's did.
                return Committed(services.outbox(before), version, earlier_reply)
            entropy = secrets.token_bytes(32)
            chat, reply = respond(
                before, event, now, entropy, services.bot, services.private_hands, services.app_url
            )
            outbox = services.outbox(chat)
            outbox.mind_clock(now)
            if (
                isinstance(event, Wake)
                and not chat.delivery.lease
                and _changes_and_sends_nothing(before, outbox, now)
            ):
                arm(outbox)
            elif not chat.delivery.leased(now) and (chat.delivery.lease or outbox.has_work(now)):
                chat.delivery.take_lease(Lease(holder, now + LEASE_SECONDS, isinstance(event, Wake)))
            if chat == before or (stored is None and not self._may_create()):
                chat.delivery.lease = before.delivery.lease
                return Committed(outbox, version, reply)
            try:
                return Committed(outbox, services.tables.save(chat, version, now), reply)
            except Conflict:
                earlier_reply = reply
        raise StoreError("too many writers at one table")

    def _chat_id(self) -> int:
        event = self._event
        if isinstance(event, Internal) or is_private(event.chat):
            return self._id.chat
        return event.chat

    def _may_create(self) -> bool:
        """A button, a link or an alarm can name any table at all. Those of /start outlast their own."""
        event = self._event
        if isinstance(event, Tap) and event.press and event.press.verb is Verb.SOLO:
            return self._id == TableId(event.sender.id, event.place.topic)
        return not isinstance(event, Internal) and not table_named(event)
