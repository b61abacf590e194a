"""Writes a table as one person's page shows it, and tells the open pages of each change."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from bot.app.app import App
from bot.app.documents import Unreadable, Updated
from bot.app.ports import LARGEST_FRAME, StoreError
from bot.app.stored import StoredTable
from bot.chat.screens.table import invitation_to_share
from bot.games.page import Object
from bot.page.reactions import reactions_json
from bot.page.requests import Seen
from bot.page.state import Socket
from bot.page.table import table_json
from bot.text import speaking

CHANGED = '{"changed":true}'


def shown_to(app: App, stored: StoredTable, person: int, language: str, seen: Seen) -> Object:
    table, now = stored.table, time.time()
    may_share = table.venue.has_link and table.venue.admits_people and table.has_person(person)
    with speaking(language):
        return {
            "language": language,
            "now": now,
            "share": invitation_to_share(table, stored.page_key, app.bot) if may_share else "",
            "reactions": reactions_json(stored.page, table, person, now),
            **table_json(table, person, seen, now),
        }


@contextmanager
def pushing(app: App, updated: Updated[StoredTable, Any], but_for: str = "") -> Iterator[None]:
    """The frames go out while the block runs. `but_for` is the socket of a page that knows already.

    A socket that was not reached is forgotten, so it holds up no later move. Its page opens another.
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
        unreached = wait()
    if unreached:
        with suppress(StoreError, Unreadable):  # the next push finds them gone again
            app.table(stored.id).update(lambda latest: latest.page.forget_sockets(*unreached), creates=False)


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
