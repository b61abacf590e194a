"""What the tournament's command and buttons share: counting an update once, and asking before a loss."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.app.app import App
from bot.app.declarations import (
    on_button,
)
from bot.app.documents import Unreadable
from bot.app.replies import reply_to
from bot.chat.buttons import Verb
from bot.chat.delivery.calls import Delete
from bot.chat.inputs import Request, Sender, Tap
from bot.chat.reply import Declined, Reply, UnknownButton, try_again_shortly
from bot.chat.screen import PublicScreen, command_text
from bot.features.tournament import screens
from bot.features.tournament.director import advance, tournament_of
from bot.features.tournament.state import Tournament
from bot.table.choices import GroupSettings
from bot.table.ids import TableId
from bot.table.refusals import Code, Refusal
from bot.table.state import Table
from bot.table.venues import Group
from bot.text import _
from bot.words.refusals import refusal_text

UPDATES_REMEMBERED = 128


def declined(refusal: Refusal) -> Declined:
    """In the words of a group's table."""
    return Declined(refusal_text(refusal, Table.new(0, Group()), 0))


def require_welcome(settings: GroupSettings, sender: Sender) -> None:
    if sender.id in settings.banned:
        raise declined(Refusal(Code.BANNED))


def change_once(app: App, request: Request, home: int, change: Callable[[Tournament], None]) -> bool:
    """Gives False, and changes nothing, for an update that has been delivered before."""

    def once(tournament: Tournament) -> bool:
        if request.update in tournament.seen:
            return False
        if isinstance(request, Tap):
            require_on(tournament, request)
        change(tournament)
        tournament.seen = [*tournament.seen, request.update][-UPDATES_REMEMBERED:]
        return True

    return tournament_of(app, home).update(once).answer


def require_on(tournament: Tournament, tap: Tap) -> Tournament:
    if not tournament.is_on or tournament.id != tap.press.version:
        raise Declined(_("That tournament is over."))
    return tournament


def on_tap(handle: Callable[[App, Tap, int], Reply]) -> Callable[[App, Tap, TableId], None]:
    """The tap is answered before the tables are dealt or the message is edited, which may take a while."""

    def handler(app: App, tap: Tap, table: TableId) -> None:
        if app.home_of(tap.chat) != table.chat:
            reply_to(app, tap, Reply(str(UnknownButton())))
            return
        try:
            reply = handle(app, tap, table.chat)
        except Declined as no:
            reply = Reply(str(no), alert=True)
        except Unreadable:
            text = _("I cannot read this tournament. Send {command} to open a new one.")
            reply = Reply(text.format(command=command_text("tournament", tap.chat, app.bot)), alert=True)
        reply_to(app, tap, reply)
        with suppress(Unreadable):
            advance(app, table.chat)

    return handler


def question(tournament: Tournament, tap: Tap, text: str, label: str, detail: str) -> Reply:
    """The whole group may see it, so its answer names who was asked."""
    button, person = partial(screens.button, tournament, tap.press.table.chat), tap.sender.id
    row = [
        button(label, f"{detail} {person}", "danger"),
        button(_("Keep playing"), f"keep {person}", "primary"),
    ]
    return Reply(page=PublicScreen(text, [row]), if_unsent=try_again_shortly())


def is_answer(app: App, tap: Tap) -> bool:
    if not (asked := tap.press.detail.partition(" ")[2]):
        return False
    if asked != str(tap.sender.id):
        raise Declined(_("That question is for somebody else."))
    app.telegram.make(Delete(tap.message))
    return True


@on_button(Verb.TOURNAMENT)
@on_tap
def keep_playing(app: App, tap: Tap, home: int) -> Reply:
    if not is_answer(app, tap):
        raise UnknownButton
    return Reply()
