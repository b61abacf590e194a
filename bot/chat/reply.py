"""The answer to whoever tapped or typed. It is tried once, and is not stored."""

from dataclasses import dataclass, field

from bot.chat.screen import PublicScreen
from bot.words.text import _


@dataclass(frozen=True)
class TextFile:
    """A file to send, such as the record of a deal."""

    name: str
    text: str
    caption: str


@dataclass(frozen=True)
class Reply:
    """What one person is told about their own tap or command."""

    text: str = ""
    alert: bool = False
    """A tap's reply that stays until it is dismissed."""
    url: str = ""
    """A link to the bot, which a tap's reply opens."""
    page: PublicScreen | None = None
    """A message of its own, for what a tap's reply cannot hold."""
    file: TextFile | None = None
    if_unsent: str = ""
    """A tap's reply instead of `text`, if the page or file cannot be sent in this chat."""
    without_hand: str = field(default="", repr=False)
    """A tap's reply instead of `text`, if the hand that it asked for could not be opened."""
    if_silenced: str = field(default="", repr=False)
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
