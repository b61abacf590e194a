"""A stored table as the chat sees it: who is shown its messages, and which of them are wanted."""

from typing import Protocol

from bot.chat.messages import Delivery, Place, Recipient, hand_slot
from bot.chat.state import Announcement, ChatState, HandRequest, Player, Reminder, ReplyToken
from bot.table.ids import PageKey, TableId, is_private
from bot.table.state import Phase, Table
from bot.table.venues import Further
from bot.words.languages import Languages

HANDS_LINGER = 10 * 60
"""Seconds after a match, emptied. Only its owner's tap can open a hand, so a rematch needs the old ones."""


class Stored(Protocol):
    """What the chat needs of a stored table."""

    id: TableId
    table: Table
    chat: ChatState
    languages: Languages

    @property
    def page_key(self) -> PageKey: ...

    def on_page_until(self, person: int) -> int: ...


class Chat:
    """A table together with the chat's own part, `state`. Every screen is a function of one."""

    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self.table_id, self.state, self.languages = stored.id, stored.chat, stored.languages
        self.on_page_until = stored.on_page_until

    @property
    def table(self) -> Table:
        return self._stored.table

    @property
    def id(self) -> int:
        return self.state.id

    @property
    def players(self) -> dict[int, Player]:
        return self.state.players

    @property
    def announcements(self) -> list[Announcement]:
        return self.state.announcements

    @property
    def reminders(self) -> list[Reminder]:
        return self.state.reminders

    @property
    def delivery(self) -> Delivery:
        return self.state.delivery

    @property
    def page_key(self) -> PageKey:
        return self._stored.page_key

    def is_on_page(self, person: int, now: float) -> bool:
        return now < self.on_page_until(person)

    @property
    def place(self) -> Place:
        topic = self.table.venue.topic if isinstance(self.table.venue, Further) else self.table_id.topic
        return Place(self.id, topic, self.state.thread)

    @property
    def has_copies(self) -> bool:
        """Whether each person is shown the table in their own private chat just now."""
        venue = self.table.venue
        return venue.has_copies and not (venue.meets_in_group and self.table.phase is Phase.LOBBY)

    @property
    def own_chat(self) -> Recipient:
        return Recipient(self.place, self.languages.table)

    @property
    def recipients(self) -> list[Recipient]:
        if not self.has_copies:
            return [self.own_chat]
        return [self.recipient(person) for person, player in self.players.items() if not player.has_blocked]

    def recipient(self, person: int) -> Recipient:
        """Where this person sees the table."""
        return self.in_private(person) if self.has_copies else self.own_chat

    def in_private(self, person: int) -> Recipient:
        if not (player := self.players.get(person)):
            return Recipient(Place(person), self.languages.table, person)
        return Recipient(Place(person, player.topic), self.languages.of(person), person)

    def recipients_of(self, announcement: Announcement) -> list[Recipient]:
        return announcement.recipients + ([] if self.table.venue.has_copies else self.recipients)

    @property
    def copied_to(self) -> list[Recipient]:
        """Who is sent each announcement in their private chat."""
        if self.table.venue.has_copies:
            return self.recipients
        return list(map(self.in_private, self.players)) if self.table.is_slow and not self.is_private else []

    def plays_in_private(self, person: int) -> bool:
        """Whether this person's hands come to their private chat, wherever the table is."""
        player = self.players.get(person)
        return bool(player and (self.table.is_slow or (player.hand and player.hand.in_private)))

    @property
    def is_private(self) -> bool:
        """Whether the table is shown in a private chat, or as a table by link is, in several."""
        return is_private(self.id) or self.has_copies

    @property
    def is_silenced(self) -> bool:
        """Whether the bot has been muted or kicked, or its topic closed."""
        return not self.is_private and any(route.is_blocked for route in self.delivery.routes.values())

    @property
    def live_result(self) -> Announcement | None:
        """The result that the table has not moved on from, which carries Next deal or Rematch."""
        if self.table.phase not in (Phase.BETWEEN_DEALS, Phase.OVER):
            return None
        return next(
            (
                announcement
                for announcement in self.announcements
                if announcement.version == self.table.version
            ),
            None,
        )

    @property
    def hands_close_at(self) -> float | None:
        is_due = self.table.phase is Phase.OVER and any(player.hand for player in self.players.values())
        return self.table.clock.active + HANDS_LINGER if is_due else None

    def ask_for_hand(self, person: int, in_private: bool, token: ReplyToken) -> None:
        player, sent = self.players[person], self.delivery.sent.get(hand_slot(person))
        generation = 1 + max(player.hand.generation if player.hand else 0, sent.generation if sent else 0)
        player.hand = HandRequest(
            in_private, generation, self.table.deal.version if self.table.deal else 0, token
        )

    def close_hands(self) -> None:
        for player in self.players.values():
            player.hand = None

    def is_left_behind(self, person: int) -> bool:
        """Whether this person's hand is from an earlier deal, and so lies above that deal's result."""
        asked, table = self.players[person].hand, self.table
        began = table.deal.version if table.deal else table.lobby.version
        return bool(asked and not asked.in_private and 0 < asked.deal < began)

    def has_hand_open(self, person: int) -> bool:
        """Whether the hand that this person last asked for has a message."""
        asked, sent = self.players[person].hand, self.delivery.sent.get(hand_slot(person))
        return bool(asked and sent and not sent.lost and sent.generation == asked.generation)
