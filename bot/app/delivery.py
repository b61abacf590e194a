"""Brings a chat up to date with its stored table: makes the calls, sets the next alarm, and records both."""

import logging
import secrets
import time

from bot.app.app import App
from bot.app.documents import Loaded
from bot.app.ports import LONGEST_WAIT, AlarmError, StoreError
from bot.app.sharing import room_for
from bot.app.stored import StoredTable
from bot.app.subscribers import retry_due
from bot.chat.chat import Chat
from bot.chat.delivery.calls import Answer, Call, Limited, Migrated, Outcome, PostPicture
from bot.chat.delivery.outbox import Outbox
from bot.table.ids import TableId

log = logging.getLogger(__name__)

LEASE_SECONDS = 40
"""Longer than the Lambda's time-out, so an expired lease has a dead holder."""
SHOW_SECONDS = 9
"""No call is started later than this, which leaves time to arm and record."""
LONGEST_UNSEEN = 2 * 3600
"""A link that is delivered twice forks its chain, until the next look at the table ends all but one."""


def next_due(stored: StoredTable, outbox: Outbox, now: float) -> float | None:
    """By when the table has to be woken."""
    return min(
        (due for due in (outbox.next_due(now), retry_due(stored, now)) if due is not None), default=None
    )


def next_look(stored: StoredTable, due: float, now: float) -> float:
    """A chain of alarms cannot be called off, so it runs for only as long as the table has been idle."""
    return min(due, now + min(max(now - stored.table.clock.active, LONGEST_WAIT), LONGEST_UNSEEN))


class Deliverer:
    """Sends one table's messages for one invocation, while that invocation holds the table's lease."""

    def __init__(self, app: App, table_id: TableId) -> None:
        self._app, self._id, self._began = app, table_id, time.time()
        self.holder = secrets.token_hex(4)
        self._sent: list[tuple[list[tuple[Call, Outcome]], float]] = []
        self._armed: float | None = None
        self._stored: StoredTable | None = None
        self._outbox: Outbox | None = None

    def outbox(self, stored: StoredTable) -> Outbox:
        """It knows of the calls made so far. One is kept, so that no screen is drawn twice."""
        if stored is not self._stored or not self._outbox:
            self._stored, self._outbox = stored, Outbox(Chat(stored), self._app.bot, self._app.app_url)
            for made, at in self._sent:
                self._outbox.note(made, at)
        return self._outbox

    def deliver(self, stored: StoredTable, version: int, answer: Answer | None) -> StoredTable:
        """Frees the lease, and gives the latest state seen. A tap's answer goes with the first calls."""
        lease, answers, unarmed = stored.chat.delivery.lease, [answer] if answer else [], []
        assert lease

        def show(latest: StoredTable) -> None:
            if not latest.chat.delivery.held_by(self.holder):
                return
            self._show(self.outbox(latest), answers)
            try:
                self.arm(latest)
            except AlarmError as error:
                unarmed.append(error)  # the redelivery that follows should not have to wait out our lease
            latest.chat.delivery.lease = None

        try:
            stored = self._app.table(self._id).update(show, Loaded(stored, version)).value
        except StoreError as error:
            log.warning("What was shown could not be recorded: %s", error)
            self.set_alarm(lease.until)
        if unarmed:
            raise unarmed[0]
        return self._stored or stored

    def arm(self, stored: StoredTable) -> None:
        """Set an alarm for the next thing due, unless one is pending in time."""
        now, delivery = time.time(), stored.chat.delivery
        due = next_due(stored, self.outbox(stored), now)
        if due is None or delivery.wakes_by(due, now):
            return
        if self._armed is None or not now < self._armed <= due:
            self._armed = self.set_alarm(next_look(stored, due, now))
        delivery.note_alarm(self._armed, now)

    def set_alarm(self, due: float) -> float:
        # At least a second on, so that it does not ring into our own lease.
        return self._app.wake(str(self._id), max(due, time.time() + 1))

    def _show(self, outbox: Outbox, answers: list[Answer]) -> None:
        telegram = self._app.telegram
        while (now := time.time()) < self._began + SHOW_SECONDS and (calls := outbox.next_calls(now)):
            if answers and any(isinstance(call, PostPicture) for call in calls):
                telegram.make(answers.pop())  # drawing takes time, which the tap need not wait for
            room = room_for(self._app, outbox.chat, calls)
            outcomes = telegram.make_together([*calls[:room], *answers])[:room]
            outcomes += [Limited(1)] * (len(calls) - room)
            answers.clear()
            if moved := next((outcome for outcome in outcomes if isinstance(outcome, Migrated)), None):
                self._app.note_new_id(self._id.chat, moved.chat)
            self._sent.append((list(zip(calls, outcomes, strict=True)), time.time()))
            outbox.note(*self._sent[-1])
        if answers:
            telegram.make(answers.pop())
        outbox.mind_clock(time.time())
        outbox.note_new_keys(time.time())
