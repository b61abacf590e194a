"""The commands `thirteen backup` and `thirteen restore`. Neither holds more than a few items in memory."""

import sqlite3
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import click

from bot import features  # noqa: F401  (declares the alarms that restored items need)
from bot.app import dispatch  # noqa: F401  (and a table's)
from bot.app.declarations import RESTORE_HANDLERS
from bot.app.formats import BadFormat, amended, unpack
from bot.app.ports import Alarms, Item, Key
from bot.app.profile import Profile
from infra.cli.store import HostedStore, hosted_store
from infra.deploy.commands import yes_option
from infra.storage.backup_file import Backup, BadBackup, write_backup

T = TypeVar("T")

_KEYS = """
PRAGMA cache_size = -64;
CREATE TABLE backed_up (pk, sk, PRIMARY KEY (pk, sk)) WITHOUT ROWID;
CREATE TABLE stored (pk, sk, profile, PRIMARY KEY (pk, sk)) WITHOUT ROWID;
"""
_REPLACED = "FROM stored WHERE pk IN (SELECT pk FROM backed_up)"
"""Each chat or person in the backup goes back as a whole, or later records would not fit its table."""
_DELETED = f"{_REPLACED} AND NOT EXISTS (SELECT 1 FROM backed_up WHERE (pk, sk) = (stored.pk, stored.sk))"


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy everything that the bot has stored into FILE.

    It holds names and hands, but no token, and only you can read it. An earlier backup there is replaced.
    """
    with _file_errors(file):
        _require_replaceable(file)
        with hosted_store(must_exist=True) as hosted:
            count = write_backup(file, _sound(_shown("Backing up", hosted.store.scan(), hosted.store.size())))
    click.echo(f"Backed up {count:,} items from {hosted.name} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@yes_option
def restore(file: Path, yes: bool) -> None:
    """Put the backup in FILE into the bot's store, and set its games going.

    Each chat and person in the backup goes back to how it was then, and any other is left alone. If this
    fails half-way, run it again.
    """
    # A database with no name is a temporary file.
    with _file_errors(file), file.open("rb") as opened, closing(sqlite3.connect("")) as keys:
        items = Backup(opened)
        keys.executescript(_KEYS)
        insert = "INSERT OR IGNORE INTO backed_up VALUES (?, ?)"
        count = keys.executemany(insert, (key for key, _item in _shown("Checking", items))).rowcount
        with hosted_store() as hosted:
            rows = (
                (*key, item.body if item and key.name == "profile" else None)
                for key, item in hosted.store.scan()
            )
            keys.executemany("INSERT OR IGNORE INTO stored VALUES (?, ?, ?)", rows)
            (replaced,) = keys.execute(f"SELECT count(*) {_REPLACED}").fetchone()
            if replaced and not yes:
                made = f"{datetime.fromtimestamp(items.made, UTC):%Y-%m-%d %H:%M} UTC"
                click.confirm(
                    f"This overwrites or deletes {replaced:,} items in {hosted.name}:"
                    f" the backup's chats, counts and blocks go back to {made}. Go on?",
                    abort=True,
                )
            _put_back(hosted, items, count, keys)


def _put_back(hosted: HostedStore, items: Backup, count: int, keys: sqlite3.Connection) -> None:
    unwanted = (Key(*key) for key in keys.execute(f"SELECT pk, sk {_DELETED}"))
    wanted = ((key, _with_later_chats(keys, key, item)) for key, item in items)
    try:
        hosted.store.overwrite(_shown("Restoring", wanted, count), unwanted)
        # Last, so that no game goes on while its standings have yet to be put back.
        woken = hosted.alarms and _wake(hosted.alarms, _shown("Setting clocks", items, count))
    except BaseException:
        click.echo("The restore did not finish. Run it again.", err=True)
        raise
    click.echo(f"Restored {count:,} items to {hosted.name}.")
    if woken is None:
        click.echo("No clock was set: there is no queue. Deploy or set CLOCK_QUEUE_URL, and restore again.")
    else:
        click.echo(f"Clocks set going: {woken:,}.")


def _with_later_chats(keys: sqlite3.Connection, key: Key, item: Item) -> Item:
    """A profile keeps the chats that its owner has joined since, which stay, or /forget would miss them.

    It keeps its format too, for a host who is going back a release.
    """
    query = "SELECT profile FROM stored WHERE (pk, sk) = (?, ?) AND profile != ?"
    if key.name == "profile" and (row := keys.execute(query, (*key, item.body)).fetchone()):
        with suppress(BadFormat):
            then, now = (unpack(key.name, Profile, body) for body in (item.body, *row))
            if chats := list(dict.fromkeys(then.chats + now.chats)):
                return Item(amended(key.name, item.body, chats=chats), item.version, None)
    return item


def _wake(alarms: Alarms, items: Iterable[tuple[Key, Item]]) -> int:
    woken = 0
    for key, item in items:
        if key.name in RESTORE_HANDLERS:
            kind, alarms_of = RESTORE_HANDLERS[key.name]
            with suppress(BadFormat):
                needed = alarms_of(key, unpack(key.name, kind, item.body), now := time.time())
                for alarm in needed:
                    alarms.set(alarm, now)
                woken += bool(needed)
    return woken


def _require_replaceable(file: Path) -> None:
    """A slip of the hand could name the store itself."""
    if file.exists() and (not file.is_file() or file.stat().st_size):
        try:
            with file.open("rb") as opened:
                Backup(opened)
        except BadBackup as bad:
            raise BadBackup(f"is there already, and {bad}. Choose another name") from None


def _sound(items: Iterable[tuple[Key, Item | None]]) -> Iterator[tuple[Key, Item]]:
    for key, item in items:
        if item:
            yield key, item
        else:
            click.echo(f"Left out a malformed row, which the bot cannot read either: {key!r}", err=True)


def _shown(label: str, things: Iterable[T], length: int | None = None) -> Iterator[T]:
    """The same things, with a progress bar."""
    with click.progressbar(things, length or None, label, file=sys.stderr, update_min_steps=50) as bar:
        yield from bar


@contextmanager
def _file_errors(file: Path) -> Iterator[None]:
    try:
        yield
    except BadBackup as bad:
        raise click.ClickException(f"{file} {bad}.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot use {file}: {error.strerror or error}") from None
