"""A table as it is stored: one item with a part each for the table, the chat, the page and pending events."""

import time

from msgspec import field

from bot.app.documents import KEPT_FOR, Document, chat_key
from bot.app.events import Pending
from bot.app.ports import Store
from bot.chat.inputs import Sender
from bot.chat.state import ChatState
from bot.page.state import PageState
from bot.structs import Mutable
from bot.table.choices import GroupSettings
from bot.table.clock import forgetting_time
from bot.table.ids import PageKey, TableId
from bot.table.state import Phase, Table
from bot.table.venues import venue_of
from bot.words.languages import Languages, Speaker
from engine import GAMES

UPDATES_REMEMBERED = 64


class StoredTable(Mutable):
    """One table, with all that its two front ends keep about it."""

    id: TableId
    table: Table
    chat: ChatState
    page: PageState = field(default_factory=PageState)
    languages: Languages = field(default_factory=Languages)
    events: list[Pending] = []
    failures: int = 0
    """How many times in a row a subscriber has failed. It is tried again at `retry_at`."""
    retry_at: float = 0
    seen: list[int] = []
    """The ids of the latest updates, and with a minus sign of the page's requests."""

    @classmethod
    def new(cls, table_id: TableId, chat: int, now: float) -> "StoredTable":
        # Counting on from the clock keeps the buttons of an expired table stale.
        return cls(table_id, Table.new(int(now // 60), venue_of(table_id)), ChatState(chat))

    def __post_init__(self) -> None:
        """Refuse what is well formed but could not be played."""
        table, players = self.table, self.chat.players
        if table.choices.game not in GAMES:
            raise ValueError("no such game")
        if len(table.seats) > table.seat_counts[-1]:
            raise ValueError("too many seats")
        if table.in_match and not (
            table.deal and len(table.players) == len(table.game.scores(table.deal.state))
        ):
            raise ValueError("a match without a deal for its seats")
        if table.phase is Phase.PLAYING and not (table.clock.turn and table.mover):
            raise ValueError("a deal without a turn")
        if set(players) != {seat.id for seat in table.people}:
            raise ValueError("the chat and the table disagree on who is playing")
        for person, player in players.items():
            seat = table.seat_of(person)
            if player.picked and seat and table.mover and max(player.picked) >= len(table.view(seat).hand):
                raise ValueError("a picked card that is not in the hand")

    @property
    def page_key(self) -> PageKey:
        return PageKey(self.id, self.page.secret)

    def on_page_until(self, person: int) -> int:
        return self.page.visits[person].until if person in self.page.visits else 0

    def remember(self, update: int) -> None:
        self.seen = [*self.seen, update][-UPDATES_REMEMBERED:]

    def note_language(self, sender: Sender) -> None:
        if self.table.has_person(sender.id):
            chosen = (
                self.languages.chosen_by(sender.id)
                if sender.chosen_language is None
                else sender.chosen_language
            )
            self.languages.people[sender.id] = Speaker(sender.app_language, chosen)
        if not self.table.venue.belongs_to_group and sender.chosen_language is not None:
            self.languages.table = sender.language

    def adopt(self, settings: GroupSettings, sets_language: bool = False) -> None:
        """Take a copy of the group's settings. `sets_language` says that an admin has just chosen that."""
        table, languages = self.table, self.languages
        if sets_language or settings.language != table.settings.language:
            opener = table.seat_of(table.lobby.opener) or table.host
            languages.table = settings.language or (languages.of(opener.id) if opener else "")
            languages.is_chosen = False
        table.settings = settings


class TableDocument(Document[StoredTable]):
    """A table's item. `chat` is the chat's id now, for a table that has yet to be stored."""

    def __init__(self, store: Store, table: TableId, chat: int, settings: Document[GroupSettings]) -> None:
        super().__init__(store, chat_key(table.chat, f"table#{table.suffix}"), StoredTable, KEPT_FOR)
        self._table, self._chat, self._settings = table, chat or table.chat, settings

    def expiry(self, value: StoredTable, now: float) -> int | None:
        return int(forgetting_time(value.table) or now + KEPT_FOR)

    def blank(self) -> StoredTable:
        stored = StoredTable.new(self._table, self._chat, time.time())
        if stored.table.venue.belongs_to_group:
            stored.adopt(self._settings.get_or_blank())
        return stored
