"""The outside services that handling an input needs, bundled so that they can be passed as one."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.chat.delivery.outbox import Outbox
from bot.chat.state import ChatState
from infra.alarms.alarm import Alarms
from infra.storage.books import Books
from infra.storage.store import Store
from infra.storage.tables import Tables
from infra.telegram.client import Telegram


@dataclass(frozen=True)
class Services:
    """The store, the alarms and Telegram, with the bot's own name and settings."""

    store: Store
    alarms: Alarms
    telegram: Telegram
    bot: str
    private_hands: bool = False
    app_url: str = ""
    daily_secret: str = field(default="", repr=False)
    """From which each deal of the day is made."""

    def outbox(self, chat: ChatState) -> Outbox:
        return Outbox(chat, self.bot, self.app_url)

    @cached_property
    def tables(self) -> Tables:
        return Tables(self.store)

    @cached_property
    def books(self) -> Books:
        return Books(self.store)
