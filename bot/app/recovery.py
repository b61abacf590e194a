"""What a chat is told when an item that it needs cannot be read, and the Start afresh button."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from bot.app.app import App, Pointer
from bot.app.declarations import Who, declaration_of, on_button, on_command
from bot.app.documents import Unreadable
from bot.app.replies import reply_to
from bot.app.stored import StoredTable
from bot.chat.buttons import Press, Verb
from bot.chat.delivery.calls import Delete
from bot.chat.inputs import BotStatus, Command, Request, Tap, Update
from bot.chat.reply import Reply, UnknownButton
from bot.chat.screen import Button, PublicScreen, command_text
from bot.games import GAME_COMMANDS
from bot.table.ids import TableId, is_private
from bot.text import _, lines
from bot.words.names import written


class Saved(StrEnum):
    """The kinds of stored item that can be started afresh."""

    TABLE = "table"
    HOME = "home"
    """A supergroup's pointer to its first id, without which its table and standings cannot be found."""
    STANDINGS = "book"
    """Their key since stored format 1, which old buttons also carry."""
    SETTINGS = "settings"
    PROFILE = "profile"

    @classmethod
    def of(cls, found: Unreadable) -> "Saved":
        return cls(found.key.name) if found.key.name in list(cls) else cls.STANDINGS


@contextmanager
def offering_start_afresh(app: App, update: Update) -> Iterator[None]:
    """If the block meets an item that it cannot read, tell whoever is waiting what they can do."""
    try:
        yield
    except Unreadable as found:
        declared = declaration_of(update) if isinstance(update, Request) else None
        if isinstance(update, Command) and isinstance(declared, on_command) and declared.without_table:
            reply_to(app, update, declared.without_table(app, update))
        elif isinstance(update, Request) or (isinstance(update, BotStatus) and update.just_added):
            reply_to(app, update, _report(app, update, found))


def _report(app: App, update: Update, found: Unreadable) -> Reply:
    kind, owner = Saved.of(found), found.key.owner
    if kind is not Saved.PROFILE and not _is_own(app, update.chat, owner):
        return _elsewhere(kind, found)
    table = TableId.with_suffix(owner, found.key.suffix) if kind is Saved.TABLE else None
    topic = update.topic or 0 if isinstance(update, Request) else 0
    return _offer(kind, found.is_newer, table or TableId(owner, topic))


def _is_own(app: App, chat: int, owner: int) -> bool:
    return owner in (chat, app.pointer(chat).get_or_blank().chat)


@on_button(Verb.START_AFRESH, who=Who.BY_RANK, is_personal=True)
def start_afresh(app: App, tap: Tap, table: TableId) -> None:
    """Anyone in a chat may replace its damaged table, each their own profile, and an admin the rest."""
    kind = Saved(tap.press.detail) if tap.press.detail in list(Saved) else None
    is_own = table.chat == tap.sender.id if kind is Saved.PROFILE else _is_own(app, tap.chat, table.chat)
    if not kind or not is_own:
        reply = Reply(str(UnknownButton()))
    elif not is_private(tap.chat) and not tap.sender.is_admin and _needs_admin(app, kind, table):
        reply = _admins_only(kind)
    else:
        if is_replaced := _replace(app, kind, table, tap.chat):
            app.telegram.say(tap.place, _started_afresh(kind, tap.sender.person.name, tap.chat, app.bot))
        app.telegram.make(Delete(tap.message))
        reply = Reply() if is_replaced else Reply(_("All is well here now, so nothing was changed."))
    reply_to(app, tap, reply)


def _needs_admin(app: App, kind: Saved, table: TableId) -> bool:
    """Whether starting afresh loses the group's standings or settings, or a game that may yet go on."""
    if kind is not Saved.TABLE:
        return kind is not Saved.PROFILE
    try:
        app.table(table).load()
    except Unreadable as found:
        return found.is_newer
    return False


