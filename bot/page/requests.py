"""Reads what the table page sends: a button's route and body become an intent."""

from typing import NamedTuple

from bot.games.page import Object
from bot.table.absence import PausePlay, ResumePlay
from bot.table.agreement import AgreeToEnd
from bot.table.choices import Pace
from bot.table.hosting import End, Remove, SetLink
from bot.table.intents import Attend, Intent, Person
from bot.table.knockouts import Rejoin
from bot.table.lobby import DealAgain, Open, Rematch, StartMatch
from bot.table.moves import Play, PlayAhead, PlayShortcut
from bot.table.options import (
    AddComputer,
    RemoveComputer,
    ResetPrices,
    SetHints,
    SetLevel,
    SetPace,
    SetPreset,
    SetPrice,
    SetRotation,
    SetSwitch,
)
from bot.table.passing import SetAutoPass
from bot.table.refusals import Code, Refusal
from bot.table.seats import Join, Leave
from bot.table.solo import PlayAlone
from bot.table.state import Table
from engine import GAMES

TAKE_A_SEAT = ("open", "join", "rematch", "alone")
"""The routes that can seat somebody who has no seat."""


class BadRequest(Exception):
    """The request is not one that the page makes. The exception's text says what is wrong with it."""


class Seen(NamedTuple):
    """How many events of which deal a page has had already."""

    deal: int = 0
    events: int = 0


def intent_of(route: str, body: Object, by: Person, tap: str, table: Table) -> Intent:
    """Raises `BadRequest`, or `Refusal` for what is well formed but no choice at this table."""
    match route, body:
        case "move", {"turn": int(turn), "move": str(move)}:
            return Play(by, _move(table, move), turn)
        case "shortcut", {"turn": int(turn)}:
            return PlayShortcut(by, turn)
        case "ahead", {"movedAt": int(moved_at), "move": str() | None as ahead}:
            return PlayAhead(by, None if ahead is None else _move(table, ahead), moved_at)
        case "auto-pass", {"on": bool(on)}:
            return SetAutoPass(by, on)
        case "open", {"game": str(game)} if game in GAMES:
            return Open(by, game)
        case "alone", {"game": str(game)} if game in GAMES:
            return PlayAlone(by, game, tap)
        case "join", {}:
            return Join(by, tap)
        case "leave", {"turn": turn} if turn != table.version and table.seat_of(by.id):
            raise Refusal(Code.ALREADY_DEALT)  # leaving a match asks first, and leaving its lobby did not
        case "deal", {"fill": bool(fill)}:
            return StartMatch(by, tap, fill)
        case "next-deal", {"turn": int(turn)}:
            return DealAgain(by, turn, tap)
        case "rematch", {"turn": int(turn)}:
            return Rematch(by, turn, tap, body.get("change") is True)
        case "end", {"turn": int(turn)}:
            return End(by, turn)
        case "agree", {"deals": int(deals), "agrees": bool(agrees)}:
            return AgreeToEnd(by, deals, agrees)
        case "rotation", {"on": bool(on)}:
            return SetRotation(by, on)
        case "level", {"computer": int(computer), "level": str(level)}:
            return SetLevel(by, computer, level)
        case "preset", {"preset": str(preset)}:
            return SetPreset(by, preset)
        case "switch", {"name": str(name), "value": int() | str() | None as value}:
            return SetSwitch(by, name, value)
        case "price", {"name": str(name), "value": int(price)} if not isinstance(price, bool):
            return SetPrice(by, name, price)
        case "pace", {"pace": str(pace)} if pace in list(Pace):
            return SetPace(by, Pace(pace))
        case "link", {"open": bool(is_open)}:
            return SetLink(by, is_open)
        case "remove", {"name": str(name)} if table.venue.has_link:
            return Remove(by, next((seat.id for seat in table.people if seat.name == name), 0))
        case "hints", {"on": bool(on)}:
            return SetHints(by, on)
        case _, {} if route in _PLAIN:
            return _PLAIN[route](by)
    raise BadRequest("there is no such route, or the body is not what that route takes")


_PLAIN: dict[str, type[Intent]] = {
    "attend": Attend,
    "leave": Leave,
    "pause": PausePlay,
    "resume": ResumePlay,
    "rejoin": Rejoin,
    "add-computer": AddComputer,
    "remove-computer": RemoveComputer,
    "usual-prices": ResetPrices,
}


def _move(table: Table, text: str) -> object:
    try:
        return table.game.parse_move(text)
    except ValueError:
        raise Refusal(Code.NO_SUCH_MOVE) from None
