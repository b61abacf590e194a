"""A tournament as it is stored, and the standings that follow from it."""

from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from msgspec import field

from bot.chat.messages import Place
from bot.structs import Frozen, Mutable, Secret
from bot.table.choices import Choices
from bot.table.ids import TableId
from engine import GAMES

FEWEST, MOST = 5, 64
SEATS = 4
FIRST_TABLE = 51
"""Its tables' ids are numbered from here, clear of those that Another table opens."""


class Entrant(Mutable):
    """Somebody who has joined. One who has asked to be forgotten has the id 0."""

    id: int
    name: str
    app_language: str
    is_on_the_way: bool = False
    """The bot cannot write to them until they start it."""
    has_left: bool = False
    left_in: int = 0
    """The last round in which they left. They may have joined again since."""


class Score(Frozen):
    """How one person did in one round."""

    points: int
    total: int
    """In the game's own points."""
    is_absent: bool = False


class Order(IntEnum):
    """What a round's tables are told, in this order."""

    NONE = 0
    DEAL = 1
    HURRY = 2
    STOP = 3


class Seating(Secret, Mutable):
    """One table of one round."""

    entrants: tuple[int, ...]
    """By seat, their indexes among the tournament's."""
    told: Order = Order.NONE
    secret: str = ""
    """Of the table's page."""
    scores: tuple[Score, ...] = ()
    """By seat, once the table has finished."""


class Stage(Mutable):
    """A round, or the final."""

    tables: list[Seating]
    ends_by: float
    is_final: bool = False
    is_hurried: bool = False
    ended: float = 0


class Ending(StrEnum):
    """Why a tournament is over."""

    PLAYED = auto()
    CANCELLED = auto()
    NEVER_STARTED = auto()
    MONTHLY_LIMIT = auto()


class Standing(NamedTuple):
    """One entrant's sums over the rounds before the final."""

    number: int
    """Their index among the entrants."""
    points: int
    total: int
    was_absent: bool


class Tournament(Mutable):
    """A group's latest tournament. A blank one has the id 0."""

    id: int = 0
    """The second at which it was opened, or a later number than the last one's."""
    place: Place = Place(0)
    title: str = ""
    language: str = ""
    """Its opener's."""
    has_main_app: bool = False
    choices: Choices = field(default_factory=lambda: Choices(""))
    rounds: int = 0
    deals: int = 0
    opener: int = 0
    starts_at: float = 0
    utc_offset: int = 0
    has_picture: bool = True
    entrants: list[Entrant] = []
    stages: list[Stage] = []
    ending: Ending | None = None
    limited_until: int = 0
    is_crowned: bool = False
    """The group's standings know its champion."""
    is_announced: bool = False
    """Its entrants know that it has ended early."""
    next_order_at: float = 0
    alarm: float = 0
    seen: list[int] = []
    """The ids of the latest updates."""

    @property
    def is_on(self) -> bool:
        return bool(self.id) and not self.ending

    @property
    def preset(self) -> str:
        return self.choices.setup_of(GAMES[self.choices.game]).preset

    @property
    def takes_entrants(self) -> bool:
        return self.is_on and len(self.stages) < self.rounds and not self.final

    @property
    def final(self) -> Seating | None:
        return self.stages[-1].tables[0] if self.stages and self.stages[-1].is_final else None

    @property
    def tables(self) -> list[Seating]:
        """Those of the latest round."""
        return self.stages[-1].tables if self.stages else []

    def entrant(self, person: int) -> Entrant | None:
        return next((each for each in self.entrants if each.id == person), None)

    def table_of(self, person: int) -> int | None:
        """The index of their table in the latest round."""
        seated = (
            (at, self.entrants[each]) for at, table in enumerate(self.tables) for each in table.entrants
        )
        return next((at for at, entrant in seated if entrant.id == person), None)

    def standings(self) -> list[Standing]:
        """By points, then by the game's own total, then by who joined first."""
        scores: list[list[Score]] = [[] for _entrant in self.entrants]
        for table in (table for stage in self.stages if not stage.is_final for table in stage.tables):
            for number, score in zip(table.entrants, table.scores, strict=False):
                scores[number].append(score)
        rows = (
            Standing(
                number,
                sum(score.points for score in own),
                sum(score.total for score in own),
                any(score.is_absent for score in own),
            )
            for number, own in enumerate(scores)
        )
        return sorted(rows, key=lambda row: (-row.points, -row.total))

    def contenders(self) -> list[int]:
        """Those who may play the final, best first."""
        rows = self.standings()
        return [row.number for row in rows if not row.was_absent and not self.entrants[row.number].has_left]

    def podium(self) -> list[tuple[Entrant, int]]:
        """Those who played to the end with their totals, the champion first. A tie goes by the standings."""
        rows = {row.number: row for row in self.standings()}
        if self.ending is not Ending.PLAYED:
            return []
        if not (final := self.final):
            return [(self.entrants[number], rows[number].total) for number in self.contenders()]
        scores = dict(zip(final.entrants, final.scores, strict=True))
        finalists = [each for each in self.contenders() if each in scores and not scores[each].is_absent]
        finalists.sort(key=lambda each: -scores[each].points)
        return [(self.entrants[number], scores[number].total) for number in finalists]


def table_id(home: int, index: int) -> TableId:
    return TableId(home, number=FIRST_TABLE + index)
