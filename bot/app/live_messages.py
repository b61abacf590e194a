"""Keeps a group's message up to date with whatever a feature draws, such as the list of its tables.

As with a table's messages, one invocation sends at a time, and an alarm does what has to wait.
"""

import time
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.app.access import allows_chat
from bot.app.app import App
from bot.app.declarations import on_alarm, on_restore
from bot.app.delivery import LEASE_SECONDS
from bot.app.documents import KEPT_FOR, DisposableDocument, Document, chat_key
from bot.app.ports import Alarm, Key
from bot.chat.delivery.calls import (
    Call,
    Delete,
    Done,
    Edit,
    Failed,
    Limited,
    Migrated,
    Outcome,
    Post,
    PostPicture,
    Refused,
)
from bot.chat.delivery.outbox import MOST_FAILURES
from bot.chat.delivery.outcomes import BRING_DOWN_EVERY, LONGEST_RETRY
from bot.chat.messages import Address, Place
from bot.chat.podium import Podium
from bot.chat.screen import PublicScreen
from bot.structs import Frozen, Mutable
from bot.table.ids import TableId

EDIT_EVERY = 5
"""Seconds, which leaves the group's own table a share of its 20 messages a minute."""


class Wanted(Frozen):
    """What a live message should show, and where."""

    place: Place
    screen: PublicScreen
    subject: int = 0
    """Another subject gets a new message, and leaves the last one's in the chat."""
    notifies: bool = False
    """Whether its first posting has sound."""
    may_lag: bool = True
    picture: tuple[Podium, str] | None = None
    """With its language. It is sent once, below the message."""


class Shown(Mutable):
    """What is stored about a live message. It names nobody."""

    subject: int = 0
    address: Address | None = None
    digest: str = ""
    is_buried: bool = False
    is_pictured: bool = False
    moved_to: int = 0
    """The id of the supergroup that the group has become."""
    posted: float = 0
    next_edit: float = 0
    not_before: float = 0
    """The end of a lease, of a 429, or of the wait after a failure."""
    failures: int = 0

    def next_call(self, wanted: Wanted | None) -> Call | None:
        if not wanted:
            return Delete(self.address) if self.address else None
        if wanted.subject != self.subject:
            self.subject, self.address, self.digest = wanted.subject, None, ""
            self.is_pictured, self.posted, self.next_edit = False, 0, 0
        place = replace(wanted.place, chat=self.moved_to or wanted.place.chat)
        if self.address and self.address.chat != place.chat:  # a supergroup's old messages are out of reach
            self.address, self.digest = None, ""
        if self.is_buried or (wanted.screen.digest != self.digest and not self.address):
            return Post("", 0, place, wanted.screen, notifies=wanted.notifies and not self.posted)
        if wanted.screen.digest != self.digest and self.address:
            return Edit("", self.address, wanted.screen, wanted.may_lag)
        return PostPicture(place, *wanted.picture) if wanted.picture and not self.is_pictured else None

    def note(self, call: Call, outcome: Outcome, now: float) -> None:
        self.not_before, self.next_edit = 0, now + EDIT_EVERY
        self.failures = self.failures + 1 if isinstance(outcome, Limited | Failed) else 0
        match call, outcome:
            case _, Migrated(chat=chat):
                self.moved_to, self.address = chat, None
            case _, Limited(seconds=seconds):
                self.not_before = now + seconds
            case PostPicture(), _:
                self.is_pictured = True
            case _, Failed():
                self.not_before = now + min(2**self.failures, LONGEST_RETRY)
            case (Delete(), _) | (Edit(), Refused()):
                self.address, self.digest = None, ""
            case Post(screen=screen), Done(address=address):
                self.address, self.digest, self.is_buried, self.posted = address, screen.digest, False, now
            case Post(screen=screen) | Edit(screen=screen), _:  # forbidden: the next change tries again
                self.digest, self.is_buried = screen.digest, False


class LiveMessage:
    """Declares a message of which each group or topic has one. If `draw` gives None, it is deleted."""

    def __init__(self, name: str, draw: Callable[[App, TableId], Wanted | None]) -> None:
        self._name, self._draw = name, draw
        on_alarm(name)(self._wake)

    def refresh(self, app: App, where: TableId) -> None:
        """Call this after any change to what the message is drawn from."""
        document = self._document(app, where)
        # It is drawn again after each call, since whoever met our lease has left their change to us.
        while call := document.update(partial(self._take_lease, app, where)).answer:
            outcome = app.telegram.make(call)
            if isinstance(outcome, Migrated):
                app.note_new_id(where.chat, outcome.chat)
            if old := document.update(partial(self._record, call, outcome)).answer:
                app.telegram.make(Delete(old))

    def bring_down(self, app: App, where: TableId) -> bool:
        """Post it again at the bottom of the chat, unless that was done a moment ago. Gives whether it is."""

        def bury(shown: Shown) -> bool:
            shown.is_buried = time.time() >= shown.posted + BRING_DOWN_EVERY
            return shown.is_buried

        is_buried = self._document(app, where).update(bury).answer
        self.refresh(app, where)
        return is_buried

    def _take_lease(self, app: App, where: TableId, shown: Shown) -> Call | None:
        now, due = time.time(), shown.not_before
        if now >= due:
            wanted = self._draw(app, where)
            is_shut_out = wanted and not allows_chat(app, where.chat, shown.moved_to or wanted.place.chat)
            if is_shut_out or not (call := shown.next_call(wanted)):
                return None
            if now >= (due := shown.next_edit if isinstance(call, Edit) and call.may_lag else 0):
                # Should we die, nobody knows what the message shows.
                shown.not_before = now + LEASE_SECONDS
                shown.digest = shown.digest if isinstance(call, PostPicture) else ""
                return call
        if shown.failures < MOST_FAILURES:
            app.wake(f"{self._name}:{where}", due)
        return None

    @staticmethod
    def _record(call: Call, outcome: Outcome, shown: Shown) -> Address | None:
        """Gives the message that a new one has replaced."""
        old = shown.address
        shown.note(call, outcome, time.time())
        return old if isinstance(call, Post) and isinstance(outcome, Done) else None

    def _wake(self, app: App, where: str) -> None:
        if table := TableId.parse(where):
            self.refresh(app, table)

    def _document(self, app: App, where: TableId) -> Document[Shown]:
        key = chat_key(where.chat, f"message#{self._name}#{where.suffix}")
        return DisposableDocument(app.store, key, Shown, KEPT_FOR)


@on_restore("message", Shown)
def _catch_up(key: Key, shown: Shown, now: float) -> list[Alarm]:
    name, suffix = key.suffix.split("#")
    return [Alarm(f"{name}:{TableId.with_suffix(key.owner, suffix)}", now)]
