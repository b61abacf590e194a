"""The `thirteen` command."""

import asyncio
import errno
import logging
import os
import signal
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import click

from bot.app.ports import AlarmError, StoreError
from infra import logs, polling
from infra.cli import usage
from infra.cli.backup import backup, restore
from infra.cli.records import replay_command, verify_command
from infra.cli.store import polling_path
from infra.deploy.commands import COMMANDS
from infra.sandbox.server import sandboxed, serve_page
from infra.settings import Settings, SettingsError
from infra.storage.sqlite_file import DamagedFile

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8013,
    show_default=True,
    help="The loopback port of the sandbox, or when polling of the table page; 0 picks a free one.",
)
rate_limit_option = click.option(
    "--rate-limit", is_flag=True, help="Hold the sandbox's group to Telegram's 20 messages a minute."
)
main_app_option = click.option(
    "--main-app/--no-main-app",
    default=True,
    help="Whether the sandbox's bot has a Main Mini App. With none, Open table goes by the private chat.",
)
take_over_option = click.option(
    "--take-over", is_flag=True, help="Remove the bot's webhook, if it has one, in order to poll."
)


@click.group(commands=COMMANDS)
@click.version_option(package_name="thirteen")
def main() -> None:
    """A Telegram bot that deals card games in group chats."""
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)  # a line for each tap would bury the link that we print
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", handlers=[terminal])
    logs.set_up()


for _command in (verify_command, replay_command, backup, restore, *usage.COMMANDS):
    main.add_command(_command)


@main.command()
@port_option
@rate_limit_option
@main_app_option
def sandbox(port: int, rate_limit: bool, main_app: bool) -> None:
    """Play in the browser, with no accounts."""
    with sandboxed(rate_limit=rate_limit) as (phones, settings), _port_errors(port):
        try:
            _until_stopped(serve_page(phones, settings, port, click.echo, main_app=main_app))
        except DamagedFile:
            raise click.ClickException(
                f"{settings.sqlite_path} is damaged. Start the sandbox again, and it will make a new one."
            ) from None


@main.command()
@port_option
@take_over_option
def poll(port: int, take_over: bool) -> None:
    """Serve Telegram from this machine, by long polling.

    Needs TELEGRAM_BOT_TOKEN. Games are kept in SQLite at SQLITE_PATH, or else in your app-data folder.
    If APP_URL is set, the table page is served on --port, for your HTTPS proxy or tunnel at that address.
    """
    if not _has_token():
        raise click.ClickException("Set TELEGRAM_BOT_TOKEN to the token that @BotFather gave you.")
    try:
        settings = Settings.from_env()
        settings = replace(settings, sqlite_path=settings.sqlite_path or str(polling_path()))
        with _port_errors(port):
            _until_stopped(polling.poll(settings, take_over=take_over, port=port, tell=click.echo))
    except (polling.CannotPoll, SettingsError, StoreError, AlarmError, DamagedFile) as error:
        raise click.ClickException(str(error)) from None


@main.command()
@port_option
@rate_limit_option
@main_app_option
@take_over_option
@click.pass_context
def run(context: click.Context, port: int, rate_limit: bool, main_app: bool, take_over: bool) -> None:
    """Poll if TELEGRAM_BOT_TOKEN is set, else open the sandbox."""
    if _has_token():
        context.invoke(poll, port=port, take_over=take_over)
    else:
        context.invoke(sandbox, port=port, rate_limit=rate_limit, main_app=main_app)


def _has_token() -> bool:
    return bool(os.environ.get("TELEGRAM_BOT_TOKEN", "").strip())


@contextmanager
def _port_errors(port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = {errno.EADDRINUSE: "is in use", errno.EACCES: "is not ours to use"}.get(error.errno or 0)
        if problem is None:
            raise
        raise click.ClickException(f"Port {port} {problem}. Choose another with --port.") from None


def _until_stopped(service: Coroutine[None, None, None]) -> None:
    """Run until Ctrl-C or SIGTERM. Work that is already in a thread is allowed to finish."""

    async def supervise() -> None:
        task = asyncio.create_task(service)
        # Windows has no such handlers; there, asyncio.run turns Ctrl-C into the same cancellation.
        with suppress(NotImplementedError):
            for stop in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
        await task

    with suppress(asyncio.CancelledError, KeyboardInterrupt):
        asyncio.run(supervise())
    click.echo("Stopped.")
