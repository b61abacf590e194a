"""What is stored about a chat's messages: which are there, what they show, and who may send more."""

from bot.structs import Frozen, Mutable

TABLE = "table"
MENTION = "mention"
MOST_TRASH = 24
ONLOOKERS_RESEND_EVERY = 60


def hand_slot(person: int) -> str:
    return f"hand {person}"


def announcement_slot(version: int) -> str:
    return f"announcement {version}"


class Place(Frozen):
    """Says where in a chat a new message goes."""

    chat: int
    topic: int = 0
    thread: int = 0
    """The message to reply to, such as a channel's post. Its commenters see nothing but those replies."""


class Address(Frozen):
    """Names a message that the bot has sent, so that it can be edited or deleted."""

    chat: int
    message: int
    receiver: int = 0
    """Who alone sees it, if it is ephemeral. `message` is then its ephemeral id."""


class Recipient(Frozen):
    """A chat that is shown a table's public screens: its own, or at a table by link each person's."""

    place: Place
    language: str
    person: int = 0
    """0 for the table's own chat."""

    def slot(self, screen: str) -> str:
        return f"{screen} for {self.person}" if self.person else screen


class SentMessage(Mutable):
    """The message that holds one screen, such as the table or somebody's hand."""

    generation: int
    """A screen that asks for another generation gets a new message, and the old one is deleted."""
    address: Address | None = None
    digest: str = ""
    """Of what it shows. Empty when that is in doubt."""
    lost: bool = False
    """It could not be posted, or can no longer be edited."""
    refreshed: float = 0
    """When it last took a screen that may lag."""
    awaits_cards: bool = False
    """It is a hand that was opened empty during a deal."""
    own_below: int = 0
    """How many message ids since this one went to mentions and pins, which are deleted and bury nothing."""
    next_refresh: float = 0
    """When it may take another."""


class Route(Mutable):
    """Recent trouble with one way of sending, which `route_of` names."""

    not_before: float = 0
    """Telegram's own word, from a 429."""
    retry_at: float = 0
    failures: int = 0
    is_blocked: bool = False
    """The bot may not speak there."""


class Lease(Mutable):
    """The right of one invocation to send this chat's messages, so that two never send at once."""

    holder: str
    until: float
    by_alarm: bool = False
    """The queue delivers an alarm again if its invocation dies."""


class Delivery(Mutable):
    """The state of sending for one chat. Each screen has a slot in `sent`."""

    sent: dict[str, SentMessage] = {}
    trash: list[Address] = []
    routes: dict[str, Route] = {}
    paced_until: float = 0
    last_call: float = 0
    resent_for_onlooker: float = 0
    brought_down: float = 0
    """When a mention last had the table posted again."""
    pinned: Address | None = None
    no_pins_until: float = 0
    leaks: bool = False
    """An ephemeral reminder came out public, so no more are tried until the next lobby."""
    lease: Lease | None = None
    alarm: float | None = None
    """When the next alarm that is known of will ring."""
    later_alarm: float | None = None

    def open_at(self, slot: str) -> Address | None:
        sent = self.sent.get(slot)
        return sent.address if sent and not sent.lost else None

    def sent_at(self, address: Address) -> SentMessage | None:
        return next((sent for sent in self.sent.values() if sent.address == address), None)

    def post_again(self, slot: str) -> None:
        if sent := self.sent.get(slot):
            sent.generation = -1

    def throw_away(self, address: Address | None) -> None:
        if address and address not in self.trash:
            self.trash = [*self.trash, address][-MOST_TRASH:]

    def try_again(self, now: float) -> None:
        """Somebody is here, so every route is worth another try, except while Telegram says to wait."""
        self.routes = {
            name: Route(route.not_before) for name, route in self.routes.items() if route.not_before > now
        }

    def resend_for_onlooker(self, now: float) -> bool:
        """Whether somebody with no seat may have a screen sent again. If so, their turn is used up."""
        if now < max(self.paced_until, self.resent_for_onlooker + ONLOOKERS_RESEND_EVERY):
            return False
        self.resent_for_onlooker = now
        return True

    def barred_until(self, route: str) -> float:
        """When the latest 429 on this route ends."""
        return self.routes[route].not_before if route in self.routes else 0

    def leased(self, now: float) -> bool:
        return self.lease is not None and now < self.lease.until

    def held_by(self, holder: str) -> bool:
        return self.lease is not None and self.lease.holder == holder

    def take_lease(self, lease: Lease) -> None:
        if self.lease is not None:
            # Its holder died, perhaps after edits that it never recorded.
            for sent in self.sent.values():
                sent.digest = ""
        self.lease = lease

    def wakes_by(self, due: float, now: float) -> bool:
        return any(alarm and now < alarm <= due for alarm in (self.alarm, self.later_alarm))

    def note_alarm(self, due: float, now: float) -> None:
        pending = {alarm for alarm in (self.alarm, self.later_alarm) if alarm and alarm > max(now, due)}
        self.alarm, self.later_alarm = due, min(pending, default=None)

    def note_rung(self, due: float) -> None:
        if due == self.alarm:
            self.alarm, self.later_alarm = self.later_alarm, None
        elif due == self.later_alarm:
            self.later_alarm = None
