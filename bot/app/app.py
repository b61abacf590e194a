"""What every handler is given: the ports, the bot's settings, and the way to each stored item."""

import time
from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from bot.app.access_list import AccessList, RecentAccessList
from bot.app.documents import KEPT_FOR, Document, chat_key
from bot.app.events import DealRecord
from bot.app.ports import LONGEST_WAIT, RELAY, Alarm, Alarms, Key, Messenger, Sockets, Store
from bot.app.profile import Profile
from bot.app.standings import Standings
from bot.app.stored import StoredTable, TableDocument
from bot.chat.inputs import Sender
from bot.structs import Frozen, Mutable, Secret
from bot.table.choices import GroupSettings
from bot.table.ids import TableId, is_private


class Pointer(Mutable):
    """Leads from a supergroup's id to its first id, under which its items stay."""

    chat: int = 0


class App(Secret, Frozen, dict=True):
    """The store, the alarms and Telegram, with the bot's own name and settings. Threads may share it."""

    store: Store
    alarms: Alarms
    connect: Callable[[], Messenger]
    """Called at the first use of `telegram`, since most calls of the page need none."""
    bot: str
    private_hands: bool = False
    app_url: str = ""
    daily_secret: str = ""
    """From which each deal of the day is made."""
    allowed_chats: frozenset[int] | None = None
    """None lets every chat play."""
    monthly_deals: int | None = None
    """For all the chats that the host has not trusted. None is no limit."""
    sockets: Sockets | None = None
    """Without them, every page polls."""

    @cached_property
    def telegram(self) -> Messenger:
        return self.connect()

    @cached_property
    def _access_list(self) -> RecentAccessList:
        return RecentAccessList(self.store)

    @property
    def access_list(self) -> AccessList:
        return self._access_list.get()

    def wake(self, name: str, due: float) -> float:
        """Set an alarm, however far off, and give when it will ring."""
        now = time.time()
        due = max(due, now)
        is_far = due > now + LONGEST_WAIT
        self.alarms.set(
            Alarm(f"{RELAY}:{due}:{name}", now + LONGEST_WAIT) if is_far else Alarm(name, due), now
        )
        return due

    def table(self, table: TableId, chat: int = 0) -> TableDocument:
        return TableDocument(self.store, table, chat, self.settings(table.chat))

    def table_ids(self, home: int) -> list[TableId]:
        keys = self.store.keys(chat_key(home, "").pk, "table#")
        return [table for key in keys if (table := TableId.with_suffix(home, key.suffix))]

    def tables_in(self, *homes: int) -> list[StoredTable]:
        """Those that can be read."""
        tables = (table for home in dict.fromkeys(homes) for table in self.table_ids(home))
        return [stored for table in tables if (stored := self.table(table).find())]

    def further_tables(self, home: int) -> list[StoredTable]:
        """Those that can be read, in the order of their numbers."""
        tables = sorted((each for each in self.table_ids(home) if each.number), key=lambda each: each.number)
        return [stored for table in tables if (stored := self.table(table).find())]

    def standings(self, home: int) -> Standings:
        return Standings(self.store, home)

    def record(self, table: TableId, version: int) -> Document[DealRecord]:
        return Document(
            self.store, chat_key(table.chat, f"record#{table.suffix}#{version}"), DealRecord, KEPT_FOR
        )

    def settings(self, home: int) -> Document[GroupSettings]:
        return Document(self.store, chat_key(home, "settings"), GroupSettings)

    def profile(self, person: int) -> Document[Profile]:
        return Document(self.store, Key(f"person#{person}", "profile"), Profile)

    def pointer(self, chat: int) -> Document[Pointer]:
        return Document(self.store, chat_key(chat, "home"), Pointer)

    def home_of(self, chat: int) -> int:
        """The id that a chat's items are stored under: its first."""
        return chat if is_private(chat) else self.pointer(chat).get().chat or chat

    def note_new_id(self, home: int, new_chat: int) -> None:
        self.pointer(new_chat).create(Pointer(home))

    def with_profile(self, sender: Sender, stored_in: int = 0) -> Sender:
        """The sender with their chosen language. `stored_in` is a chat that may now come to name them."""
        profile = self.note_chat(sender.id, stored_in) if stored_in else self.profile(sender.id).find()
        return replace(sender, chosen_language=(profile or Profile()).language)

    def note_chat(self, person: int, home: int) -> Profile | None:
        """Note where a person's name is stored, so that /forget finds it. Gives their profile."""

        def add_guest(host: Profile) -> None:
            host.guests += [person] * (person not in host.guests)

        def add_chat(profile: Profile) -> None:
            if is_private(home) and home != person and home not in profile.chats:
                self.profile(home).update_if_readable(add_guest)
            profile.note_chat(home)

        updated = self.profile(person).update_if_readable(add_chat)
        return updated.value if updated else None
