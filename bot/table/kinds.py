"""How a match is played, ends and counts. Each kind states only what differs from an ordinary match."""

import math
from typing import ClassVar, TypeAlias

from bot.structs import Frozen
from bot.table.deal import Deal
from engine.game import Step

DAY = 86_400
LEAST_FOR_A_DEAL = 90
"""Seconds. With less of a round left, computers would play nearly all of it."""


class Kind(Frozen, tag=True):
    """The base of all kinds of match, with the answers that hold for an ordinary one."""

    runs_until_stopped: ClassVar[bool] = False
    """No score ends it. Whoever leaves keeps their total, and stopping it gives a result."""
    counts: ClassVar[bool] = True
    """It goes on the score sheet and into the standings, and has a record and a review."""
    is_set_deal: ClassVar[bool] = False
    """Everybody gets these same cards, so there is no clock, hint, seed or picture."""
    deals_by_itself: ClassVar[bool] = False
    """Each deal follows the last with no tap, as in every match at the slow pace."""

    @property
    def secret_until(self) -> int:
        """The time until which others may be dealt these cards, and so must not be shown them."""
        return 0

    def is_limited(self, deal: int) -> bool:
        """Whether the monthly limit can stop the deal of this number. What is under way may finish."""
        return deal == 1 or self.runs_until_stopped

    @property
    def time_limit(self) -> float:
        """When computers take over every seat, to finish the deal in play."""
        return math.inf

    def ends_after(self, deal: int, now: float) -> bool | None:
        """Whether the match ends with this deal, and is placed by totals. None leaves it to the game."""
        return None

    def step(self, moves_made: int) -> Step | None:
        """The move that has to come next, if the match is scripted."""
        return None


class Fixed(Kind):
    """One deal, or as many as the game's rules say."""


class Endless(Kind):
    """Deal after deal with running totals, until the table stops."""

    runs_until_stopped = True

    def ends_after(self, deal: int, now: float) -> bool:
        return False


class Lesson(Kind):
    """One scripted deal that teaches a game."""

    counts = False
    is_set_deal = True

    steps: tuple[Step, ...]

    def step(self, moves_made: int) -> Step | None:
        return self.steps[moves_made] if moves_made < len(self.steps) else None


class Finish(Frozen):
    """How one seat ended a deal."""

    place: int
    points: int


class Daily(Kind):
    """One person's go at the deal of the day."""

    is_set_deal = True

    day: int
    """Counted in UTC from 1970."""
    streak: int
    """The days in a row that they have played, once they have finished this one."""
    par: Finish
    """How the `hard` computer does in their seat."""

    @property
    def secret_until(self) -> int:
        return (self.day + 1) * DAY


class Round(Kind):
    """One table's part in a round of a tournament."""

    deals_by_itself = True

    number: int
    """0 for the final."""
    rounds: int
    deals: int
    ends_by: float
    is_hurried: bool = False
    """The other tables are waiting, and `ends_by` is near."""

    @property
    def time_limit(self) -> float:
        return self.ends_by

    def is_limited(self, deal: int) -> bool:
        return False

    def ends_after(self, deal: int, now: float) -> bool:
        return deal >= self.deals or now + LEAST_FOR_A_DEAL >= self.ends_by


AnyKind: TypeAlias = Fixed | Endless | Lesson | Daily | Round


def day_of(time: float) -> int:
    return int(time // DAY)


def finishes_of(deal: Deal) -> tuple[Finish, ...]:
    """By player, for a deal that is over."""
    return tuple(map(Finish, deal.game.places(deal.state), deal.game.scores(deal.state)))
