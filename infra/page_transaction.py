"""Commits a change that comes from the table page.

It takes no lease and sends nothing: an alarm has the chat catch up.
"""

import time
from collections.abc import Callable

from bot.chat.delivery.outbox import Outbox
from bot.chat.state import ChatState
from bot.table.state import copied
from infra import metrics
from infra.alarms.alarm import LONGEST_WAIT, Alarm
from infra.delivery import MOST_TRIES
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
        try:
            if chat != before:
                services.tables.save(chat, version, now)
        except Conflict:
            continue
        _wake_the_chat(services, outbox, now)
        return chat
    raise StoreError("too many writers at one table")


def _wake_the_chat(services: Services, outbox: Outbox, now: float) -> None:
    """Even if nothing changed, since an earlier try at the same request may have died just here."""
    delivery = outbox.chat.delivery
    # A lease's holder will see our write. Its expiry is in case the holder dies.
    due = delivery.lease.until if delivery.lease else outbox.next_due(now)
    if due is not None and not delivery.wakes_by(due, now):
        with metrics.timed("alarm"):
            services.alarms.set(Alarm(str(outbox.chat.table_id), min(max(due, now), now + LONGEST_WAIT)), now)
