"""What every command and button handler is given."""

from dataclasses import dataclass, field

from bot.chat.changes import apply_intent
from bot.chat.inputs import Request, Tap
from bot.chat.state import ChatState
from bot.table.events import Event
from bot.table.intents import Intent
from bot.table.state import Table
from bot.words.games import WORDS
from bot.words.games.contract import AnyWords


@dataclass
class Context:
    """A copy of a chat's state that a handler may change, with the time, random bytes and settings."""

    chat: ChatState
    now: float
    entropy: bytes = field(repr=False)
    bot: str
    private_hands: bool = False
    app_url: str = ""
    has_decided: bool = False
    """The table has accepted an intent, and so has also done all that was due."""

    @property
    def table(self) -> Table:
        return self.chat.table

    @property
    def words(self) -> AnyWords:
        return WORDS[self.table.game.name]

    def submit(self, intent: Intent) -> list[Event]:
        """Have the table decide, after which `table` is the new one; or raise `Refusal`."""
        events = apply_intent(self.chat, intent, self.now, self.entropy)
        self.has_decided = True
        return events


def tap_id(request: Request) -> str:
    return request.id if isinstance(request, Tap) else ""
