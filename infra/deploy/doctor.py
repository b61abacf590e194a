"""Checks a deployed bot, and says what is wrong and how to mend it. It changes nothing."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from http import HTTPStatus

import httpx
from botocore.exceptions import BotoCoreError, ClientError
from telegram import User, WebhookInfo

from bot.app.ports import StoreError
from bot.app.usage import Usage, warning_at
from infra.deploy import socket_probe
from infra.deploy.account import Account
from infra.deploy.bot_api import BadToken, BotApi, host_of
from infra.deploy.data_table import TABLE, DataTable
from infra.deploy.errors import DeployError
from infra.deploy.secret_store import SecretStore
from infra.deploy.stack import CLOCK, REBUILD, STACK, Stack, region_obstacle
from infra.settings import parse_monthly_deals
from infra.storage.dynamo import DynamoStore
from infra.telegram.mini_app import main_app_advice, table_page_url
from infra.telegram.updates import ALLOWED_UPDATES

RECENT = timedelta(minutes=15)
"""Telegram goes on reporting its last error long after it has passed."""
BACKLOG = 10
"""A busy bot always has a few updates on their way."""
PAGE_SECONDS = 20
"""Long enough for a cold start."""

_DEPLOY = "Run `make deploy`."
_READ_LOGS = "`thirteen logs --errors` shows the cause."
_REMEDIES = {
    "403": f"The function's URL is no longer public. {REBUILD}",
    "429": "Lambda is throttling. Raise MAX_CONCURRENCY, or the account's concurrency quota.",
}
"""By the HTTP status that the Function URL itself gave."""


class Verdict(StrEnum):
    """Says how serious one of the doctor's findings is."""

    OK = "ok"
    NOTE = "note"
    TROUBLE = "TROUBLE"


@dataclass(frozen=True)
class Finding:
    """Holds the result of one of the doctor's checks, and what to do about it."""

    verdict: Verdict
    text: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.verdict:<8} {self.text}" + (f"\n{'':<8} {self.remedy}" if self.remedy else "")


def _ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def _trouble(text: str, remedy: str) -> Finding:
    return Finding(Verdict.TROUBLE, text, remedy)


def examine(account: Account, stack: Stack, api_url: str) -> Iterator[Finding]:
    if obstacle := region_obstacle(account):
        yield _trouble(obstacle, "First run `thirteen remove`, to clear away what was made here.")
        return
    yield _stack(stack)
    if not stack.queue_url:
        return
    checks: dict[str, Callable[[], Iterator[Finding]]] = {
        "The bot": lambda: _bot(account, stack, api_url),
        "The table page": lambda: _page(account, stack),
        "The table": lambda: _table(DataTable(account)),
        "The monthly limit": lambda: _limit(account, stack),
        "The queue": lambda: _queue(account, stack.queue_url),
    }
    for subject, check in checks.items():
        try:
            yield from check()
        except DeployError as error:
            yield _trouble(f"{subject} could not be checked.", str(error))
        except (ClientError, BotoCoreError, StoreError) as error:
            yield _trouble(
                f"{subject} could not be checked: {error}", "Check the connection and your AWS permissions."
            )


def _stack(stack: Stack) -> Finding:
    if stack.obstacle:
        return _trouble("The stack cannot be updated.", stack.obstacle)
    if not stack.queue_url:
        return _trouble("The stack has no functions: the first deploy did not finish.", _DEPLOY)
    if not stack.url:
        return _trouble("The webhook function has no URL.", REBUILD)
    if stack.status == "UPDATE_ROLLBACK_COMPLETE":
        return Finding(Verdict.NOTE, "The last deploy failed, so the version before it is running.", _DEPLOY)
    return _ok(f"The stack {STACK} is deployed.")


def _bot(account: Account, stack: Stack, api_url: str) -> Iterator[Finding]:
    secrets = SecretStore(account).in_use(stack)
    if not secrets:
        yield _trouble(
            f"The SSM parameter {stack.secrets_parameter} holds no token.", "Run `thirteen token`."
        )
        return
    bot = BotApi(secrets.token, api_url)
    try:
        me = bot.me()
    except BadToken:
        yield _trouble(
            "Telegram refuses the stored token.", "Get the new one from @BotFather: `thirteen token`."
        )
        return
    if me.username == stack.username:
        yield _ok(f"Telegram accepts the token of @{me.username}.")
    else:
        yield _trouble(f"The bot is @{me.username}, but was deployed as @{stack.username}.", _DEPLOY)
    yield _group_settings(me)
    webhook = bot.webhook()
    yield _address(webhook, stack.url)
    if webhook.url and webhook.url == stack.url:
        yield _update_kinds(webhook)
        yield _last_error(webhook)
        yield _backlog(webhook)
    if stack.url:
        yield _menu_button(bot.menu_button_address(), stack.app_url)
    if stack.url and stack.given_app_url:
        yield _ok(main_app_advice(me, stack.app_url))


