"""Tables and all else as stored: deflated JSON that names its format.

A field that has its default is left out, so a new field with a default reads old items as they are.
Any other change, to a default too, needs a higher `FORMAT` and a step here that upgrades the one before.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from bot.table.state import Phase, Table
from infra.storage.codec import from_json, to_json

T = TypeVar("T")

FORMAT = 1


class Unreadable(Exception):
    """Its text never quotes the item, which holds hands."""


class NewerFormat(Unreadable):
    pass


def pack_value(name: str, value: object) -> bytes:
    text = json.dumps({"format": FORMAT, name: to_json(value)}, separators=(",", ":"))
    return zlib.compress(text.encode())


def unpack_value(name: str, kind: type[T], body: bytes) -> T:
    with _reading():
        item = json.loads(zlib.decompress(body))
        if item["format"] > FORMAT:
            raise NewerFormat(f"format {int(item['format'])}")
        return from_json(kind, item[name])


def pack(table: Table) -> bytes:
    if table.deal:
        table = replace(table, deal=replace(table.deal, state=table.game.dump(table.deal.state)))
    return pack_value("table", table)


def unpack(body: bytes) -> Table:
    table = unpack_value("table", Table, body)
    with _reading():
        if table.deal:
            table.deal = replace(table.deal, state=table.game.load(table.deal.state))
        _check(table)
    return table


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (zlib.error, ValueError, LookupError, TypeError, AttributeError) as error:
        raise Unreadable(type(error).__name__) from None


def _check(table: Table) -> None:
    if len(table.seats) > table.seat_counts[-1]:
        raise ValueError("too many seats")
    if table.in_match and not (table.deal and len(table.seats) == len(table.game.scores(table.deal.state))):
        raise ValueError("a match without a deal for its seats")
    if table.phase is Phase.PLAYING and not (table.turn and table.mover):
        raise ValueError("a deal without a turn")
