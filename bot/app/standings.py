"""A group's standings as they are stored: an item for each member, and one for /nextgame's list."""

import secrets
from collections.abc import Sequence

from msgspec import field

from bot.app.documents import Document, Loaded, Unreadable, chat_key
from bot.app.events import DealRecord
from bot.app.ports import DamagedItem, Key, Store
from bot.structs import Frozen, Mutable
from bot.table.names import COMPUTERS, FORGOTTEN
from bot.table.state import Seat
from engine.game import Feats

MOST_WAITING = 150
MU, SIGMA = 25.0, 25 / 3
_MEMBER = "member#"
_WINS_TIMED = 5
_MOST_READ_SINGLY = 50


class Tally(Mutable):
    """One person's results and rating over some of their matches of one game."""

    played: int = 0
    won: int = 0
    streak: int = 0
    feats: Feats = field(default_factory=Feats)
    mu: float = MU
    sigma: float = SIGMA
    lost_at: int = 0
    won_at: list[int] = []
    """The times of the streak's latest wins."""

    def note_in_streak(self, won: bool, at: int) -> None:
        """A result from one table may be counted after later ones from another."""
        if at < self.lost_at:
            return
        if won:
            self.streak, self.won_at = self.streak + 1, [*self.won_at, at][-_WINS_TIMED:]
        else:
            self.won_at = [later for later in self.won_at if later > at]
            self.streak, self.lost_at = len(self.won_at), at

    @property
    def rating(self) -> int:
        """The skill that the player has shown beyond doubt, from 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


class Career(Mutable):
    """One person's tallies in one game: against people, ever and lately, and against computers."""

    all_time: Tally = field(default_factory=Tally)
    this_month: Tally = field(default_factory=Tally)
    alone: Tally = field(default_factory=Tally)
    month: str = ""
    """Which month `this_month` is, as `2026-12`."""
    this_week: Tally = field(default_factory=Tally)
    week: str = ""


class Counted(Frozen):
    """The last of one table's results that was counted for a member. A table's results come in order."""

    version: int
    at: float
    skills: dict[str, tuple[float, float]] = {}
    """Their `mu` and `sigma` before it, from which the others are rated if counting was cut short."""


class Member(Mutable):
    """One person's entry in a group's standings. A blank one has the id 0."""

    id: int = 0
    number: int = 0
    """What records call this person, so that forgetting them here unnames those too."""
    name: str = ""
    games: dict[str, Career] = {}
    counted: dict[str, Counted] = {}
    """By the suffix of the table's id."""
    titles: list[int] = []
    """The ids of the tournaments that they have won."""
    seen: float = 0
    has_left: bool = False
    """They are no longer in the group, which is therefore not told of their deals of the day."""

    def enrol(self, person: int, name: str) -> None:
        # A random number needs no counter that all members would share, and is never used again.
        self.id, self.name, self.number = person, name, self.number or 1 + secrets.randbelow(2**40)

    def erase(self) -> None:
        self.id, self.number, self.name, self.games, self.counted = 0, 0, "", {}, {}
        self.seen, self.has_left, self.titles = 0, False, []


class Called(Frozen):
    """Somebody whose wait for the next game is over, and the lobby that ended it."""

    name: str
    lobby: str


class Roster(Mutable):
    """The part of a group's standings that is no one member's."""

    waiting: dict[int, str] = {}
    """The ids and names of those who have sent /nextgame."""
    called: dict[int, Called] = {}
    languages: dict[int, str] = {}
    unmoved: list[Member] = []
    """Members of stored format 2, which kept them all in this item, until they have items of their own."""

    def call(self, lobby: str) -> dict[int, str]:
        """Ends everybody's wait, and gives their names. Asked again about a lobby, it gives the same."""
        self.called |= {person: Called(name, lobby) for person, name in self.waiting.items()}
        self.called, self.waiting = dict(list(self.called.items())[-MOST_WAITING:]), {}
        self.languages = {person: each for person, each in self.languages.items() if person in self.called}
        return {person: called.name for person, called in self.called.items() if called.lobby == lobby}

    def remove(self, person: int) -> None:
        self.waiting.pop(person, None)
        self.called.pop(person, None)
        self.languages.pop(person, None)


class Standings:
    """One group's standings, for the length of one request."""

    def __init__(self, store: Store, home: int) -> None:
        self._store, self._home, self._is_moved = store, home, False
        self.roster = Document(store, chat_key(home, "book"), Roster)

    def member(self, person: int) -> Document[Member]:
        self._move_members()
        return self._document(self._key(person))

    def members(self) -> list[Member]:
        return [member for member, _version in self._all().values() if member and member.id]

    def load(self, people: Sequence[int]) -> list[Loaded[Member]]:
        """For a crowd, one query is quicker than a read for each."""
        absent = Loaded[Member](None, 0)
        if len(people) <= _MOST_READ_SINGLY:
            return [self.member(person).load() if person else absent for person in people]
        everybody = self._all()
        return [everybody.get(self._key(person), absent) for person in people]

    def _all(self) -> dict[Key, Loaded[Member]]:
        self._move_members()
        try:
            items = self._store.items(self.roster.key.pk, _MEMBER)
        except DamagedItem as damage:
            raise Unreadable(damage.key, 0, damage) from None
        return {key: self._document(key).unpacked(item) for key, item in items}

    def seats_of(self, record: DealRecord) -> list[Seat]:
        """The players of a saved deal. Whoever is no longer in the standings has no id and no name."""
        seats = {member.number: Seat(member.id, member.name) for member in self.members()}
        seats |= {-number: Seat(-number, name) for number, name in enumerate(COMPUTERS, 1)}
        return [seats.get(number, Seat(0, FORGOTTEN)) for number in record.seats]

    def erase(self, person: int) -> None:
        self.member(person).update(Member.erase)
        self.roster.update(lambda roster: roster.remove(person))

    def start_afresh(self) -> bool:
        """Replace the items that cannot be read, and keep the rest. Gives whether there were any."""
        members = map(self._document, self._store.keys(self.roster.key.pk, _MEMBER))
        return any([self.roster.start_afresh(), *(member.start_afresh() for member in members)])

    def _move_members(self) -> None:
        """An item is only ever created here, so this can be cut short, or run twice at once."""
        if not self._is_moved and (unmoved := self.roster.get().unmoved):
            moved = set(self._store.keys(self.roster.key.pk, _MEMBER))
            for member in unmoved:
                if (key := self._key(member.id)) not in moved:
                    self._document(key).create(member)
            self.roster.update(lambda roster: roster.unmoved.clear())
        self._is_moved = True

    def _key(self, person: int) -> Key:
        return chat_key(self._home, f"{_MEMBER}{person}")

    def _document(self, key: Key) -> Document[Member]:
        return Document(self._store, key, Member)
