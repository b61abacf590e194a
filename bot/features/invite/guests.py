"""Parts the guests of a table by link from its opener, when either asks to be forgotten.

All that such tables store lies under the opener's id, so each guest's profile holds that id.
"""

import zlib
from collections.abc import Sequence
from functools import partial

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import on_forget
from bot.app.profile import Profile
from bot.app.stored import StoredTable
from bot.app.transaction import change_table
from bot.table.forgetting import Forget
from bot.table.ids import is_private
from bot.table.intents import NOBODY, Draft, Intent
from bot.table.seats import clear_table
from bot.table.state import Phase

GUESTS_A_STEP = 20
NO_CHAT = 2**53
"""No chat has an id from here up."""


class PutAway(Intent):
    """Clear a finished table, so that its result stays in the guests' chats as it is, with no Rematch."""

    needs_a_place = False

    def apply(self, draft: Draft) -> None:
        if draft.table.phase is Phase.OVER:
            clear_table(draft)


@on_forget
def part(app: App, host: int, person: int) -> bool:
    if host != person:
        if is_private(host) and not any(stored.table.has_person(person) for stored in app.tables_in(host)):
            app.profile(host).update_if_readable(partial(_strike_off, person))
        return False
    tables = [stored for stored in app.tables_in(host) if stored.table.venue.has_link]
    if any(stored.table.is_on for stored in tables):
        return True
    for stored in tables:
        change_table(app, stored.id, partial(_submit, PutAway(NOBODY)))
    # Before stored format 3, a profile listed no guests.
    known = [column.id for stored in tables for sheet in stored.table.sheets for column in sheet.columns]
    known += [member.id for member in app.standings(host).members()]
    everybody = dict.fromkeys([*known, *app.profile(host).get_or_blank().guests])
    guests = [guest for guest in everybody if guest > 0 and guest != host]
    for guest in guests[:GUESTS_A_STEP]:
        _release(app, host, guest, tables)
    return len(guests) > GUESTS_A_STEP


def _release(app: App, host: int, guest: int, tables: Sequence[StoredTable]) -> None:
    """Their results move to standings of their own, under an id that names nobody, so /stats is unchanged."""
    standings = app.standings(host)
    if (member := standings.member(guest).get()).id:
        # Not by their number alone, since stored format 2 numbered each host's guests from 1.
        own = NO_CHAT + zlib.crc32(repr(member).encode())
        app.standings(own).member(guest).create(member)
        app.profile(guest).update_if_readable(lambda profile: profile.note_chat(own))
    for stored in tables:
        change_table(app, stored.id, partial(_submit, Forget(NOBODY, guest)))

    def drop_host(profile: Profile) -> None:
        profile.chats = [chat for chat in profile.chats if chat != host]

    app.profile(guest).update_if_readable(drop_host)
    standings.erase(guest)
    app.profile(host).update_if_readable(partial(_strike_off, guest))


def _submit(intent: Intent, context: Context) -> None:
    context.submit(intent)


def _strike_off(guest: int, host: Profile) -> None:
    host.guests = [other for other in host.guests if other != guest]
