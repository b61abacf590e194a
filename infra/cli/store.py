"""Finds the store that a host's command works on: that of TABLE_NAME or SQLITE_PATH, or the deployed one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import click
from botocore.config import Config

from bot.app.documents import Unreadable
from bot.app.ports import Alarms, DamagedItem, Retry
from infra.alarms.sqlite import SqliteAlarms
from infra.alarms.sqs import SqsAlarms
from infra.deploy.account import new_session, sign_in
from infra.deploy.commands import plain_errors
from infra.deploy.data_table import TABLE, DataTable
from infra.deploy.errors import DeployError
from infra.deploy.stack import find_stack, not_deployed
from infra.settings import SettingsError
from infra.storage.dynamo import DynamoStore
from infra.storage.sqlite import SqliteStore

_PATIENT = Config(retries={"mode": "standard", "total_max_attempts": 8})
"""A restore may be throttled, and no player is waiting."""


@dataclass(frozen=True)
class HostedStore:
    """A bot's store, with its alarms if they are known."""

    name: str
    store: DynamoStore | SqliteStore
    alarms: Alarms | None
    monthly_deals: str
    """The bot's setting, as far as it is known."""


def polling_path() -> Path:
    """Where `poll` keeps its games unless SQLITE_PATH is set."""
    return Path(click.get_app_dir("thirteen"), "thirteen.sqlite3")


@contextmanager
def hosted_store(must_exist: bool = False) -> Iterator[HostedStore]:
    """Any failure of the store in the block ends the command with its cause."""
    try:
        with plain_errors():
            yield _find(must_exist)
    except (Retry, SettingsError) as error:
        raise click.ClickException(str(error)) from None
    except (Unreadable, DamagedItem) as error:
        raise click.ClickException(
            f"The stored item {error.key!r} is damaged, or from a newer release. Upgrade, or delete it."
        ) from None


def _find(must_exist: bool) -> HostedStore:
    table, path, queue = (
        os.environ.get(name, "").strip() for name in ("TABLE_NAME", "SQLITE_PATH", "CLOCK_QUEUE_URL")
    )
    if not table and not path:
        return _deployed()
    store: DynamoStore | SqliteStore
    if table:
        store = DynamoStore(table, new_session().client("dynamodb", config=_PATIENT))
    else:
        if not Path(path).exists():
            if must_exist:
                raise SettingsError(f"SQLITE_PATH names {path}, and there is no such file.")
            click.echo(f"There was no {path}, so it is new and empty.", err=True)
        store = SqliteStore(path)
    alarms = SqsAlarms(queue, new_session().client("sqs")) if queue else SqliteAlarms(path) if path else None
    name = f"the table {table}" if table else path
    return HostedStore(name, store, alarms, os.environ.get("MONTHLY_DEALS", "").strip())


def _deployed() -> HostedStore:
    try:
        account = sign_in()
        if not DataTable(account).exists():
            raise not_deployed(account)
    except DeployError as error:
        path = polling_path() if polling_path().exists() else "its file"
        raise DeployError(f"{error}\nFor a bot that polls, set SQLITE_PATH to {path}.") from None
    session, stack = account.session, find_stack(account)
    return HostedStore(
        f"the table {TABLE} in {account}",
        DynamoStore(TABLE, session.client("dynamodb", config=_PATIENT)),
        SqsAlarms(stack.queue_url, session.client("sqs")) if stack and stack.queue_url else None,
        stack.monthly_deals if stack else "",
    )
