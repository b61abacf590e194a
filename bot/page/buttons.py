"""Chooses the table page's buttons that are not moves: the way on, and what is seldom wanted."""

from bot.page.parts import Object, action
from bot.table.daily import day_of
from bot.table.knockouts import rejoin_total
from bot.table.passing import is_passed_for
from bot.table.seats import empty_seats
from bot.table.state import Link, Phase, Presence, Table
from bot.table.waiting import MOST_WAITING, coming, is_seating_next
from bot.words.coaching import play_label, teach_label
from bot.words.daily import daily_label
from bot.words.games import WORDS
from bot.words.lobby import deal_with_computers
from bot.words.names import label as name_of
from bot.words.result import rematch_label
from bot.words.table import after_leaving, auto_pass_label, end_question
from bot.words.text import _, lines, pgettext, plain
from engine import GAMES


def ways_on(table: Table, person: int) -> list[Object]:
    seat, turn = table.seat_of(person), {"turn": table.counter}
    if table.phase is Phase.IDLE:
        route = "alone" if table.is_solo else "open"
        return [action(WORDS[game].title(), route, {"game": game}) for game in GAMES if not table.link]
    if table.phase is Phase.OVER and table.lesson:
        return [action(play_label(table.game.name), "alone", {"game": table.game.name}, style="best")]
    if table.phase is Phase.OVER:
        change = action(_("Change setup"), "rematch", turn | {"change": True})
        return [change, action(rematch_label(table), "rematch", turn, style="best")]
    if table.is_joining(person):
        is_next = is_seating_next(table) and any(each.id == person for each in coming(table))
        return [action(_("Next deal"), "next-deal", turn, style="best")] * is_next
    if not seat:
        is_welcome = not (table.is_solo or table.link is Link.CLOSED or person in table.lobby.removed)
        has_room = len(table.lobby.joining) < MOST_WAITING
        return [action(pgettext("button", "Join"), "join", style="best")] * (is_welcome and has_room)
    if table.phase is Phase.LOBBY:
        is_short = len(table.seats) < table.seat_counts[0]
        label = deal_with_computers(empty_seats(table)) if is_short else pgettext("button", "Deal")
        return [action(label, "deal", {"fill": is_short}, style="best" * (seat is table.host))]
    if table.phase is Phase.BETWEEN_DEALS:
        may_rejoin = rejoin_total(table, seat) is not None
        rejoin = [action(pgettext("button", "Rejoin"), "rejoin", style="best")] * may_rejoin
        return [*rejoin, action(_("Next deal"), "next-deal", turn, style="" if may_rejoin else "best")]
    if table.clock.pause:
        return [action(pgettext("button", "Resume"), "resume", style="best")]
    return [action(_("Take my seat back"), "attend", style="best")] * (seat.presence is Presence.AWAY)


def menu(table: Table, person: int) -> list[Object]:
    seat, leave = table.seat_of(person), pgettext("button", "Leave")
    if table.is_joining(person):
        return [action(_("Leave the waiting list"), "leave", {"turn": table.counter})]
    if not seat or not table.is_on:
        return []
    if table.lesson:
        return [action(_("Leave the lesson"), "leave-lesson")]
    if table.phase is Phase.LOBBY:
        return [action(leave, "leave", {"turn": table.counter})] * (not table.is_solo)
    question = plain(lines(_("Leave this match?"), after_leaving(table, seat)))
    end = action(
        _("End match"), "end", {"turn": table.counter}, style="grave", question=plain(end_question())
    )
    may_end = (
        table.phase is Phase.BETWEEN_DEALS and table.is_endless and seat is table.host and not table.link
    )
    may_pause = table.phase is Phase.PLAYING and not table.clock.pause and not table.is_solo
    return [
        *[action(auto_pass_label(False), "auto-pass", {"on": False})] * is_passed_for(table, seat),
        *[action(pgettext("button", "Pause"), "pause")] * may_pause,
        *[end] * may_end,
        action(leave, "leave", style="grave", question=question),
    ]


def alone(table: Table, now: float) -> list[Object]:
    """What else a person's own table offers while no match is on."""
    if not table.is_solo or table.in_match:
        return []
    keys = [
        *[action(daily_label(), "daily")] * (table.last_daily < day_of(now)),
        *(action(teach_label(game), "learn", {"game": game}) for game in GAMES),
    ]
    if table.phase is Phase.IDLE or table.lesson:
        keys.append(action(_("Choose rules and computers"), "open", {"game": table.game.name}))
    return keys


def hosting(table: Table, person: int) -> list[Object]:
    """What the host of a table by link can do. In a group these are commands."""
    if not (table.link and table.is_on and table.host and table.host.id == person):
        return []
    is_open = table.link is Link.OPEN
    keys = [action(_("Close link") if is_open else _("Open the link again"), "link", {"open": not is_open})]
    for other in table.people:
        if other.id != person:
            text = _("Drop {name}").format(name=name_of(other))
            question = plain(_("Drop {name}? They cannot come back.").format(name=name_of(other)))
            keys.append(action(text, "remove", {"name": other.name}, style="grave", question=question))
    question = _("End the game for everybody?")
    end = action(_("End the game"), "end", {"turn": table.counter}, style="grave", question=question)
    return [*keys, end]
