"""The course of a tournament, as pure changes to it: starting, each table's result, and the next round."""

from collections.abc import Sequence
from random import Random

from bot.features.tournament import pairing
from bot.features.tournament.state import FEWEST, SEATS, Ending, Order, Score, Seating, Stage, Tournament
from bot.table.clock import MINUTE, TURN_SECONDS
from bot.table.kinds import DAY, Finish
from bot.table.venues import HOUR

BREAK = 20
"""Seconds between rounds, to read the result."""
LOST_AFTER = 15 * MINUTE
"""A table that has no result so long after its time was up has been lost, and is a draw."""


def _turns(tournament: Tournament, count: int) -> float:
    return count * max(TURN_SECONDS[tournament.choices.pace], MINUTE)


def time_for_stragglers(tournament: Tournament) -> float:
    """Once half of a round's tables have finished."""
    return _turns(tournament, 5)


def closing_time(tournament: Tournament) -> float:
    """For a sign-up that does not start."""
    return tournament.starts_at + HOUR if tournament.starts_at else tournament.id + 7 * DAY


def start_time(tournament: Tournament) -> float:
    """0 unless it is a sign-up that has both a starting time and enough people."""
    return tournament.starts_at * (not tournament.stages and len(tournament.entrants) >= FEWEST)


def next_step(tournament: Tournament) -> float:
    """When `step` has something to do, unless somebody acts first."""
    if not tournament.stages:
        return start_time(tournament) or closing_time(tournament)
    stage = tournament.stages[-1]
    return stage.ended + BREAK * (not stage.is_final) if stage.ended else stage.ends_by + LOST_AFTER


def step(tournament: Tournament, now: float, random: Random) -> None:
    """Do whatever has fallen due."""
    while tournament.is_on and now >= next_step(tournament):
        if not tournament.stages and not start_time(tournament):
            tournament.ending = Ending.NEVER_STARTED
        elif tournament.stages and not tournament.stages[-1].ended:
            for index, table in enumerate(tournament.tables):
                record(tournament, index, [Finish(1, 0)] * len(table.entrants), (), now)
        elif tournament.final:
            tournament.ending = Ending.PLAYED
        else:
            _draw(tournament, now, random)


def _draw(tournament: Tournament, now: float, random: Random) -> None:
    ranked = [row.number for row in tournament.standings() if not tournament.entrants[row.number].has_left]
    if is_final := len(tournament.stages) == tournament.rounds or len(ranked) < 2:
        ranked = tournament.contenders()[:SEATS]
    if len(ranked) < 2 or not tournament.contenders():
        tournament.ending = Ending.PLAYED
        return
    if not tournament.stages:
        random.shuffle(ranked)
    earlier = [table.entrants for stage in tournament.stages for table in stage.tables]
    tables = [Seating(tuple(random.sample(table, len(table)))) for table in pairing.seat(ranked, earlier)]
    tournament.stages.append(Stage(tables, now + _turns(tournament, 60), is_final))


def record(
    tournament: Tournament, index: int, finishes: Sequence[Finish], absent: Sequence[int], now: float
) -> None:
    """Note a table's result, unless it has one. Both lists go by seat, and computers sit last."""
    stage, places = tournament.stages[-1], [finish.place for finish in finishes]
    if (table := stage.tables[index]).scores:
        return
    table.scores = tuple(
        Score(0, finish.points, True)
        if seat in absent
        else Score(pairing.points(finish.place, places), finish.points)
        for seat, finish in enumerate(finishes[: len(table.entrants)])
    )
    playing = sum(not each.scores for each in stage.tables)
    # A table that was left to computers is over at once, and says nothing of how long a round takes.
    finished = sum(any(not score.is_absent for score in each.scores) for each in stage.tables)
    if not playing:
        stage.ended = now
    elif finished >= playing and not stage.is_hurried:
        stage.is_hurried, stage.ends_by = True, min(stage.ends_by, now + time_for_stragglers(tournament))


def orders(tournament: Tournament) -> list[tuple[int, Order]]:
    """The tables of the latest round that have yet to be told something, by their indexes."""
    if tournament.ending is Ending.CANCELLED:
        return [(at, Order.STOP) for at, table in enumerate(tournament.tables) if table.told < Order.STOP]
    order = Order.HURRY if tournament.stages and tournament.stages[-1].is_hurried else Order.DEAL
    return [
        (at, order) for at, table in enumerate(tournament.tables) if table.told < order and not table.scores
    ]


def withdraw(tournament: Tournament, person: int) -> None:
    """Once it has begun they keep their line in the standings, since others' points came from them."""
    if not (entrant := tournament.entrant(person)) or not tournament.is_on:
        return
    if tournament.stages:
        entrant.has_left, entrant.left_in = True, len(tournament.stages)
    else:
        tournament.entrants.remove(entrant)
