"""Shares out a group's rate limit, so that replies to onlookers cannot crowd out the players."""

from bot.chat.chat import Chat
from bot.chat.delivery.calls import EPHEMERAL
from bot.chat.inputs import Command, Request, Tap
from bot.chat.reply import Reply
from bot.chat.screen import digest
from bot.structs import Frozen, Mutable
from bot.table.ids import is_private

MINUTE = 60
DURING_A_GAME = 3
"""Replies to onlookers in a minute, of the 20 messages that Telegram allows a group."""
EACH_BETWEEN_GAMES = 10
"""Replies to one person in a minute, while there is nobody to delay."""
TOLD_TO_WAIT = 5
"""People in a minute who are told in the group that their command is held back."""
PUBLIC_PAGE_LASTS = 10 * MINUTE


class Answered(Frozen):
    """One reply to an onlooker."""

    at: float
    mark: int
    """Tells the askers of one minute apart, nearly always, and is too short to say who they are."""

    @classmethod
    def of(cls, person: int, now: float) -> "Answered":
        return cls(now, person % 997)


class RecentReplies(Mutable):
    """The messages that a group was lately sent in reply, in all of its topics. It names nobody."""

    to_onlookers: list[Answered] = []
    told_to_wait: list[Answered] = []
    barred_until: dict[str, float] = {}
    """By route, the end of a 429 that a reply met."""
    public_until: dict[str, float] = {}
    """By digest, the pages that a tap asked for and the whole group got. They are not sent again."""

    def forget_old(self, now: float) -> None:
        self.to_onlookers = [each for each in self.to_onlookers if now < each.at + MINUTE]
        self.told_to_wait = [each for each in self.told_to_wait if now < each.at + MINUTE]
        self.barred_until = {route: until for route, until in self.barred_until.items() if now < until}
        self.public_until = {page: until for page, until in self.public_until.items() if now < until}

    @property
    def needed_until(self) -> float:
        ends = [each.at + MINUTE for each in (*self.to_onlookers, *self.told_to_wait)]
        return max([*ends, *self.barred_until.values(), *self.public_until.values()], default=0)


def is_a_message(request: Request, reply: Reply) -> bool:
    """A tap's answer is none, and Telegram does not limit those."""
    return bool(reply.page or reply.file or (reply.text and isinstance(request, Command)))


def is_onlooker(request: Request, chat: Chat | None) -> bool:
    sender = request.sender
    return not (is_private(request.chat) or sender.is_admin or (chat and chat.table.has_person(sender.id)))


def reply_route(request: Request) -> str:
    is_ephemeral = isinstance(request, Tap) or request.ephemeral_id
    return EPHEMERAL if is_ephemeral and not is_private(request.chat) else str(request.chat)


def page_digest(request: Request, reply: Reply) -> str:
    return digest(f"{request.place}{reply.page}{reply.file}")
