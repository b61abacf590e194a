"""Counts each deal for its chat and toward the monthly limit, and warns the host as that runs out."""

import logging
import time
import zlib

from bot.app.access import is_trusted
from bot.app.app import App
from bot.app.declarations import on_forget
from bot.app.events import DealStarted
from bot.app.stored import StoredTable
from bot.app.subscribers import on_event
from bot.app.usage import MONTHS_KEPT, Count, Usage, Warned, warning_at

log = logging.getLogger(__name__)

REMEMBERED = 32
SUMS_A_MONTH = 1000
"""Adding up takes a read for each shard, so under a large limit most deals skip it."""


@on_event("usage", lambda event, table: isinstance(event, DealStarted))
def count_deal(app: App, stored: StoredTable, deal: DealStarted) -> None:
    """The chat's own count comes last, since it remembers a deal for longer than a shard does."""
    usage, home = Usage(app.store, deal.at), stored.id.chat
    checksum = zlib.crc32(f"{stored.id} {deal.version}".encode())

    def add(count: Count) -> None:
        if checksum not in count.recent:
            count.deals[deal.game] = count.deals.get(deal.game, 0) + 1
            count.recent = [*count.recent, checksum][-REMEMBERED:]

    def add_to_chat(count: Count) -> None:
        add(count)
        count.title = stored.chat.title or count.title

    if checksum in usage.of(home).get_or_blank().recent:
        return
    if not is_trusted(app, home, stored.chat.id):
        shard, limit = usage.shard_of(home).update_if_readable(add), app.monthly_deals
        if shard and limit and shard.value.total % max(1, limit // SUMS_A_MONTH) == 0:
            _warn_if_due(usage, limit)
    usage.of(home).update_if_readable(add_to_chat)


def _warn_if_due(usage: Usage, limit: int) -> None:
    total = usage.limited_total()

    def note(warned: Warned) -> bool:
        if is_due := any(warned.total < mark <= total for mark in (warning_at(limit), limit)):
            warned.total = total
        return is_due

    if total >= warning_at(limit) and (noted := usage.warned.update_if_readable(note)) and noted.answer:
        # The stack's alarm looks for the setting's name.
        log.warning(
            "MONTHLY_DEALS: %d of %d are used in %s. See `thirteen usage`.", total, limit, usage.month
        )


@on_forget
def forget_counts(app: App, chat: int, person: int) -> None:
    """This month's count stays until the month ends, or /forget would be a way round the limit."""

    def mark(count: Count) -> None:
        count.is_forgotten = bool(count.deals)

    if chat == person:
        usage = Usage(app.store, time.time())
        usage.of(person).update_if_readable(mark)
        for _month in range(MONTHS_KEPT):
            usage = usage.month_before()
            app.store.delete(usage.of(person).key)
