"""What a person may do at a table now, besides moving, and what each thing would cost them.

The chat and the page both draw this list, and word their questions from its costs.
"""

from enum import StrEnum, auto
from typing import TypeAlias

from bot.table.agreement import have_a_say, have_agreed
from bot.table.evening import deals_to_count
from bot.table.kinds import Round
from bot.table.knockouts import rejoin_total
from bot.table.passing import is_passed_for
from bot.table.solo import has_match_to_lose
from bot.table.state import Phase, Presence, Seat, Table
from bot.table.waiting import coming, is_seating_next

NEWCOMER = 0
"""Stands for anybody who is not at the table."""


class Act(StrEnum):
    """Something that a person can do at a table."""

    OPEN = auto()
    JOIN = auto()
    DEAL = auto()
    NEXT_DEAL = auto()
    REJOIN = auto()
    REMATCH = auto()
    PLAY_FOR_REAL = auto()
    """After a match that did not count."""
    TAKE_SEAT_BACK = auto()
    STOP_PASSING = auto()
    PAUSE = auto()
    RESUME = auto()
    LEAVE = auto()
    LEAVE_THE_LINE = auto()
    LEAVE_LESSON = auto()
    END_MATCH = auto()
    """Stop an endless match between deals, which gives it its result."""
    END_GAME = auto()
    AGREE_TO_END = auto()
    KEEP_PLAYING = auto()
    """Refuse to end a knock-out by agreement."""
    PLAY_ANOTHER = auto()
    """Put another game, a lesson or the deal of the day in this one's place."""
    REMOVE = auto()
    CLOSE_LINK = auto()
    OPEN_LINK = auto()


class Cost(StrEnum):
    """What an act loses, which cannot be had back by a tap."""

    SET_DEAL = auto()
    """The cards are not dealt again."""
    ENDS_GAME = auto()
    """For everybody, with no result unless an endless match has finished a deal."""
    ENDS_MATCH = auto()
    """An endless one, which gets its result."""
    ENDS_POOL = auto()
    """If the others who are still in agree. It gets its result."""
    ENDS_LESSON = auto()
    CLOSES_LOBBY = auto()
    CHANGES_LOBBY = auto()
    PLACE_IN_LINE = auto()
    """Somebody who is waiting moves up into it."""
    CHANCE_TO_REJOIN = auto()
    BARS_THEM = auto()
    """Somebody else loses their seat, and cannot come back."""
    TOURNAMENT = auto()
    """Whoever leaves its table withdraws from it."""
    PLACE_STANDS = auto()
    """They are out of the match already."""
    TOTAL_STAYS = auto()
    SEAT = auto()
    """Their total stays, but somebody who is waiting gets the seat."""
    LAST_PLACE = auto()
    LAST_PLACE_AND_SEAT = auto()


Actions: TypeAlias = dict[Act, Cost | None]


def actions(table: Table, person: int) -> Actions:
    seat = table.seat_of(person)
    if table.phase is Phase.IDLE:
        return {} if table.venue.has_copies else {Act.OPEN: None}
    if table.phase is Phase.OVER and not table.kind.counts:
        return {Act.PLAY_FOR_REAL: None}
    if table.venue.runs_itself:
        own = _from_a_seat(table, seat) if seat and table.is_on else {}
        return {act: cost for act, cost in own.items() if act not in (Act.NEXT_DEAL, Act.PAUSE)}
    found: Actions = {Act.REMATCH: None} if table.phase is Phase.OVER else {}
    if table.is_joining(person):
        if table.in_match and is_seating_next(table) and any(each.id == person for each in coming(table)):
            found[Act.NEXT_DEAL] = None
        found[Act.LEAVE_THE_LINE] = cost_of_leaving(table, person)
    elif not seat and table.venue.admits_people and person not in table.lobby.removed:
        found[Act.JOIN] = None
    elif seat and table.is_on:
        found |= _from_a_seat(table, seat)
    if table.is_on and table.host and table.host.id == person:
        found |= _for_the_host(table, person)
    return found


def actions_of_anybody(table: Table) -> Actions:
    """For a message that everybody sees."""
    found: Actions = {}
    for person in (NEWCOMER, *(seat.id for seat in table.people)):
        found |= actions(table, person)
    return found


