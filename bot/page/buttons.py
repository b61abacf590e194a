"""Draws what a person may do at a table as the page's buttons: the way on, and a menu for the rest."""

from collections.abc import Iterator

from bot.games import WORDS
from bot.games.page import Object, action
from bot.table.actions import Act, Actions, Cost, actions, cost_of_another_game
from bot.table.evening import deals_finished
from bot.table.kinds import day_of
from bot.table.seats import empty_seats
from bot.table.state import Phase, Table
from bot.text import _, plain
from bot.words.coaching import play_label, teach_label
from bot.words.kinds import daily_label
from bot.words.lobby import deal_with_computers
from bot.words.names import label
from bot.words.questions import question
from bot.words.table import act_label, auto_pass_label
from engine import GAMES

_ROUTES = {
    Act.JOIN: "join",
    Act.REJOIN: "rejoin",
    Act.NEXT_DEAL: "next-deal",
    Act.REMATCH: "rematch",
    Act.RESUME: "resume",
    Act.TAKE_SEAT_BACK: "attend",
    Act.PAUSE: "pause",
    Act.LEAVE: "leave",
    Act.LEAVE_THE_LINE: "leave",
    Act.LEAVE_LESSON: "leave-lesson",
    Act.END_MATCH: "end",
    Act.END_GAME: "end",
    Act.AGREE_TO_END: "agree",
    Act.KEEP_PLAYING: "agree",
}


def _button(table: Table, act: Act, cost: Cost | None = None, style: str = "") -> Object:
    label, route = act_label(table, act), _ROUTES[act]
    is_timely = route in ("next-deal", "rematch", "end") or (route == "leave" and not table.in_match)
    body, style = {"turn": table.version} if is_timely else {}, "grave" if cost else style
    if route == "agree":
        body = {"deals": deals_finished(table), "agrees": act is Act.AGREE_TO_END}
    return action(label, route, body, style=style, question=_asking(table, act, cost))


def _asking(table: Table, act: Act, cost: Cost | None, name: str = "") -> str:
    return plain(question(table, act, cost, name).text) if cost else ""


def ways_on(table: Table, person: int) -> list[Object]:
    open_now = actions(table, person)
    if Act.OPEN in open_now:
        route = "open" if table.venue.takes_friends else "alone"
        return [action(WORDS[game].title(), route, {"game": game}) for game in GAMES]
    if Act.PLAY_FOR_REAL in open_now:
        return [action(play_label(table.game.name), "alone", {"game": table.game.name}, style="best")]
    if Act.REMATCH in open_now:  # it also seats an outsider
        change = action(_("Change setup"), "rematch", {"turn": table.version, "change": True})
        return [change, _button(table, Act.REMATCH, style="best")]
    if Act.DEAL in open_now:
        is_short, is_host = len(table.seats) < table.seat_counts[0], table.seat_of(person) is table.host
        label = deal_with_computers(empty_seats(table)) if is_short else act_label(table, Act.DEAL)
        return [action(label, "deal", {"fill": is_short}, style="best" * is_host)]
    acts = [
        act
        for act in (Act.JOIN, Act.REJOIN, Act.NEXT_DEAL, Act.RESUME, Act.TAKE_SEAT_BACK)
        if act in open_now
    ]
    return [_button(table, act, open_now[act], "best" * (act is acts[0])) for act in acts]


def menu(table: Table, person: int, now: float) -> list[Object]:
    open_now = actions(table, person)
    if table.venue.has_link:
        open_now.pop(Act.END_MATCH, None)  # its host has End the game
    acts = (
        Act.PAUSE,
        Act.END_MATCH,
        Act.AGREE_TO_END,
        Act.KEEP_PLAYING,
        Act.LEAVE,
        Act.LEAVE_THE_LINE,
        Act.LEAVE_LESSON,
    )
    return [
        *[action(auto_pass_label(False), "auto-pass", {"on": False})] * (Act.STOP_PASSING in open_now),
        *(_button(table, act, open_now[act]) for act in acts if act in open_now),
        *(
            _hosting(table, person, open_now) if table.venue.has_link else ()
        ),  # in a group, these are commands
        *(() if table.venue.takes_friends or table.in_match else _alone(table, now)),
    ]


def _hosting(table: Table, person: int, open_now: Actions) -> Iterator[Object]:
    for act in (Act.CLOSE_LINK, Act.OPEN_LINK):
        if act in open_now:
            yield action(act_label(table, act), "link", {"open": act is Act.OPEN_LINK})
    for other in table.people if Act.REMOVE in open_now else ():
        if other.id != person:
            text = _("Drop {name}").format(name=label(other))
            asking = _asking(table, Act.REMOVE, open_now[Act.REMOVE], label(other))
            yield action(text, "remove", {"name": other.name}, style="grave", question=asking)
    if Act.END_GAME in open_now:
        yield _button(table, Act.END_GAME, open_now[Act.END_GAME])


def _alone(table: Table, now: float) -> Iterator[Object]:
    asking = _asking(table, Act.PLAY_ANOTHER, cost_of_another_game(table))
    if table.last_daily < day_of(now):
        yield action(daily_label(), "daily", question=asking)
    for name, game in GAMES.items():
        if game.coach:
            yield action(teach_label(name), "learn", {"game": name}, question=asking)
    if table.phase is Phase.IDLE or not table.kind.counts:
        yield action(_("Choose rules and computers"), "open", {"game": table.game.name})
