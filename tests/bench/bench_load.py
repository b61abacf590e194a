"""Many tables on one SQLite store, and one long match."""

import time
from statistics import mean
from unittest import mock

from msgspec.structs import replace

from bot.app.documents import chat_key
from bot.table.choices import Setup
from infra.storage.sqlite import SqliteStore
from tests.bench.figures import Figure
from tests.faults.load import deal_tables, play_at_once, play_out
from tests.room import open_room


def work_a_move(stored_tables):
    """Store calls and CPU seconds, over the same ten deals."""
    with open_room() as room:
        tables = deal_tables(room, 10)
        item = room.store.get(chat_key(tables[0][0].home, "table#0"))
        for chat in range(stored_tables - len(tables)):
            room.store.put(chat_key(-chat - 1, "table#0"), replace(item, version=1))
        calls = []

        def counted(name):
            real = getattr(SqliteStore, name)

            def method(store, *args):
                calls.extend([name] * (store is not room.store))
                return real(store, *args)

            return method

        with mock.patch.multiple(SqliteStore, **{name: counted(name) for name in ("get", "put", "keys")}):
            began = time.process_time()
            moves = sum(play_out(players)[0] for players in tables)
            return len(calls) / moves, (time.process_time() - began) / moves


def sizes_over_a_match(deals):
    with open_room(1) as room:
        key, host = chat_key(room.home, "table#0"), room.open_lobby(computers=3)
        endless = Setup("classic", {"target": 10 * deals})
        room.rewrite(lambda stored: stored.table.choices.setups.update(thirteen=endless))
        host.tap("Deal")
        for _ in range(deals):
            room.play_deal(think=0)
            yield len(room.store.get(key).body)
            host.tap("Next deal")


def run():
    with open_room() as room:
        played = play_at_once(room, 200)
    wrong = sum(not is_exact for _, is_exact in played)
    note = f"{sum(moves for moves, _ in played)} moves"
    yield Figure(
        "of 200 tables played at once, those with a lost or doubled move", wrong, "d", at_most=0, note=note
    )
    work_a_move(10)  # warms the caches
    few, many = work_a_move(10), work_a_move(10_000)
    yield Figure(
        "store calls a move, 10,000 tables to 10", many[0] / few[0], at_most=1, note=f"{few[0]:.2f} calls"
    )
    yield Figure("CPU a move, 10,000 tables to 10", many[1] / few[1])
    sizes = list(sizes_over_a_match(100))
    note = f"{mean(sizes[80:]):.0f} bytes"
    yield Figure(
        "stored size, deals 81-100 to deals 11-30",
        mean(sizes[80:]) / mean(sizes[10:30]),
        at_most=1.05,
        note=note,
    )
