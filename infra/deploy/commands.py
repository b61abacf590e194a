"""Defines the `thirteen` commands deploy, token, remove, doctor and logs, with their prompts."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from botocore.exceptions import BotoCoreError, ClientError

from infra.deploy.account import sign_in
from infra.deploy.bot_api import GET_A_TOKEN, BadToken, BotApi
from infra.deploy.data_table import TABLE, DataTable
from infra.deploy.doctor import Verdict, examine
from infra.deploy.errors import DeployError
from infra.deploy.osls import Osls
from infra.deploy.removal import delete_data, take_down
from infra.deploy.rollout import make_plan, roll_out
from infra.deploy.secret_store import Secrets, SecretStore
from infra.deploy.stack import find_stack, not_deployed, region_obstacle, require_stack
from infra.deploy.tail import read_logs
from infra.settings import TELEGRAM_API

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}

take_over_option = click.option(
    "--take-over", is_flag=True, help="Replace the bot's webhook even if it points somewhere else."
)
yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except DeployError as error:
        raise click.ClickException(str(error)) from None
    except (ClientError, BotoCoreError) as error:
        raise click.ClickException(f"A call to AWS failed. {error}") from None


@click.command()
@take_over_option
@plain_errors()
def deploy(take_over: bool) -> None:
    """Put the bot on AWS, or upgrade it. Run it at the top of a clone.

    The token comes from TELEGRAM_BOT_TOKEN, the last deploy, or a prompt. ALLOWED_CHATS, MONTHLY_DEALS,
    PRIVATE_HANDS, MAX_CONCURRENCY, ALERT_EMAIL and MONTHLY_BUDGET are remembered until changed, or set to
    "none".
    """
    osls, account = Osls.at(Path.cwd()), sign_in()
    if obstacle := region_obstacle(account):
        raise DeployError(obstacle)
    stack = find_stack(account)
    stored = SecretStore(account).in_use(stack)
    bot = _bot_to_deploy(stored)
    plan = make_plan(account, stack, stored, bot, take_over=take_over)
    if plan.old_bot and stack:
        # A shell that is set up for trying things must not replace the bot that people play with.
        raise DeployError(
            f"That is the token of @{plan.username}, but this deployment serves @{stack.username}."
            " Unset TELEGRAM_BOT_TOKEN to upgrade it, or run `thirteen token` to change bots."
        )
    roll_out(plan, osls, click.echo)


@click.command()
@take_over_option
@yes_option
@plain_errors()
def token(take_over: bool, yes: bool) -> None:
    """Deploy with a new token, of this bot or another. Run it at the top of a clone.

    Asks for the token, unless TELEGRAM_BOT_TOKEN holds a new one.
    """
    osls, account = Osls.at(Path.cwd()), sign_in()
    stack = require_stack(account)
    stored = SecretStore(account).in_use(stack)
    given = _setting("TELEGRAM_BOT_TOKEN")
    if not given or (stored and given == stored.token):
        given = _ask_for_token()
    plan = make_plan(account, stack, stored, BotApi(given, _api_url()), take_over=take_over)
    if plan.old_bot and not yes:
        click.confirm(f"@{stack.username} will stop, and @{plan.username} take its place. Go on?", abort=True)
    roll_out(plan, osls, click.echo)


@click.command()
@click.option("--delete-data", "with_data", is_flag=True, help="Delete the games and the options too.")
@yes_option
@plain_errors()
def remove(with_data: bool, yes: bool) -> None:
    """Take the bot off AWS, but keep its games. Run it at the top of a clone."""
    osls, account = Osls.at(Path.cwd()), sign_in()
    stack = find_stack(account)
    if not stack and not (with_data and DataTable(account).exists()):
        raise not_deployed(account)
    if not yes:
        fate = "delete every stored game, for good" if with_data else "keep the stored games"
        click.confirm(f"Take Thirteen down in {account}, and {fate}?", abort=True)
    if stack:
        take_down(account, stack, osls, _api_url(), click.echo)
    if with_data:
        delete_data(account, click.echo)
    else:
        click.echo(f"A later deploy finds the options and the table {TABLE}. --delete-data deletes them.")


@click.command()
@plain_errors()
def doctor() -> None:
    """Say what is wrong with the bot on AWS, and how to mend it."""
    account = sign_in()
    stack = require_stack(account)
    click.echo(f"Thirteen in {account}:")
    is_well = True
    for finding in examine(account, stack, _api_url()):
        click.echo(finding)
        is_well &= finding.verdict is not Verdict.TROUBLE
    if not is_well:
        sys.exit(1)


@click.command()
@click.option("--since", default="1h", show_default=True, help="How far back, such as 10m, 3h or 2d.")
@click.option("--errors", is_flag=True, help="Only warnings, errors and time-outs.")
@click.option("--follow", "-f", is_flag=True, help="Go on until Ctrl-C.")
@plain_errors()
def logs(since: str, errors: bool, follow: bool) -> None:
    """Read the logs of the bot on AWS. Times are UTC."""
    span = re.fullmatch(r"([0-9]{1,9})([smhd])", since)
    if not span:
        raise click.BadParameter(f"{since!r} is not a span such as 10m, 3h or 2d.", param_hint="--since")
    lines = read_logs(sign_in(), int(span[1]) * _SECONDS[span[2]], errors_only=errors, follow=follow)
    is_empty = True
    with suppress(KeyboardInterrupt):
        for line in lines:
            click.echo(line)
            is_empty = False
    if is_empty:
        click.echo(f"No {'errors' if errors else 'log lines'} in the last {since}.", err=True)


COMMANDS = (deploy, token, remove, doctor, logs)


def _bot_to_deploy(stored: Secrets | None) -> BotApi:
    if given := _setting("TELEGRAM_BOT_TOKEN"):
        return BotApi(given, _api_url())
    if stored:
        bot = BotApi(stored.token, _api_url())
        try:
            bot.me()
        except BadToken:
            click.echo("Telegram no longer accepts the stored token.")
        else:
            return bot
    return BotApi(_ask_for_token(), _api_url())


def _ask_for_token() -> str:
    if not _at_terminal():
        raise DeployError(
            f"Set TELEGRAM_BOT_TOKEN, or run this at a terminal to be asked for it. {GET_A_TOKEN}"
        )
    click.echo(f"The bot needs a token. {GET_A_TOKEN}")
    return str(click.prompt("Token (not shown)", hide_input=True)).strip()


def _at_terminal() -> bool:
    return sys.stdin.isatty()


def _api_url() -> str:
    return _setting("TELEGRAM_API_URL").rstrip("/") or TELEGRAM_API


def _setting(name: str) -> str:
    # Not by way of Settings, which would refuse ALLOWED_CHATS=none.
    return os.environ.get(name, "").strip()
