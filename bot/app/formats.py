"""The stored form of every item: deflated JSON that names its format.

A field that has its default is left out, so a new field with a default reads old items as they are. Any other
change, to a default too, needs a higher `FORMAT` and a module in `upgrades/` that rewrites the one before.
"""

import zlib
from importlib import import_module
from typing import TypeVar

import msgspec
from msgspec import Struct

from bot.table.deal import Cards
from engine import GAMES
from engine.game import IllegalMove, Json
from engine.options import UnknownOption

V = TypeVar("V", bound=Struct)

FORMAT = 3


class BadFormat(Exception):
    """The bytes are damaged, or too new. The exception's text never quotes them, since they hold hands."""


class NewerFormat(BadFormat):
    """A later release wrote this, and the bot has been rolled back since."""


def pack(name: str, value: Struct) -> bytes:
    return zlib.compress(msgspec.json.encode({"format": FORMAT, name: value}, enc_hook=_dump_cards))


def unpack(name: str, kind: type[V], body: bytes) -> V:
    try:
        if body.removeprefix(b"-").isdigit():  # before format 3, a pointer was a bare id
            item = {"format": FORMAT, "home": {"chat": int(body)}}
        else:
            item = msgspec.json.decode(zlib.decompress(body))
        return msgspec.convert(_upgraded(name, item), kind, str_keys=True, dec_hook=_load_cards)
    except zlib.error:
        raise BadFormat("not deflated data") from None
    except (ValueError, LookupError, TypeError, AttributeError, ImportError, IllegalMove) as error:
        if isinstance(error.__cause__, UnknownOption) or "contains unknown field" in str(error):
            raise NewerFormat("a field that this release lacks") from None
        raise BadFormat(type(error).__name__) from None


def amended(name: str, body: bytes, **fields: Json) -> bytes:
    """The item with these fields changed, still in its own format."""
    item = msgspec.json.decode(zlib.decompress(body))
    return zlib.compress(msgspec.json.encode(item | {name: item[name] | fields}))


def _upgraded(name: str, item: Json) -> Json:
    if item["format"] > FORMAT:
        raise NewerFormat(f"format {int(item['format'])}")
    value = item[name]
    for newer in range(item["format"] + 1, FORMAT + 1):
        value = import_module(f"bot.app.upgrades.to_format_{newer}").upgrade(name, value)
    return value


def _dump_cards(cards: Cards) -> Json:
    return {"game": cards.game_name, "state": GAMES[cards.game_name].dump(cards.state)}


def _load_cards(kind: type[Cards], dumped: Json) -> Cards:
    return kind(dumped["game"], GAMES[dumped["game"]].load(dumped["state"]))
