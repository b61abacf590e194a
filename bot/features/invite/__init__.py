"""/invite and its link, by which friends with no group play from their own private chats."""

import hmac

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import Where, on_button, on_command, on_link
from bot.app.requests import at_table, respond
from bot.app.stored import StoredTable
from bot.app.which_table import free_table
from bot.chat.arguments import rules_named
from bot.chat.buttons import Verb, invite_key, is_invite
from bot.chat.delivery.outbox import DOUBLE_TAP_SECONDS
from bot.chat.inputs import Command, Tap
from bot.chat.reply import Declined, Reply, UnknownButton
from bot.features.invite import guests
from bot.table.clock import awaits_rematch
from bot.table.events import TableCleared
from bot.table.hosting import SetLink
from bot.table.ids import TableId
from bot.table.intents import Draft
from bot.table.lobby import Open
from bot.table.refusals import Code, Refusal
from bot.table.seats import Join, require_seat
from bot.table.state import Phase, Table
from bot.table.venues import ByLink
from bot.text import N_, _, code
from bot.words.refusals import invitation_has_ended
from engine import GAMES

__all__ = ["guests"]

MOST_LINKS = 5
"""How many tables one person can have open by /invite."""


class Invite(Open):
    """Open a lobby that people reach by a link."""

    needs_a_place = False

    def apply(self, draft: Draft) -> None:
        """Other people may come this time, so only the choices are kept from the last."""
        old = draft.table
        if old.is_on:
            raise Refusal(Code.MATCH_IS_ON)
        draft.table = Table(old.version, old.choices, ByLink(is_open=True))
        draft.events.append(TableCleared())
        super().apply(draft)


@on_command(
    "invite",
    N_("Play with friends from a link"),
    order=20,
    where=Where.PRIVATE,
    elsewhere=N_("Send that in a private chat with me. Here, friends tap Join."),
    stores_name=True,
    opens_table=True,
    invites=True,
)
def invite(app: App, command: Command, own: TableId) -> None:
    tables = app.further_tables(own.chat)

    def handle(context: Context) -> None:
        if context.table.is_on:  # so are all the others, or the command would have gone to one of them
            text = _("{n} tables of yours are open, which is the most. One has to end first: send {end}.")
            if not any(each.table.has_person(own.chat) for each in tables):
                text = _("Your friends are still playing at {n} tables of yours. One has to end first.")
            raise Declined(text.format(n=MOST_LINKS, end=code("/end")))
        chosen = rules_named(context.table, command.argument)
        context.submit(Invite(command.sender.person, *chosen))

    ids = [TableId(command.chat, number=number) for number in range(1, MOST_LINKS + 1)]
    respond(app, command, free_table(command, ids, tables), handle)


@on_link(is_invite)
def follow(app: App, command: Command, table: TableId) -> None:
    if (stored := app.table(table).find()) and _lets_in(stored, command):
        app.note_chat(command.sender.id, table.chat)
    respond(app, command, table, lambda context: _join(context, command))


def _lets_in(stored: StoredTable, command: Command) -> bool:
    table, key, ours = stored.table, invite_key(command.argument), stored.page_key
    is_right = key and ours.secret and hmac.compare_digest(key.secret, ours.invitation.secret)
    return bool(is_right) and (table.has_person(command.sender.id) or table.venue.admits_people)


def _join(context: Context, command: Command) -> Reply | None:
    """A link that is wrong, closed or ended gets one answer, whether or not there is such a table."""
    table = context.table
    if not _lets_in(context.stored, command):
        may_invite = context.allowed_chats is None or command.chat in context.allowed_chats
        raise Declined(invitation_has_ended(may_invite))
    if table.has_person(command.sender.id):
        return context.show_table(command)
    if table.phase is Phase.OVER and not awaits_rematch(table, context.now):
        raise Declined(_("That match is over. This link works again if they play a rematch."))
    context.submit(Join(command.sender.person))
    require_seat(context.table, command.sender.id)  # or it says how long they have to wait
    return None


@on_button(Verb.LINK, this_game=True, is_final=True)
@at_table
def set_link(context: Context, tap: Tap) -> Reply:
    context.submit(SetLink(tap.sender.person, bool(tap.press.detail)))
    if player := context.chat.players.get(tap.sender.id):  # the opposite button takes this one's place
        player.steady_at = context.now + DOUBLE_TAP_SECONDS
    return Reply(_("The link is open again.") if tap.press.detail else _("Nobody else can join by the link."))


@on_button(Verb.GAME, this_game=True)
@at_table
def choose_game(context: Context, tap: Tap) -> None:
    if tap.press.detail not in GAMES or not context.table.venue.has_copies:
        raise UnknownButton
    context.submit(Open(tap.sender.person, tap.press.detail))
