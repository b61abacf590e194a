"""The stored form of tables, books, records and profiles: deflated JSON that names its format.

A field that has its default is left out, so a new field with a default reads old items as they are. Any other
change, to a default too, needs a higher `FORMAT` and a module in `upgrades/` that rewrites the one before.
"""

import json
import zlib
from importlib import import_module
from typing import TypeVar

from bot.chat.delivery.allowance import RecentReplies
from bot.chat.state import ChatState
from bot.standings.book import Book
from bot.standings.profile import Profile
from bot.standings.results import DealRecord
from bot.table.state import GroupSettings, Phase
from engine import IllegalMove
from engine.options import UnknownOption
from infra.storage.codec import UnknownField, from_json, to_json

Value = TypeVar("Value", ChatState, Book, DealRecord, Profile, RecentReplies, GroupSettings)

FORMAT = 2
_NAMES = {
    ChatState: "table",
    Book: "book",
    DealRecord: "record",
    Profile: "profile",
    RecentReplies: "replies",
    GroupSettings: "settings",
}


class BadFormat(Exception):
    """The bytes are damaged, or too new. The exception's text never quotes them, since they hold hands."""


class NewerFormat(BadFormat):
    """A later release wrote this, and the bot has been rolled back since."""


def pack(value: Value) -> bytes:
    text = json.dumps({"format": FORMAT, _NAMES[type(value)]: to_json(value)}, separators=(",", ":"))
    return zlib.compress(text.encode())


def unpack(kind: type[Value], body: bytes) -> Value:
    try:
        item = json.loads(zlib.decompress(body))
        if item["format"] > FORMAT:
            raise NewerFormat(f"format {int(item['format'])}")
        name, stored = _NAMES[kind], item[_NAMES[kind]]
        for newer in range(item["format"] + 1, FORMAT + 1):
            stored = import_module(f"infra.storage.upgrades.to_format_{newer}").upgrade(name, stored)
        value = from_json(kind, stored)
        _check(value)
    except (UnknownField, UnknownOption):
        raise NewerFormat("a field that this release lacks") from None
    except zlib.error:
        raise BadFormat("not deflated data") from None
    except (ValueError, LookupError, TypeError, AttributeError, ImportError, IllegalMove) as error:
        raise BadFormat(type(error).__name__) from None
    return value


def _check(value: object) -> None:
    """Catch what is well formed but could not be played."""
    if not isinstance(value, ChatState):
        return
    table = value.table
    if len(table.seats) > table.seat_counts[-1]:
        raise ValueError("too many seats")
    if table.in_match and not (table.deal and len(table.players) == len(table.game.scores(table.deal.state))):
        raise ValueError("a match without a deal for its seats")
    if table.phase is Phase.PLAYING and not (table.clock.turn and table.mover):
        raise ValueError("a deal without a turn")
    if set(value.players) != {seat.id for seat in table.people}:
        raise ValueError("the chat and the table disagree on who is playing")
    for person, player in value.players.items():
        seat = table.seat_of(person)
        if player.picked and seat and table.mover and max(player.picked) >= len(table.view(seat).hand):
            raise ValueError("a picked card that is not in the hand")
