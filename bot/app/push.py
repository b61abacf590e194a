"""Writes a table as one person's page shows it, and tells the open pages of each change."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from bot.app.app import App
from bot.app.declarations import on_alarm
from bot.app.documents import Updated
from bot.app.ports import LARGEST_FRAME, AlarmError
from bot.app.stored import StoredTable
from bot.chat.screens.table import invitation_to_share
from bot.games.page import Object
from bot.page.reactions import reactions_json
from bot.page.requests import Seen
from bot.page.state import Socket
from bot.page.table import table_json
from bot.table.ids import TableId
from bot.text import speaking

CHANGED = '{"changed":true}'
QUICK_PUSH = 0.2
"""Seconds that a move waits for its frames, since Lambda freezes whatever is left running."""
LONGEST_PUSH = 1.5
"""Seconds. This leaves room for the TLS handshakes of a cold start, on a fraction of a core."""


def shown_to(app: App, stored: StoredTable, person: int, language: str, seen: Seen) -> Object:
    table, now = stored.table, time.time()
    may_share = table.venue.has_link and table.venue.admits_people and table.has_person(person)
    with speaking(language):
        return {
            "language": language,
            "now": now,
            "share": invitation_to_share(table, stored.page_key, app.bot) if may_share else "",
            "reactions": reactions_json(stored.page, table, person, now),
            **table_json(table, stored.id.number, person, seen, now),
        }


@contextmanager
def pushing(app: App, updated: Updated[StoredTable, Any], but_for: str = "") -> Iterator[None]:
    """The frames go out while the block runs. `but_for` is the socket of a page that knows already.

    A socket that is not reached at once is left to an alarm.
    """
    stored, before = updated.value, updated.before
    sockets = {name: each for name, each in stored.page.open_sockets(time.time()).items() if name != but_for}
    if not (app.sockets and sockets and _on_show(stored) != _on_show(before)):
        yield
        return
    wait = app.sockets.send({name: _frame(app, before, stored, socket) for name, socket in sockets.items()})
    try:
        yield
    finally:
        unreached = wait(QUICK_PUSH)
    if unreached:
        with suppress(AlarmError):  # their pages poll, too
            app.wake(f"push:{stored.id} {' '.join(unreached)}", time.time())


@on_alarm("push")
def _push_again(app: App, detail: str) -> None:
    """A socket that fails again is forgotten. Its page opens another."""
    name, *sockets = detail.split()
    unreached = app.sockets.send(dict.fromkeys(sockets, CHANGED))(LONGEST_PUSH) if app.sockets else []
    if unreached and (table := TableId.parse(name)):
        app.table(table).update(lambda latest: latest.page.forget_sockets(*unreached), creates=False)


def _on_show(stored: StoredTable) -> object:
    return stored.table, stored.page.reactions


def _frame(app: App, before: StoredTable, stored: StoredTable, socket: Socket) -> str:
    """A player is sent each new turn whole, which spares them a call. For all else, the page asks."""
    if not socket.player or stored.table.version == before.table.version:
        return CHANGED
    deal = before.table.deal
    seen = Seen(deal.version, len(deal.view(None).history)) if deal else Seen()
    table = shown_to(
        app, stored, socket.player, stored.languages.chosen_by(socket.player) or socket.language, seen
    )
    frame = json.dumps({"changed": True, "table": table}, ensure_ascii=False, separators=(",", ":"))
    return frame if len(frame.encode()) <= LARGEST_FRAME else CHANGED
