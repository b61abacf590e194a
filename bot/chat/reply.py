"""The answer to whoever tapped or typed. It is tried once, and is not stored."""

from bot.chat.chat import Chat
from bot.chat.screen import PublicScreen, command_text
from bot.chat.screens.table import further_name
from bot.games import GAME_COMMANDS
from bot.structs import Frozen, Secret
from bot.table.refusals import Code, Refusal
from bot.text import _, code, lines
from bot.words.refusals import match_is_over, refusal_text


class TextFile(Frozen):
    """A file to send, such as the record of a deal."""

    name: str
    text: str
    caption: str


class Reply(Secret, Frozen):
    """What one person is told about their own tap or command."""

    text: str = ""
    alert: bool = False
    """A tap's reply that stays until it is dismissed."""
    url: str = ""
    """A link to the bot, which a tap's reply opens."""
    page: PublicScreen | None = None
    """A message of its own, for what a tap's reply cannot hold."""
    is_personal: bool = False
    """The page concerns only whoever asked, as every text does. If the group has to see it, it is folded."""
    file: TextFile | None = None
    if_unsent: str = ""
    """A tap's reply instead of `text`, if the page or file cannot be sent in this chat."""
    without_hand: str = ""
    """A tap's reply instead of `text`, if the hand that it asked for could not be opened."""
    url_without_hand: str = ""
    """The link that a tap's reply opens, if its sender turns out to have no hand open."""
    if_silenced: str = ""
    """A tap's reply instead of `text`, if the bot turns out to be still unable to write in the chat."""


def try_again_shortly() -> str:
    return _("I cannot send that just now. Try again shortly.")


def already_in_the_chat() -> str:
    return _("That is already in the chat, further up.")


class Declined(Exception):
    """The chat turns a request down without asking the table. The exception's text is the reply."""

    def __init__(self, text: str, is_stale: bool = False) -> None:
        super().__init__(text)
        self.is_stale = is_stale
        """The button is from a moment that has passed, so its screen may be out of date."""


class UnknownButton(Declined):
    """A tap carried data that no button of ours has in this chat."""

    def __init__(self) -> None:
        super().__init__(_("That button does not work here."))


class EarlierGame(Declined):
    """A tap was on a button of a game that has ended."""

    def __init__(self) -> None:
        super().__init__(_("That button is from an earlier game."), is_stale=True)


def refusal_reply(refusal: Refusal, chat: Chat, person: int, bot: str) -> str:
    why = refusal_text(refusal, chat.table, person)
    if refusal.code is Code.NO_GAME and chat.table.venue.meets_in_group and chat.live_result:
        return lines(further_name(chat), match_is_over())
    if refusal.code is Code.NO_GAME:
        opens = next(name for name, opens in GAME_COMMANDS.items() if opens.game == chat.table.game.name)
        way = _("Send {command} to open one.")
        if chat.table.settings.only_admins_open:
            way = _("An admin can open one with {command}.")
        way = way.format(command=command_text(opens, chat.id, bot))
        return why if chat.table.venue.has_link else f"{why} {way}"
    if refusal.code is Code.ONLY_HOST_ENDS and chat.table.seat_of(person):
        way = _("{leave} gives up your own seat.").format(leave=code(command_text("leave", chat.id, bot)))
        return f"{why} {way}"
    return why


def no_record() -> Reply:
    return Reply(_("I have no record of that deal. Records are kept for 30 days."))
