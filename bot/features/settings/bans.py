"""An admin's lasting ban from a group's games: whom they can choose, the question, and the unseating."""

from bot.app.app import App
from bot.app.stored import StoredTable
from bot.app.subscribers import on_event
from bot.chat.screen import PublicScreen
from bot.features.settings.screens import back_row, settings_button
from bot.table.events import Removed
from bot.table.hosting import remove
from bot.table.intents import Draft, Intent
from bot.table.seats import unseat
from bot.text import _, bold, lines
from bot.words.names import written

MOST_BANNED = 200
"""Each of the group's tables keeps a copy of the list."""


class Expel(Intent):
    """Take somebody who has been banned off the table, if they are at it."""

    needs_a_place = False

    person: int

    def apply(self, draft: Draft) -> None:
        seat = next((seat for seat in draft.table.people if seat.id == self.person), None)
        if seat and draft.table.is_on:
            remove(draft, seat, by="")
        else:
            unseat(draft, self.person)  # or a rematch would deal them in


def names_in(app: App, home: int) -> dict[int, str]:
    """Everybody whom the group's tables and members name. A ban keeps only an id, which /forget leaves."""
    seated = {seat.id: seat.name for stored in app.tables_in(home) for seat in stored.table.people}
    return {member.id: member.name for member in app.standings(home).members()} | seated


@on_event("bans", lambda event, table: isinstance(event, Removed) and table.venue.belongs_to_group)
def remember_name(app: App, stored: StoredTable, removed: Removed) -> None:
    """So that an admin can go on to ban somebody who has never finished a deal."""
    if removed.person:
        member = app.standings(stored.id.chat).member(removed.person)
        member.update_if_readable(lambda member: member.enrol(removed.person, removed.name))


def ban_question(home: int, person: int, name: str) -> PublicScreen:
    """Its one row lies where Back was, so a double tap on a name bans nobody."""
    text = lines(
        bold(_("Ban {name} from this group's games?").format(name=written(name))),
        _("They lose any seat now, and can neither join nor open a table until an admin lifts the ban."),
    )
    return PublicScreen(
        text, [[*back_row(home, "ban"), settings_button(home, _("Ban them"), f"banned/{person}", "danger")]]
    )