def _group_settings(me: User) -> Finding:
    if not me.can_join_groups:
        return _trouble(
            "The bot cannot be added to groups.", "Send @BotFather /setjoingroups, and enable it."
        )
    if me.can_read_all_group_messages:
        return Finding(
            Verdict.NOTE,
            "Privacy mode is off, so every message in every group is a call that you pay for.",
            "Send @BotFather /setprivacy, enable it, and add the bot to its groups again.",
        )
    return _ok("The bot can join groups, and privacy mode is on.")


def _address(webhook: WebhookInfo, ours: str) -> Finding:
    if not webhook.url:
        return _trouble("The bot has no webhook. Polling with --take-over removes it.", _DEPLOY)
    if webhook.url != ours:
        return _trouble(
            f"The webhook points elsewhere, to {host_of(webhook.url)}.",
            "Run `make deploy ARGS=--take-over`. If that address is not yours, revoke the token first.",
        )
    return _ok("The webhook points to this deployment.")


def _update_kinds(webhook: WebhookInfo) -> Finding:
    # With no list, Telegram sends all that we need but chat_member.
    sent = webhook.allowed_updates or [kind for kind in ALLOWED_UPDATES if kind != "chat_member"]
    if missing := [kind for kind in ALLOWED_UPDATES if kind not in sent]:
        return _trouble(f"Telegram does not send these updates: {', '.join(missing)}.", _DEPLOY)
    return _ok("Telegram sends every kind of update that the bot needs.")


def _last_error(webhook: WebhookInfo) -> Finding:
    if not webhook.last_error_date:
        return _ok("Telegram reports no failed delivery.")
    reason = webhook.last_error_message or "no reason given"
    text = f"A delivery failed at {webhook.last_error_date:%Y-%m-%d %H:%M} UTC: {reason}."
    if datetime.now(UTC) - webhook.last_error_date > RECENT and not webhook.pending_update_count:
        return Finding(Verdict.NOTE, text, "Nothing is waiting now, so there is nothing to do.")
    if "401" in reason:
        return _trouble(text, f"Telegram has the wrong webhook secret. {_DEPLOY}")
    return _trouble(text, next((_REMEDIES[status] for status in _REMEDIES if status in reason), _READ_LOGS))


def _backlog(webhook: WebhookInfo) -> Finding:
    if webhook.pending_update_count >= BACKLOG:
        return _trouble(
            f"{webhook.pending_update_count} updates are waiting at Telegram.",
            f"They arrive once the bot keeps up. {_READ_LOGS}",
        )
    return _ok("Telegram holds no backlog.")


def _menu_button(address: str, app_url: str) -> Finding:
    if not address:
        return Finding(Verdict.NOTE, "The menu button does not open the table page.", _DEPLOY)
    if address != table_page_url(app_url):
        return _trouble(f"The menu button leads elsewhere, to {host_of(address)}.", _DEPLOY)
    return _ok("The menu button opens the table page.")


def _page(account: Account, stack: Stack) -> Iterator[Finding]:
    if not stack.url or not SecretStore(account).in_use(stack):
        return  # the page cannot work, for a cause that another check names
    if not stack.given_app_url:
        yield Finding(Verdict.NOTE, "APP_URL is not set, so there is no table page.", _DEPLOY)
        return
    if stack.given_app_url != stack.app_url:
        yield _trouble(f"APP_URL leads elsewhere, to {host_of(stack.given_app_url)}.", _DEPLOY)
        return
    address = table_page_url(stack.app_url)
    try:
        page = httpx.get(address, timeout=PAGE_SECONDS)
        api = httpx.get(f"{stack.app_url}/api/table/doctor", timeout=PAGE_SECONDS)
    except httpx.DecodingError:
        yield _trouble(
            "The table page's gzip arrives broken, so no phone can show it.",
            "Something on the way alters the reply. Unless that is a proxy of yours, please report it.",
        )
        return
    except httpx.HTTPError as error:
        text = f"This machine cannot reach the table page ({type(error).__name__})."
        yield Finding(Verdict.NOTE, text, f"Check the connection, or open {address} in a browser.")
        return
    if page.status_code != HTTPStatus.OK or "text/html" not in page.headers.get("content-type", ""):
        yield _trouble(f"The table page does not load: HTTP {page.status_code}.", _remedy(page.status_code))
    elif api.status_code != HTTPStatus.UNAUTHORIZED:
        text = f"The table page's API gives HTTP {api.status_code}, not 401, to a call with no initData."
        yield _trouble(text, _remedy(api.status_code))
    else:
        yield _ok(f"The table page loads at {address}, and its API refuses a call with no initData.")
        yield _socket(stack.socket_url)