def _from_a_seat(table: Table, seat: Seat) -> Actions:
    is_playing, is_paused, has_friends = (
        table.phase is Phase.PLAYING,
        table.clock.pause,
        table.venue.takes_friends,
    )
    is_open = {
        Act.DEAL: table.phase is Phase.LOBBY,
        Act.REJOIN: rejoin_total(table, seat) is not None,
        Act.NEXT_DEAL: table.phase is Phase.BETWEEN_DEALS,
        Act.RESUME: is_playing and is_paused,
        Act.TAKE_SEAT_BACK: is_playing and not is_paused and seat.presence is Presence.AWAY,
        Act.STOP_PASSING: table.in_match and table.kind.counts and is_passed_for(table, seat),
        Act.PAUSE: is_playing and not is_paused and has_friends,
    }
    found: Actions = {act: None for act, may in is_open.items() if may}
    if seat in have_a_say(table):
        found |= {} if seat in have_agreed(table) else {Act.AGREE_TO_END: Cost.ENDS_POOL}
        found |= {Act.KEEP_PLAYING: None} if have_agreed(table) else {}
    if Act.REJOIN in found:
        found[Act.NEXT_DEAL] = Cost.CHANCE_TO_REJOIN
    if table.in_match or has_friends:
        found[Act.LEAVE if table.kind.counts else Act.LEAVE_LESSON] = cost_of_leaving(table, seat.id)
    return found


def _for_the_host(table: Table, host: int) -> Actions:
    found: Actions = {Act.REMOVE: Cost.BARS_THEM, Act.END_GAME: cost_of_ending(table, host)}
    if table.phase is Phase.BETWEEN_DEALS and table.kind.runs_until_stopped:
        found[Act.END_MATCH] = Cost.ENDS_MATCH
    if table.venue.has_link:
        found[Act.CLOSE_LINK if table.venue.admits_people else Act.OPEN_LINK] = None
    return found


def cost_of_ending(table: Table, person: int) -> Cost | None:
    """For a table that is on. A lobby's choices are saved, so one that nobody else can want costs nothing."""
    if not table.in_match:
        is_wanted = table.venue.has_link or any(seat.id != person for seat in table.people)
        return Cost.CLOSES_LOBBY if is_wanted else None
    if table.kind.is_set_deal:
        return Cost.SET_DEAL if table.kind.counts else Cost.ENDS_LESSON
    return Cost.ENDS_MATCH if deals_to_count(table) else Cost.ENDS_GAME


def cost_of_another_game(table: Table) -> Cost | None:
    """For somebody who plays alone."""
    if table.phase is Phase.LOBBY:
        return Cost.CLOSES_LOBBY
    return cost_of_ending(table, NEWCOMER) if has_match_to_lose(table) else None


def cost_of_leaving(table: Table, person: int) -> Cost | None:
    if table.venue.runs_itself and table.has_person(person):
        was_the_final = isinstance(table.kind, Round) and not table.kind.number and not table.is_on
        return None if was_the_final else Cost.TOURNAMENT
    seat, line = table.seat_of(person), [each.id for each in table.lobby.waiting_list]
    if not (seat and table.in_match):
        if table.has_person(person) and line and line[-1] != person:
            return Cost.PLACE_IN_LINE
        is_last = [each.id for each in table.people] == [person]
        return cost_of_ending(table, person) if is_last and table.phase is Phase.LOBBY else None
    if table.kind.is_set_deal:
        return cost_of_ending(table, person)
    if not any(other.is_taken and other.id != seat.id for other in table.seats):
        return Cost.ENDS_GAME
    if all(other.id != seat.id for other in table.still_in):
        return Cost.PLACE_STANDS if rejoin_total(table, seat) is None else Cost.CHANCE_TO_REJOIN
    is_wanted = len(table.people) > table.seat_counts[-1]
    if table.kind.runs_until_stopped:
        return Cost.SEAT if is_wanted else Cost.TOTAL_STAYS
    return Cost.LAST_PLACE_AND_SEAT if is_wanted else Cost.LAST_PLACE
