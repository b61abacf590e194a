"""Shares out a group's rate limit, so that replies to people with no seat cannot crowd out the players."""

from dataclasses import dataclass, field

from bot.chat.delivery.calls import EPHEMERAL
from bot.chat.ids import is_private
from bot.chat.inputs import Command, Request, Tap
from bot.chat.reply import Reply
from bot.chat.screen import digest
from bot.chat.state import ChatState
from bot.table.state import Phase

MINUTE = 60
DURING_A_GAME = 3
"""Replies to onlookers in a minute, of the 20 messages that Telegram allows a group."""
EACH_BETWEEN_GAMES = 10
"""Replies to one person in a minute, while there is nobody to delay."""
PUBLIC_PAGE_LASTS = 10 * MINUTE


@dataclass(frozen=True)
class Answered:
    """One reply to an onlooker."""

    at: float
    mark: int
    """Tells the askers of one minute apart, nearly always, and is too short to say who they are."""

    @classmethod
    def of(cls, person: int, now: float) -> "Answered":
        return cls(now, person % 997)


@dataclass
class RecentReplies:
    """The messages that a group was lately sent in reply, in all of its topics. It names nobody."""

    to_onlookers: list[Answered] = field(default_factory=list)
    barred_until: dict[str, float] = field(default_factory=dict)
    """By route, the end of a 429 that a reply met."""
    public_until: dict[str, float] = field(default_factory=dict)
    """By digest, the pages that a tap asked for and the whole group got. They are not sent again."""

    def forget_old(self, now: float) -> None:
        self.to_onlookers = [each for each in self.to_onlookers if now < each.at + MINUTE]
        self.barred_until = {route: until for route, until in self.barred_until.items() if now < until}
        self.public_until = {page: until for page, until in self.public_until.items() if now < until}

    @property
    def needed_until(self) -> float:
        ends = [each.at + MINUTE for each in self.to_onlookers]
        return max([*ends, *self.barred_until.values(), *self.public_until.values()], default=0)


def is_a_message(request: Request, reply: Reply) -> bool:
    """A tap's answer is none, and Telegram does not limit those."""
    return bool(reply.page or reply.file or (reply.text and isinstance(request, Command)))


def is_onlooker(request: Request, chat: ChatState | None) -> bool:
    sender = request.sender
    return not (is_private(request.chat) or sender.is_admin or (chat and chat.table.seat_of(sender.id)))


def has_a_game(chat: ChatState | None) -> bool:
    return chat is not None and (chat.table.in_match or chat.table.phase is Phase.LOBBY)


def reply_route(request: Request) -> str:
    is_ephemeral = isinstance(request, Tap) or request.ephemeral_id
    return EPHEMERAL if is_ephemeral and not is_private(request.chat) else str(request.chat)


def page_digest(request: Request, reply: Reply) -> str:
    return digest(f"{request.place}{reply.page}{reply.file}")
