"""What every action is given, and how it answers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.chat.games import GAME_COMMANDS, SCREENS
from bot.chat.games.contract import AnyScreens
from bot.chat.inputs import Request, Tap
from bot.chat.screens.help import command_text
from bot.chat.screens.screen import PublicScreen
from bot.chat.words import _, lines, speaking
from bot.table.state import Notice, Seat, Table

MOST_NOTICES = 4
SEED_BYTES = 16
MOST_TAPS_MIXED = 8


@dataclass(frozen=True)
class TextFile:
    name: str
    text: str
    caption: str


@dataclass(frozen=True)
class Reply:
    """For the person who tapped or typed."""

    text: str = ""
    alert: bool = False
    """A tap's reply that stays until it is dismissed."""
    url: str = ""
    """A link to the bot, which a tap's reply opens."""
    page: PublicScreen | None = None
    """A message of its own, for what a tap's reply cannot hold."""
    file: TextFile | None = None
    without_hand: str = field(default="", repr=False)
    """A tap's reply instead of `text`, if the hand that it asked for could not be opened."""


class Refusal(Exception):
    """Raised before anything is changed. Its text is the reply."""


class Stale(Refusal):
    """The button was for a moment that has passed, so its screen may be out of date."""


class NotOurs(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That button does not work here."))


@dataclass(frozen=True)
class Moment:
    table: Table
    now: float
    entropy: bytes = field(repr=False)
    bot: str
    private_hands: bool = False
    is_alarm: bool = False

    @property
    def screens(self) -> AnyScreens:
        return SCREENS[self.table.game_name]

    def command(self, name: str) -> str:
        return command_text(name, self.table.chat, self.bot)

    def no_game(self) -> Refusal:
        command = next(name for name, opens in GAME_COMMANDS.items() if opens.game == self.table.game_name)
        text = _("No game is on. Send {command} to open one.").format(command=self.command(command))
        elsewhere = _("For your hand in a group's game, tap In private chat on its table.")
        return Refusal(lines(text, elsewhere if self.table.is_private else ""))

    def seated(self, person: int) -> Seat:
        seat = self.table.seat_of(person)
        if seat:
            return seat
        if self.table.is_joining(person):
            raise Refusal(_("You get a seat at the next deal."))
        raise Refusal(_("You have no seat at this table. Tap Join to get one."))

    def announce(self, text: Callable[[], str], deal: int = 0) -> None:
        """The text is made here, in the table's language rather than the sender's."""
        with speaking(self.table.language):
            notice = Notice(self.table.stamp(), text(), deal, live=bool(deal))
        self.table.notices = [*self.table.notices, notice][-MOST_NOTICES:]

    def seal_next_deal(self) -> None:
        self.table.seed, self.table.taps = self.entropy[:SEED_BYTES].hex(), []

    def mix_in(self, request: Request) -> None:
        """Telegram numbers the taps, so the bot cannot know the shuffle when it seals the seed."""
        if isinstance(request, Tap):
            tap = re.sub("[^0-9a-z]", "", request.id.lower())[:32] or "0"
            self.table.taps = [*self.table.taps, tap][-MOST_TAPS_MIXED:]

    def retire_result(self) -> None:
        for notice in self.table.notices:
            notice.live = False
