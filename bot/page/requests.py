"""Reads what the table page sends: a button's route and body become an intent."""

from typing import NamedTuple

from bot.page.parts import Object
from bot.table import intents
from bot.table.refusals import Code, Refusal
from bot.table.state import Pace, Table
from engine import GAMES

TAKE_A_SEAT = ("open", "join", "rematch", "alone", "learn", "daily")
"""The routes that can seat somebody who has no seat."""


class BadRequest(Exception):
    """The request is not one that the page makes. The exception's text says what is wrong with it."""


class Seen(NamedTuple):
    """How many events of which deal a page has had already."""

    deal: int = 0
    events: int = 0


def intent_of(
    route: str, body: Object, by: intents.Person, tap: str, table: Table, today: intents.Today | None = None
) -> intents.Intent:
    """Raises `BadRequest`, or `Refusal` for what is well formed but no choice at this table."""
    match route, body:
        case "move", {"turn": int(turn), "move": str(move)}:
            return intents.Play(by, _move(table, move), turn)
        case "shortcut", {"turn": int(turn)}:
            return intents.PlayShortcut(by, turn)
        case "ahead", {"movedAt": int(moved_at), "move": str() | None as ahead}:
            return intents.PlayAhead(by, None if ahead is None else _move(table, ahead), moved_at)
        case "auto-pass", {"on": bool(on)}:
            return intents.SetAutoPass(by, on)
        case "open", {"game": str(game)} if game in GAMES:
            return intents.Open(by, game)
        case "alone", {"game": str(game)} if game in GAMES:
            return intents.PlayAlone(by, game, tap)
        case "learn", {"game": str(game)} if game in GAMES:
            return intents.Learn(by, game)
        case "daily", {} if today:
            return intents.PlayDaily(by, today)
        case "join", {}:
            return intents.Join(by, tap)
        case "leave", {"turn": turn} if turn != table.counter and table.seat_of(by.id):
            raise Refusal(Code.ALREADY_DEALT)  # leaving a match asks first, and leaving its lobby did not
        case "deal", {"fill": bool(fill)}:
            return intents.Deal(by, tap, fill)
        case "next-deal", {"turn": int(turn)}:
            return intents.DealAgain(by, turn, tap)
        case "rematch", {"turn": int(turn)}:
            return intents.Rematch(by, turn, tap, body.get("change") is True)
        case "end", {"turn": int(turn)}:
            return intents.End(by, turn)
        case "rotation", {"on": bool(on)}:
            return intents.SetRotation(by, on)
        case "level", {"computer": int(computer), "level": str(level)}:
            return intents.SetLevel(by, computer, level)
        case "preset", {"preset": str(preset)}:
            return intents.SetPreset(by, preset)
        case "switch", {"name": str(name), "value": int() | str() | None as value}:
            return intents.SetSwitch(by, name, value)
        case "price", {"name": str(name), "value": int(price)} if not isinstance(price, bool):
            return intents.SetPrice(by, name, price)
        case "pace", {"pace": str(pace)} if pace in list(Pace):
            return intents.SetPace(by, Pace(pace))
        case "link", {"open": bool(is_open)}:
            return intents.SetLink(by, is_open)
        case "remove", {"name": str(name)} if table.link:
            return intents.Remove(by, next((seat.id for seat in table.people if seat.name == name), 0))
        case "hints", {"on": bool(on)}:
            return intents.SetHints(by, on)
        case _, {} if route in _PLAIN:
            return _PLAIN[route](by)
    raise BadRequest("there is no such route, or the body is not what that route takes")


_PLAIN: dict[str, type[intents.Intent]] = {
    "attend": intents.Attend,
    "leave": intents.Leave,
    "leave-lesson": intents.LeaveLesson,
    "pause": intents.Pause,
    "resume": intents.Resume,
    "rejoin": intents.Rejoin,
    "add-computer": intents.AddComputer,
    "remove-computer": intents.RemoveComputer,
    "usual-prices": intents.ResetPrices,
}


def _move(table: Table, text: str) -> object:
    try:
        return table.game.parse_move(text)
    except ValueError:
        raise Refusal(Code.NO_SUCH_MOVE) from None
