"""Commits a change that comes from the table page.

It takes no lease and sends nothing: an alarm has the chat catch up.
"""

import time
from collections.abc import Callable

from bot.chat.state import ChatState
from bot.table.state import copied
from infra import metrics
from infra.alarms.alarm import LONGEST_WAIT, Alarm
from infra.delivery import LEASE_SECONDS, MOST_TRIES
from infra.services import Services
from infra.storage.store import Conflict, StoreError


def commit(
    services: Services, load: Callable[[], tuple[ChatState, int]], change: Callable[[ChatState], None]
) -> ChatState:
    """Save what `change` makes of the loaded state, starting again if somebody else wrote first."""
    for _try in range(MOST_TRIES):
        before, version = load()
        change(chat := copied(before))
        outbox, now = services.outbox(chat), time.time()
        outbox.mind_clock(now)
        # A lease's holder will see our write. Its expiry is in case the holder dies.
        due = chat.delivery.lease.until if chat.delivery.lease else outbox.next_due(now)
        if chat == before:
            _wake(services, chat, due, now)  # an earlier try may have died before it could
            return chat
        # We may die just after the write, and nobody need send the request again. So one alarm is set
        # first, for a time by which the write has landed or never will.
        at_latest = None if due is None else max(due, now + LEASE_SECONDS)
        _wake(services, chat, at_latest, now)
        try:
            services.tables.save(chat, version, now)
        except Conflict:
            continue
        if due != at_latest:
            _wake(services, chat, due, now)
        return chat
    raise StoreError("too many writers at one table")


def _wake(services: Services, chat: ChatState, due: float | None, now: float) -> None:
    if due is not None and not chat.delivery.wakes_by(due, now):
        with metrics.timed("alarm"):
            services.alarms.set(Alarm(str(chat.table_id), min(max(due, now), now + LONGEST_WAIT)), now)
