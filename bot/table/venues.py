"""Where a table is shown, and who may sit at it. Each venue states only what differs from a group."""

from typing import ClassVar, TypeAlias

from bot.structs import Frozen
from bot.table.choices import Pace
from bot.table.ids import TableId, is_private

HOUR = 3600


class Venue(Frozen, tag=True):
    """The base of all venues, with the answers that hold in a group."""

    takes_friends: ClassVar[bool] = True
    """Without friends, computers fill the seats and nobody is reminded."""
    is_in_group: ClassVar[bool] = True
    """A group shows the table to onlookers, who may tap Join."""
    belongs_to_group: ClassVar[bool] = True
    """A group's members may sit there, and its admins and settings rule it."""
    has_copies: ClassVar[bool] = False
    """Each person has a copy of the table's messages in their own private chat."""
    has_link: ClassVar[bool] = False
    """A secret link is the only way in."""
    meets_in_group: ClassVar[bool] = False
    """It is played in private, but its lobby and each match's result are in the group."""
    runs_itself: ClassVar[bool] = False
    """It has no host and never pauses, and its people may only play or leave."""
    lobby_lasts: ClassVar[int] = HOUR
    usual_pace: ClassVar[Pace] = Pace.RELAXED

    @property
    def admits_people(self) -> bool:
        return self.takes_friends and not self.runs_itself

    @property
    def crowd(self) -> int:
        """How many tables were dealt together with this one, itself included, if it is a tournament's."""
        return 0


class Group(Venue):
    """A group chat, or one topic of it."""


class PrivateChat(Venue):
    """One person's private chat with the bot, where they play computers."""

    takes_friends = False
    is_in_group = belongs_to_group = False
    usual_pace = Pace.UNTIMED


class ByLink(Venue):
    """A table for friends with no group."""

    is_in_group = belongs_to_group = False
    has_copies = True
    has_link = True
    lobby_lasts = 24 * HOUR  # a link may lie unread for hours

    is_open: bool = False

    @property
    def admits_people(self) -> bool:
        return self.is_open


class Further(Venue):
    """One of a group's further tables. It is played in private, since a group gets 20 messages a minute."""

    is_in_group = False
    has_copies = meets_in_group = True

    topic: int = 0
    """Where in the group it was opened."""


class InTournament(Venue):
    """A table of a group's tournament, which seats it afresh for each round."""

    is_in_group = False
    has_copies = runs_itself = True

    round: tuple[int, int]
    """The tournament's id, and the number of the round."""
    index: int = 0
    tables: int = 1

    @property
    def crowd(self) -> int:
        return self.tables


AnyVenue: TypeAlias = Group | PrivateChat | ByLink | Further | InTournament


def venue_of(table: TableId) -> AnyVenue:
    if not is_private(table.chat):
        return Further() if table.number else Group()
    return ByLink() if table.number else PrivateChat()
