"""What a chat is told when something stored for it cannot be read, with the button that starts afresh."""

from enum import StrEnum

from bot.chat.buttons import Press, Verb
from bot.chat.games import GAME_COMMANDS
from bot.chat.ids import TableId, is_private
from bot.chat.reply import Reply
from bot.chat.screen import Button, PublicScreen
from bot.chat.screens.help import command_text
from bot.words.names import written
from bot.words.text import _, lines


class Stored(StrEnum):
    """The kinds of stored item that can be started afresh."""

    TABLE = "table"
    HOME = "home"
    """A supergroup's pointer to its first id, without which its table and book cannot be found."""
    BOOK = "book"
    SETTINGS = "settings"
    PROFILE = "profile"

    @property
    def needs_admin(self) -> bool:
        """Whether starting it afresh loses the group's standings or settings."""
        return self in (Stored.HOME, Stored.BOOK, Stored.SETTINGS)


def _problem(kind: Stored, is_newer: bool) -> str:
    if kind is Stored.SETTINGS:
        return _("I cannot read this group's saved settings.")
    if is_newer:
        return {
            Stored.BOOK: _("The standings were saved by a newer version of the bot, so I cannot read them."),
            Stored.PROFILE: _("Your profile was saved by a newer version of the bot, so I cannot read it."),
        }.get(kind, _("This table was saved by a newer version of the bot, so I cannot read it."))
    return {
        Stored.BOOK: _("The saved standings are damaged, so I cannot read them."),
        Stored.HOME: _("The link to this group's saved games and standings is damaged."),
        Stored.PROFILE: _("Your saved profile is damaged, so I cannot read it."),
    }.get(kind, _("This table's saved game is damaged, so I cannot read it."))


def offer(kind: Stored, is_newer: bool, table: TableId) -> Reply:
    remedy = {
        Stored.BOOK: _("An admin can tap Start afresh to begin new standings. Games go on meanwhile."),
        Stored.HOME: _("An admin can tap Start afresh to begin again without them."),
        Stored.SETTINGS: _("An admin can tap Start afresh to choose them again. Games go on meanwhile."),
        Stored.PROFILE: _("Tap Start afresh to begin a new one. Your standings stay."),
    }.get(kind, _("Anyone here can tap Start afresh to play again. Any game in progress is lost."))
    problem = _problem(kind, is_newer)
    text = lines(problem, remedy, _("The old data is kept for 30 days, for the bot's owner."))
    button = Button(_("Start afresh"), str(Press(table, Verb.START_AFRESH, detail=kind)), style="danger")
    return Reply(problem, page=PublicScreen(text, [[button]]), if_unsent=problem)


def elsewhere(kind: Stored, is_newer: bool, owner: int) -> Reply:
    """For a person in their private chat, about something of a group's or of a friend's."""
    name = "top" if kind is Stored.BOOK else "table"
    way_out = _("Send /{command} in that group to start afresh.").format(command=name)
    if is_private(owner):
        way_out = _("Whoever invited you can start afresh.")
    return Reply(lines(_problem(kind, is_newer), way_out), alert=True)


def admins_only(kind: Stored) -> Reply:
    if kind is Stored.SETTINGS:
        return Reply(_("Only a group admin can change the settings."), alert=True)
    return Reply(_("Only a group admin can start the standings afresh."), alert=True)


def nothing_wrong() -> Reply:
    return Reply(_("All is well here now, so nothing was changed."))


def started_afresh(kind: Stored, name: str, chat: int, bot: str) -> PublicScreen:
    text = {
        Stored.BOOK: _("{name} started the standings afresh."),
        Stored.SETTINGS: _("{name} started the settings afresh."),
        Stored.PROFILE: _("{name} has a new profile."),
    }.get(kind, _("{name} started afresh. Send {command} to open a table."))
    command = command_text(next(iter(GAME_COMMANDS)), chat, bot)
    return PublicScreen(text.format(name=written(name), command=command))
