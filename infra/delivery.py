"""Brings a chat up to date with its stored table: makes the calls owed, sets an alarm, and records both."""

import logging
import time

from bot.chat.delivery.calls import (
    Answer,
    BookCall,
    Call,
    Done,
    Failed,
    FileResult,
    Migrated,
    Outcome,
    PostPicture,
    Refused,
)
from bot.chat.delivery.outbox import Outbox
from bot.chat.ids import TableId
from bot.chat.state import ChatState
from infra import metrics
from infra.alarms.alarm import LONGEST_WAIT, Alarm
from infra.services import Services
from infra.storage.items import Unreadable
from infra.storage.store import Conflict, StoreError

log = logging.getLogger(__name__)

LEASE_SECONDS = 40
"""Longer than the Lambda's time-out, so an expired lease has a dead holder."""
SHOW_SECONDS = 9
"""No call is started later than this, which leaves time to arm and record."""
MOST_TRIES = 25


class Deliverer:
    """Sends one chat's messages for one invocation, while that invocation holds the chat's lease."""

    def __init__(self, services: Services, table_id: TableId, holder: str) -> None:
        self._services, self._id, self._holder = services, table_id, holder
        self._began = time.time()
        self._sent: list[tuple[list[tuple[Call, Outcome]], float]] = []
        self._armed: float | None = None

    def deliver(self, outbox: Outbox, version: int, answer: Answer | None = None) -> Outbox:
        """Frees the lease at the end, and gives the outbox of the latest state that it saw.

        The answer to a tap goes with the first calls.
        """
        services, lease = self._services, outbox.chat.delivery.lease
        assert lease
        try:
            for _try in range(MOST_TRIES):
                self._show(outbox, answer)
                answer = None
                try:
                    self.arm(outbox)
                finally:
                    # Even unarmed: the redelivery that follows should not have to wait out our lease.
                    recorded = self._record(outbox.chat, version)
                if recorded:
                    return outbox
                chat, version = services.tables.load(self._id, time.time())
                if not chat or not chat.delivery.held_by(self._holder):
                    return outbox
                outbox = services.outbox(chat)
                for made, at in self._sent:
                    outbox.note(made, at)
        except StoreError as error:
            log.warning("What was shown could not be recorded: %s", error)
        self.set_alarm(lease.until)
        return outbox

    def set_alarm(self, due: float) -> float:
        now = time.time()
        # At least a second on, so that it does not ring into our own lease.
        due = min(max(due, now + 1), now + LONGEST_WAIT)
        with metrics.timed("alarm"):
            self._services.alarms.set(Alarm(str(self._id), due), now)
        return due

    def _show(self, outbox: Outbox, answer: Answer | None) -> None:
        while True:
            calls = outbox.next_calls(now) if (now := time.time()) < self._began + SHOW_SECONDS else []
            # The books and the picture take time of our own, which the tap need not wait for.
            if answer and (not calls or any(isinstance(call, BookCall | PostPicture) for call in calls)):
                self._services.telegram.make(answer)
                answer = None
            elif calls:
                self._sent.append((self._make(calls, answer), time.time()))
                outbox.note(*self._sent[-1])
                answer = None
            else:
                break
        outbox.mind_clock(time.time())

    def _make(self, calls: list[Call], answer: Answer | None) -> list[tuple[Call, Outcome]]:
        services, chat_calls = self._services, [call for call in calls if not isinstance(call, BookCall)]
        if isinstance(calls[0], BookCall):
            return [(calls[0], self._ask_books(calls[0]))]
        outcomes = services.telegram.make_together([*chat_calls, answer] if answer else chat_calls)
        if moved := next((outcome for outcome in outcomes if isinstance(outcome, Migrated)), None):
            services.tables.point(moved.chat, self._id.chat)
        return list(zip(calls, outcomes, strict=False))

    def _ask_books(self, call: BookCall) -> Outcome:
        books = self._services.books
        try:
            if isinstance(call, FileResult):
                books.file(self._id, call.result, time.time())
                return Done()
            waiting = books.call_to(self._id, call.lobby, time.time())
        except StoreError as error:
            log.warning("The standings could not be saved: %s", error)
            return Failed()
        except Unreadable as error:
            log.error("A stored item cannot be read: %s", error)
            return Refused()
        return Done(waiting=tuple((member.id, member.name) for member in waiting))

    def arm(self, outbox: Outbox) -> None:
        """Set an alarm for the next thing due, unless one is pending in time."""
        now, delivery = time.time(), outbox.chat.delivery
        due = outbox.next_due(now)
        if due is None or delivery.wakes_by(due, now):
            return
        if self._armed is None or not now < self._armed <= due:
            self._armed = self.set_alarm(due)
        delivery.note_alarm(self._armed, now)

    def _record(self, chat: ChatState, version: int) -> bool:
        chat.delivery.lease = None
        try:
            self._services.tables.save(chat, version, time.time())
        except Conflict:
            return False
        return True
