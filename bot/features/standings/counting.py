"""Counts each result in its players' standings, rates them, and saves the deal's record."""

import time
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.app.app import App
from bot.app.events import Participant, Result
from bot.app.ports import Retry
from bot.app.standings import MU, SIGMA, Career, Counted, Member, Tally
from bot.app.stored import StoredTable
from bot.app.subscribers import on_event
from bot.features.standings.rating import Skill, rate
from bot.structs import copy_of
from bot.table.choices import Period
from bot.table.ids import TableId
from engine.game import Feats

SECONDS_A_STEP = 8


@on_event("standings", lambda event, table: isinstance(event, Result))
def count(app: App, stored: StoredTable, result: Result) -> None:
    """Each member notes the result in the write that counts it, so counting can be cut short and repeated."""
    table, standings = stored.id, app.standings(stored.id.chat)
    when = app.settings(table.chat).get_or_blank().period_of(result.at)
    dealt_in = result.record.seats if result.record else ()
    parts = [part for part in result.people if part.place is not None or part.id in dealt_in]
    loaded = standings.load([part.id for part in parts])
    before = [_skills_before(copy_of(each.value or Member()), table, result, when) for each in loaded]
    after = _rated(before, [part.place for part in parts])
    numbers, stop_at = {}, time.time() + SECONDS_A_STEP
    for part, found, old, new in zip(parts, loaded, before, after, strict=True):
        if not part.id:
            continue
        if time.time() > stop_at:
            raise Retry("a crowd's result is being counted in steps")
        if not (found.value and found.value.id):
            app.note_chat(part.id, table.chat)
        add = partial(_add, table=table, result=result, when=when, part=part, old=old, new=new)
        numbers[part.id] = standings.member(part.id).update(add, found).value.number
    if result.record:
        seats = tuple(numbers.get(seat, min(seat, 0)) for seat in dealt_in)
        app.record(table, result.version).create(replace(result.record, seats=seats))


def _tallies(member: Member, result: Result, when: Period) -> dict[str, Tally]:
    """The member's tallies that this result belongs in, by period."""
    career = member.games.setdefault(result.game, Career())
    if len(result.people) < 2:
        return {"alone": career.alone}
    if when.month > career.month:
        career.month, career.this_month = when.month, Tally()
    if when.week > career.week:
        career.week, career.this_week = when.week, Tally()
    return (
        {"ever": career.all_time}
        | ({"month": career.this_month} if when.month == career.month else {})
        | ({"week": career.this_week} if when.week == career.week else {})
    )


def _skills_before(member: Member, table: TableId, result: Result, when: Period) -> dict[str, Skill]:
    if (last := member.counted.get(table.suffix)) and last.version == result.version and last.skills:
        return last.skills
    return {period: (tally.mu, tally.sigma) for period, tally in _tallies(member, result, when).items()}


def _rated(before: Sequence[dict[str, Skill]], places: Sequence[int | None]) -> list[dict[str, Skill]]:
    after = [dict(skills) for skills in before]
    if len(placed := {number: place for number, place in enumerate(places) if place is not None}) > 1:
        for period in ("ever", "month", "week"):
            rated = rate(
                [before[number].get(period, (MU, SIGMA)) for number in placed], list(placed.values())
            )
            for number, skill in zip(placed, rated, strict=True):
                after[number][period] = skill
    return after


def _add(
    member: Member,
    table: TableId,
    result: Result,
    when: Period,
    part: Participant,
    old: dict[str, Skill],
    new: dict[str, Skill],
) -> None:
    last = member.counted.get(table.suffix)
    # A table that has expired counts its versions afresh, so a low one may yet be new.
    if last and result.version <= last.version and result.at <= last.at:
        return
    if part.place is not None or part.feats.bombs or not member.id:  # anything else is harmless twice
        member.counted[table.suffix], member.seen = Counted(result.version, result.at, old), result.at
    member.enrol(part.id, part.name)
    for period, tally in _tallies(member, result, when).items():
        tally.feats = together(tally.feats, part.feats)
        if part.place is not None:
            tally.played, tally.won = tally.played + 1, tally.won + part.won
            tally.note_in_streak(part.won, int(result.at))
            # As a change, since another table may have rated them since they were read.
            tally.mu = round(tally.mu + new[period][0] - old[period][0], 4)
            tally.sigma = round(tally.sigma * new[period][1] / old[period][1], 4)


def together(one: Feats, other: Feats) -> Feats:
    best = max(one, other, key=lambda feats: (bool(feats.cards) or feats.points is not None, feats.merit))
    return Feats(one.bombs + other.bombs, best.cards, best.points, best.merit)