def _socket(address: str) -> Finding:
    if not address:
        return Finding(Verdict.NOTE, "The table page has no socket, so it polls, which costs more.", _DEPLOY)
    try:
        works = socket_probe.turns_a_stranger_away(address, PAGE_SECONDS)
    except ConnectionError as error:
        text = f"This machine cannot reach the table page's socket ({error})."
        return Finding(Verdict.NOTE, text, "Check the connection.")
    if works:
        return _ok("The table page's socket opens, and is closed on a caller with no initData.")
    return _trouble("The table page's socket does not answer, so pages poll.", f"{_READ_LOGS} {_DEPLOY}")


def _remedy(status: int) -> str:
    return _REMEDIES.get(str(status), _READ_LOGS if status >= HTTPStatus.INTERNAL_SERVER_ERROR else _DEPLOY)


def _table(table: DataTable) -> Iterator[Finding]:
    if not table.exists():
        yield _trouble(
            f"The table {TABLE} is gone.", f"Restore its backup under that name, or start anew. {REBUILD}"
        )
        return
    if table.has_expiry():
        yield _ok("The table lets old games expire.")
    else:
        yield _trouble("The table's expiry is off, so old games stay for ever.", _DEPLOY)
    if table.has_recovery():
        yield _ok("The table has point-in-time recovery.")
    else:
        yield _trouble("The table's point-in-time recovery is off.", _DEPLOY)


def _limit(account: Account, stack: Stack) -> Iterator[Finding]:
    if not DataTable(account).exists():
        return
    if (limit := parse_monthly_deals(stack.monthly_deals)) is None:
        yield _ok("There is no monthly limit of deals.")
        return
    total = Usage(DynamoStore(TABLE, account.session.client("dynamodb")), time.time()).limited_total()
    text = f"Chats that you have not trusted have had {total:,} of this month's {limit:,} deals."
    remedy = "`thirteen usage` shows which. Trust or block them, or deploy with a higher MONTHLY_DEALS."
    if total >= limit:
        yield _trouble(f"{text} They can start no match.", remedy)
    else:
        yield Finding(Verdict.NOTE, text, remedy) if total >= warning_at(limit) else _ok(text)


def _queue(account: Account, url: str) -> Iterator[Finding]:
    sqs = account.session.client("sqs")
    try:
        queue = sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["All"])["Attributes"]
        yield _trigger(account, queue["QueueArn"])
        if "RedrivePolicy" not in queue:
            yield _trouble("The clock's queue has no dead-letter queue.", REBUILD)
            return
        name = json.loads(queue["RedrivePolicy"])["deadLetterTargetArn"].rpartition(":")[2]
        dead_url = sqs.get_queue_url(QueueName=name)["QueueUrl"]
        dead = sqs.get_queue_attributes(QueueUrl=dead_url, AttributeNames=["All"])["Attributes"]
    except sqs.exceptions.QueueDoesNotExist:
        yield _trouble("The clock's queue, or its dead-letter queue, is gone.", REBUILD)
        return
    if count := int(dead["ApproximateNumberOfMessages"]):
        yield _trouble(
            f"The dead-letter queue holds {count} of the clock's alarms, so a turn clock may have stopped.",
            f"`thirteen logs --errors --since 14d` shows the cause. Once it is mended, run"
            f" `aws sqs start-message-move-task --region {account.region} --source-arn {dead['QueueArn']}`.",
        )
    else:
        yield _ok("The dead-letter queue is empty.")


def _trigger(account: Account, queue_arn: str) -> Finding:
    reply = account.session.client("lambda").list_event_source_mappings(EventSourceArn=queue_arn)
    trigger = next((each for each in reply["EventSourceMappings"] if CLOCK in each["FunctionArn"]), None)
    if not trigger:
        return _trouble("The queue has no trigger, so no turn clock runs.", REBUILD)
    if trigger["State"] in ("Disabled", "Disabling"):
        return _trouble(
            "The queue's trigger is disabled, so no turn clock runs.",
            f"Run `aws lambda update-event-source-mapping --region {account.region}"
            f" --uuid {trigger['UUID']} --enabled`.",
        )
    return _ok("The queue triggers the clock.")
