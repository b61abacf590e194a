"""A backup and a restore of 100,000 items against 10,000, on SQLite, each command in a process of its own."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot.app.ports import Key
from infra.storage.sqlite import SqliteStore
from tests.bench.figures import Figure
from tests.room import open_room

MEASURED = """
import sys, time
from infra.cli.main import main
began = time.process_time()
main(sys.argv[1:], standalone_mode=False)
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.process_time() - began, peak.split()[1])
"""


def one_chat():
    """Its items after a match, in the middle of the next."""
    with open_room() as room:
        room.start().play_match(think=0)
        room.players[0].tap("Rematch")
        return list(room.store.scan())


def run_command(store, *words):
    """Seconds in all, seconds of CPU after the imports, and the peak of resident memory in MB."""
    began, command = time.monotonic(), [sys.executable, "-c", MEASURED, *map(str, words)]
    done = subprocess.run(
        command, env=os.environ | {"SQLITE_PATH": str(store)}, capture_output=True, check=True
    )
    cpu, peak = done.stdout.split()[-2:]
    return time.monotonic() - began, float(cpu), int(peak) / 1024


def there_and_back(chat, count):
    copies = ((number // len(chat), *chat[number % len(chat)]) for number in range(count))
    with tempfile.TemporaryDirectory() as folder:
        old, new, file = (Path(folder, name) for name in ("old", "new", "backup"))
        SqliteStore(old).overwrite(((Key(f"{key.pk}{n}", key.sk), item) for n, key, item in copies), [])
        backup, restore = run_command(old, "backup", file), run_command(new, "restore", file)
        assert SqliteStore(new).size() == count
    return backup[0] + restore[0], backup[1] + restore[1], max(backup[2], restore[2])


def run():
    chat = one_chat()
    few, many = there_and_back(chat, 10_000), there_and_back(chat, 100_000)
    yield Figure("time", many[0] / few[0], at_most=12, note=f"{many[0]:.1f} s to {few[0]:.1f}")
    yield Figure(
        "CPU without start-up", many[1] / few[1], at_most=12, note=f"{many[1]:.1f} s to {few[1]:.1f}"
    )
    yield Figure("peak memory", many[2] / few[2], at_most=1.01, note=f"{many[2]:.1f} MB to {few[2]:.1f}")
