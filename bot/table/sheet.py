"""An evening's score sheet for one set of rules: a column for each player, and a row for each deal."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from bot.structs import Frozen
from bot.table.names import FORGOTTEN

MOST_ROWS = 32
LATEST_KEPT_APART = 16
"""Older rows are added together as the sheet fills, so that its size is bounded and its totals stay exact."""


class Column(NamedTuple):
    """One player of the evening, by their seat's id."""

    id: int
    name: str


class Row(Frozen):
    """What some deals in a row came to for each column. None is for somebody who played none of them."""

    scores: tuple[int | None, ...]
    deals: int = 1
    """0 for what rejoining a knock-out took off somebody's total."""

    def score_of(self, column: int) -> int | None:
        return self.scores[column] if column < len(self.scores) else None

    def plus(self, other: "Row") -> "Row":
        pairs = zip_longest(self.scores, other.scores)
        scores = (None if one is None and two is None else (one or 0) + (two or 0) for one, two in pairs)
        return Row(tuple(scores), self.deals + other.deals)


class BestDeal(NamedTuple):
    """The most that anybody has won in one deal."""

    points: int
    merit: int
    """Tells equal wins apart, as `Feats.merit` does."""
    column: int
    deal: int


class Sheet(Frozen):
    """Every deal of one preset this evening, whichever match it was in."""

    game: str
    preset: str
    counts_against: bool = False
    """Whether players speak of -65 as 65 points against them."""
    columns: tuple[Column, ...] = ()
    rows: tuple[Row, ...] = ()
    best: BestDeal | None = None

    @property
    def deals(self) -> int:
        return sum(row.deals for row in self.rows)

    def running_totals(self, column: int) -> list[int]:
        """After each row."""
        return list(accumulate(row.score_of(column) or 0 for row in self.rows))

    def ranked(self) -> list[tuple[int, int]]:
        """Each column with its total, best first."""
        totals = [(column, self.running_totals(column)[-1]) for column in range(len(self.columns))]
        return sorted(totals, key=lambda pair: -pair[1])

    def with_deal(
        self, players: Sequence[Column], scores: Sequence[int], merits: Sequence[int | None]
    ) -> "Sheet":
        """A merit of None is for a score that a computer made for a person. It is no best deal."""
        columns, row, best = list(self.columns), Row((), 1), self.best
        for player, score, merit in zip(players, scores, merits, strict=True):
            column = _column_for(columns, player)
            row = row.plus(Row((None,) * column + (score,), 0))
            # Where points only count against, a winner gains what the others lose.
            gain = -sum(scores) if self.counts_against and not score else score
            if gain > 0 and merit is not None and (not best or (gain, merit) > best[:2]):
                best = BestDeal(gain, merit, column, self.deals + 1)
        return replace(self, columns=tuple(columns), rows=self._rows_and(row), best=best)

    def with_rejoin(self, player: Column, change: int) -> "Sheet":
        column = _column_for(list(self.columns), player)
        return replace(self, rows=self._rows_and(Row((None,) * column + (change,), 0)))

    def _rows_and(self, row: Row) -> tuple[Row, ...]:
        rows = (*self.rows, row)
        return shortened(rows, LATEST_KEPT_APART) if len(rows) > MOST_ROWS else rows

    def without(self, person: int) -> "Sheet":
        """Their scores stay, with no id or name, since the others' totals balance against them."""
        columns = tuple(Column(0, FORGOTTEN) if each.id == person else each for each in self.columns)
        return replace(self, columns=columns)


def _column_for(columns: list[Column], player: Column) -> int:
    """Adds the player's column if it is not there, and brings their name up to date."""
    ids = [column.id for column in columns]
    number = ids.index(player.id) if player.id in ids else len(ids)
    columns[number : number + 1] = [player]
    return number


def shortened(rows: Sequence[Row], spared: int = 0) -> tuple[Row, ...]:
    """One row fewer: the two neighbours with the fewest deals become one. The last few are spared."""
    at = min(range(len(rows) - 1 - spared), key=lambda at: rows[at].deals + rows[at + 1].deals)
    return (*rows[:at], rows[at].plus(rows[at + 1]), *rows[at + 2 :])
