"""What is stored about a table's page: its secret, who is playing there, their sockets and reactions."""

from collections.abc import Sequence
from hashlib import blake2s

from bot.structs import Frozen, Mutable, Secret
from bot.table.events import Event, TableCleared
from bot.table.state import Table

ON_PAGE_FOR = 90
"""Seconds after a page was last noted, if it never says that it has gone."""
HAND_HOLDS_FOR = 60
"""Seconds after a tap in a hand, during which a page that is merely open does not take over."""
SOCKET_LASTS = 7200
"""Seconds, after which API Gateway closes it."""
SOCKETS_A_PERSON = 2
SOCKETS_A_TABLE = 20
"""Beyond this, only people with a seat get one."""


class Socket(Mutable):
    """One page's socket."""

    owner: str
    """Enough of a digest to tell people apart, but not to name an onlooker, whom /forget would not find."""
    until: int
    language: str
    player: int = 0
    """Its owner's id, only while they have a place at the table."""


class Reaction(Frozen):
    """The last reaction that one player sent."""

    emoji: str
    at: float


class Visit(Mutable):
    """One person's use of the page."""

    until: int = 0
    """Until then they are taken to be on the page, and their hand in the chat is not kept up to date."""
    tapped_hand: int = 0
    """When they last tapped that hand instead."""


class PageState(Secret, Mutable):
    """The page's part of a stored table."""

    secret: str = ""
    """The part of the page's key that cannot be guessed."""
    visits: dict[int, Visit] = {}
    sockets: dict[str, Socket] = {}
    """By id, oldest first."""
    reactions: dict[int, Reaction] = {}

    def follow(self, table: Table, events: Sequence[Event], entropy: bytes) -> None:
        """Keep up with what has happened at the table. A link ends when its table is cleared."""
        self.visits = {person: visit for person, visit in self.visits.items() if table.has_person(person)}
        self.reactions = {person: sent for person, sent in self.reactions.items() if table.seat_of(person)}
        for socket in self.sockets.values():
            socket.player *= table.has_person(socket.player)
        if table.venue.has_link and any(isinstance(event, TableCleared) for event in events):
            self.secret = ""
        if table.is_on:
            self.make_secret(entropy)

    def make_secret(self, entropy: bytes) -> None:
        if not self.secret:
            # Hashed, since the same bytes may also seed a deal.
            self.secret, self.sockets = blake2s(entropy, digest_size=16).hexdigest(), {}

    def open_sockets(self, now: float) -> dict[str, Socket]:
        return {name: socket for name, socket in self.sockets.items() if now < socket.until}

    def add_socket(self, name: str, table: Table, person: int, language: str, now: float) -> bool:
        """It takes the place of that person's oldest, if need be. Gives whether there was room."""
        owner = blake2s(f"{self.secret} {person}".encode(), digest_size=2).hexdigest()
        self.sockets = self.open_sockets(now)
        own = [other for other, socket in self.sockets.items() if socket.owner == owner and other != name]
        self.forget_sockets(*own[::-1][SOCKETS_A_PERSON - 1 :])
        if table.seat_of(person) or len(self.sockets) < SOCKETS_A_TABLE:
            self.sockets[name] = Socket(
                owner, int(now) + SOCKET_LASTS, language, person * table.has_person(person)
            )
        return name in self.sockets

    def forget_sockets(self, *names: str) -> None:
        self.sockets = {name: socket for name, socket in self.sockets.items() if name not in names}

    def is_worth_noting(self, person: int, now: float) -> bool:
        """Whether a poll from this person is worth a write, to say that they are on the page."""
        visit = self.visits.get(person) or Visit()
        return now >= visit.tapped_hand + HAND_HOLDS_FOR and visit.until < now + ON_PAGE_FOR / 2

    def note_present(self, person: int, now: float) -> None:
        self.visits[person] = Visit(int(now) + ON_PAGE_FOR)

    def note_gone(self, person: int, tapped_hand: float = 0) -> None:
        if (visit := self.visits.get(person)) and (visit.until or visit.tapped_hand):
            visit.until, visit.tapped_hand = 0, int(tapped_hand) or visit.tapped_hand
