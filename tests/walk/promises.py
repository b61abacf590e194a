"""What must hold after every step of a walk, judged from the store alone."""

import os
import sqlite3
import zlib
from contextlib import closing
from functools import lru_cache
from typing import NamedTuple

from bot.app.formats import BadFormat, unpack
from bot.app.stored import StoredTable
from bot.table.choices import Pace
from bot.table.knockouts import may_rejoin
from bot.table.state import Phase


class Step(NamedTuple):
    """Somebody's request, or with no sender, time passing."""

    sender: int = 0
    is_confirmed: bool = False
    """It was the yes to a question."""
    names_rules: bool = False


def items(now):
    with closing(sqlite3.connect(os.environ["SQLITE_PATH"])) as database:
        query = "SELECT pk, sk, body FROM items WHERE expires IS NULL OR expires > ?"
        return database.execute(query, (now,)).fetchall()


@lru_cache(maxsize=64)
def _unpacked(body):
    try:
        return unpack("table", StoredTable, body)
    except BadFormat:
        return None


def tables(now):
    found = (_unpacked(body) for _pk, sk, body in items(now) if sk.startswith("table#"))
    return {stored.id: stored for stored in found if stored}


def naming(name, now):
    """The keys of the items that hold this name."""
    return [(pk, sk) for pk, sk, body in items(now) if name.encode() in zlib.decompress(body)]


def losses(before, after, step):
    """What one table has lost in this step, which nobody agreed to."""
    yield from _lost_choices(before, after, step)
    if step.is_confirmed or not before.is_on:
        return
    is_the_same = after.lobby.version == before.lobby.version
    was_played_out = is_the_same and after.match and after.match.places
    if before.in_match and not (is_the_same and after.in_match) and not was_played_out:
        yield from ["a match"] * (not _may_go(before, step))
    elif step.sender and not is_the_same:
        has_others = any(seat.id != step.sender for seat in before.people)
        yield from ["a lobby"] * bool(before.venue.has_link or has_others or after.match)
    elif step.sender:
        yield from _lost_places(before, after, step.sender)


def _may_go(table, step):
    if table.match.agreed and all(seat.id in table.match.agreed for seat in table.still_in if seat.is_taken):
        return True  # they waited only for somebody's chance to rejoin to pass
    if not step.sender:
        is_paused = table.clock.pause and table.clock.pause.by
        return table.clock.warned or (table.pace not in (Pace.UNTIMED, Pace.SLOW) and not is_paused)
    has_not_begun = table.deal.number == 1 and not table.deal.own_run(0) and not table.kind.is_set_deal
    return not table.venue.takes_friends and (has_not_begun or not table.kind.counts)


def _lost_places(before, after, sender):
    line = [seat.id for seat in before.lobby.waiting_list]
    for seat in before.people:
        is_free = not (before.in_match and before.seat_of(seat.id)) and line[-1:] in ([], [sender])
        is_erased = seat.id in before.to_forget and not after.is_on  # as they asked, once the match is over
        if not after.has_person(seat.id) and not (seat.id == sender and is_free) and not is_erased:
            yield f"{seat.name}'s place"
    could_rejoin = any(seat.id == sender for seat in may_rejoin(before))
    if could_rejoin and after.phase is Phase.PLAYING:
        yield "the chance to rejoin"


def _lost_choices(before, after, step):
    def kept(choices):
        setups = {f"{game} {setup.preset}": setup for game, setup in choices.setups.items()}
        switches = {key: each.switches for key, each in (choices.earlier_setups | setups).items()}
        return {key: each for key, each in switches.items() if each}, choices.levels, choices.house_rules

    is_set_deal = after.kind.is_set_deal
    is_its_rematch = before.phase is Phase.OVER and before.kind.is_set_deal and after.match
    if is_set_deal and after.choices != before.choices:
        yield "the choices, to a set deal"
    if is_its_rematch and after.choices.setups != before.choices.setups:
        yield "the choices, to a set deal's rematch"
    is_choosing = before.phase is after.phase is Phase.LOBBY or step.names_rules
    is_lent = before.venue.meets_in_group and not before.is_on  # each opening copies the group's choices
    if not (is_choosing or is_lent) and kept(after.choices) != kept(before.choices):
        yield "the choices"