def _replace(app: App, kind: Saved, table: TableId, chat: int) -> bool:
    """Only an item that is still unreadable is replaced, so an old button or a second tap is harmless."""
    match kind:
        case Saved.TABLE:
            fresh = StoredTable.new(table, chat, time.time())
            # Old buttons and records hold the lost table's versions, so count on from far away.
            fresh.table.version = 10**8 + secrets.randbelow(8 * 10**8)
            return app.table(table).start_afresh(fresh)
        case Saved.HOME:
            return app.pointer(table.chat).start_afresh(Pointer(chat))
        case Saved.STANDINGS:
            return app.standings(table.chat).start_afresh()
        case Saved.SETTINGS:
            return app.settings(table.chat).start_afresh()
        case Saved.PROFILE:
            return app.profile(table.chat).start_afresh()


def _problem(kind: Saved, is_newer: bool) -> str:
    if kind is Saved.SETTINGS:
        return _("I cannot read this group's saved settings.")
    if is_newer:
        return {
            Saved.STANDINGS: _(
                "The standings were saved by a newer version of the bot, so I cannot read them."
            ),
            Saved.PROFILE: _("Your profile was saved by a newer version of the bot, so I cannot read it."),
        }.get(kind, _("This table was saved by a newer version of the bot, so I cannot read it."))
    return {
        Saved.STANDINGS: _("The saved standings are damaged, so I cannot read them."),
        Saved.HOME: _("The link to this group's saved games and standings is damaged."),
        Saved.PROFILE: _("Your saved profile is damaged, so I cannot read it."),
    }.get(kind, _("This table's saved game is damaged, so I cannot read it."))


def _offer(kind: Saved, is_newer: bool, table: TableId) -> Reply:
    remedy = {
        Saved.STANDINGS: _(
            "An admin can tap Start afresh to give up what I cannot read. Games go on meanwhile."
        ),
        Saved.HOME: _("An admin can tap Start afresh to begin again without them."),
        Saved.SETTINGS: _("An admin can tap Start afresh to choose them again. Games go on meanwhile."),
        Saved.PROFILE: _("Tap Start afresh to begin a new one. Your standings stay."),
    }.get(kind, _("Anyone here can tap Start afresh to play again. Any game in progress is lost."))
    if kind is Saved.TABLE and is_newer and not is_private(table.chat):
        remedy = _("An admin can tap Start afresh to play again. Any game in progress is lost.")
    problem = _problem(kind, is_newer)
    text = lines(problem, remedy, _("The old data is kept for 30 days, for the bot's owner."))
    button = Button(_("Start afresh"), str(Press(table, Verb.START_AFRESH, detail=kind)), style="danger")
    return Reply(problem, page=PublicScreen(text, [[button]]), if_unsent=problem)


def _elsewhere(kind: Saved, found: Unreadable) -> Reply:
    """For a person in their private chat, about something of a group's or of a friend's."""
    name = "top" if kind is Saved.STANDINGS else "table"
    way_out = _("Send /{command} in that group to start afresh.").format(command=name)
    if is_private(found.key.owner):
        way_out = _("Whoever invited you can start afresh.")
    elif (table := TableId.with_suffix(found.key.owner, found.key.suffix)) and table.number:
        way_out = ""  # the group's /table is not this one, which is put right when it is next opened
    return Reply(lines(_problem(kind, found.is_newer), way_out), alert=True)


def _admins_only(kind: Saved) -> Reply:
    if kind is Saved.SETTINGS:
        return Reply(_("Only a group admin can change the settings."), alert=True)
    if kind is Saved.TABLE:
        return Reply(_("Only a group admin can give up this game."), alert=True)
    return Reply(_("Only a group admin can start the standings afresh."), alert=True)


def _started_afresh(kind: Saved, name: str, chat: int, bot: str) -> PublicScreen:
    text = {
        Saved.STANDINGS: _("{name} started the standings afresh."),
        Saved.SETTINGS: _("{name} started the settings afresh."),
        Saved.PROFILE: _("{name} has a new profile."),
    }.get(kind, _("{name} started afresh. Send {command} to open a table."))
    command = command_text(next(iter(GAME_COMMANDS)), chat, bot)
    return PublicScreen(text.format(name=written(name), command=command))
