"""Deploys the bot to AWS, in an order that leaves the old bot working if any step fails."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from secrets import token_urlsafe

from telegram import User

from bot.chat.buttons import add_to_group_link
from infra.deploy import options, package
from infra.deploy.account import Account
from infra.deploy.bot_api import USUAL_CONNECTIONS, BotApi, host_of
from infra.deploy.data_table import TABLE, DataTable
from infra.deploy.errors import DeployError
from infra.deploy.osls import Osls
from infra.deploy.secret_store import Secrets, SecretStore
from infra.deploy.stack import REBUILD, Stack, require_stack
from infra.telegram.mini_app import main_app_advice

Tell = Callable[[str], None]


@dataclass(frozen=True)
class Plan:
    """Holds what a deploy will do, once all that can be checked without changing anything has been."""

    account: Account
    stack: Stack | None
    stored: Secrets | None
    bot: BotApi
    me: User
    chosen: options.Options
    table_is_kept: bool

    @property
    def username(self) -> str:
        return self.me.username or ""

    @property
    def old_bot(self) -> BotApi | None:
        """The bot that is being served now, if it is another."""
        if not (self.stack and self.stack.url and self.stored):
            return None
        old = BotApi(self.stored.token, self.bot.api_url)
        return old if old.bot_id != self.bot.bot_id else None


def make_plan(
    account: Account, stack: Stack | None, stored: Secrets | None, bot: BotApi, *, take_over: bool
) -> Plan:
    if stack and stack.obstacle:
        raise DeployError(stack.obstacle)
    chosen = options.choose(options.load(account), os.environ)
    me = bot.me()
    webhook = bot.webhook().url
    if webhook and webhook != (stack and stack.url) and not take_over:
        raise DeployError(
            f"@{me.username} already has a webhook, at {host_of(webhook)}, and deploying would cut it off."
            " If that is Thirteen, check AWS_REGION and AWS_PROFILE. Otherwise use another bot,"
            " or pass --take-over (make deploy ARGS=--take-over)."
        )
    has_table, owns_table = DataTable(account).exists(), bool(stack and stack.owns_table)
    if owns_table and not has_table:
        raise DeployError(
            f"The table {TABLE} was deleted, and CloudFormation will not make it again. {REBUILD}"
        )
    return Plan(account, stack, stored, bot, me, chosen, table_is_kept=has_table and not owns_table)


def roll_out(plan: Plan, osls: Osls, tell: Tell) -> None:
    tell(f"Deploying @{plan.username} to {plan.account}, with")
    for name in options.PARSERS:
        tell(f"  {name}={(options.DEFAULTS | plan.chosen).get(name, options.OFF)}")
    if plan.table_is_kept:
        tell(f"  the games that were kept in the table {TABLE}")
    osls.install()
    tell("Building the zip.")
    package.build(osls.root)

    # First, so that a second try after a failure cannot come out more open than was asked for.
    options.save(plan.account, plan.chosen)
    secret_store = SecretStore(plan.account)
    secrets = _secrets(plan, secret_store)
    if plan.old_bot and plan.stack:
        # The stack's update ends the old bot, so the new one must be ready by then.
        # Meanwhile its updates are refused for their new secret, and Telegram keeps them.
        _connect(plan, plan.stack, secrets)
    stack = _update_stack(plan, osls, secrets, plan.stack.app_url if plan.stack else "")
    if stack.given_app_url != stack.app_url:
        tell("Deploying once more, to tell the functions their new address.")
        stack = _update_stack(plan, osls, secrets, stack.app_url)

    try:
        if plan.old_bot:
            _retire(plan.old_bot, stack, tell)
        else:
            _connect(plan, stack, secrets)
    except DeployError as error:
        raise DeployError(f"{error}\nThe stack is deployed. Run `make deploy` again to finish.") from None
    secret_store.clear(but=secrets)
    DataTable(plan.account).enable_expiry_and_recovery()

    if "ALLOWED_CHATS" not in plan.chosen:
        bound = "with no limit" if plan.chosen.get("MONTHLY_DEALS") == options.OFF else "up to MONTHLY_DEALS"
        tell(f"Anyone can play with this bot, on your bill, {bound}. `make usage` shows who does.")
    if address := plan.chosen.get("ALERT_EMAIL"):
        tell(f"Alarms reach {address} once you have followed the link that AWS mailed there.")
    tell(main_app_advice(plan.me, stack.app_url))
    tell(f"@{plan.username} is dealing. Add it to a group: {add_to_group_link(plan.username)}")


def _secrets(plan: Plan, secret_store: SecretStore) -> Secrets:
    if plan.stored and plan.stored.token == plan.bot.token:
        return plan.stored
    # The same bot keeps its secret, so that no update is refused. Another bot must not have it,
    # or the old one's updates would pass for its own.
    kept = plan.stored.webhook_secret if plan.stored and not plan.old_bot else None
    return secret_store.add(plan.bot.token, kept or token_urlsafe(32))


def _update_stack(plan: Plan, osls: Osls, secrets: Secrets, app_url: str) -> Stack:
    variables = {
        **plan.account.as_environment(),
        **plan.chosen,
        "SECRETS_PARAMETER": secrets.parameter,
        "TELEGRAM_BOT_USERNAME": plan.username,
        "APP_URL": app_url,
        "TABLE_IS_KEPT": "1" if plan.table_is_kept else "",
    }
    # Unforced, osls skips what it has uploaded before, even if that update was rolled back.
    if not osls.run("deploy", "--force", variables=variables):
        raise DeployError(_failure(plan))
    stack = require_stack(plan.account)
    if not stack.url:
        raise DeployError(f"The stack is deployed, but its webhook function has no URL. {REBUILD}")
    return stack


def _failure(plan: Plan) -> str:
    lines = ["osls could not deploy the stack, for the reason above."]
    if plan.stack and plan.stack.url:
        lines.append(f"CloudFormation undoes a failed update, so @{plan.stack.username} goes on as before.")
    if "MAX_CONCURRENCY" in plan.chosen:
        lines.append(f"A new AWS account has no concurrency to reserve: try MAX_CONCURRENCY={options.OFF}.")
    if "MONTHLY_BUDGET" in plan.chosen:
        lines.append(f"Some regions cannot make a budget: try MONTHLY_BUDGET={options.OFF}.")
    return "\n".join(lines)


def _connect(plan: Plan, stack: Stack, secrets: Secrets) -> None:
    # Telegram queues what it may not send yet, which is kinder than Lambda refusing it.
    connections = min(int(plan.chosen.get("MAX_CONCURRENCY", USUAL_CONNECTIONS)), USUAL_CONNECTIONS)
    plan.bot.set_webhook(stack.url, secrets.webhook_secret, connections)
    plan.bot.publish_menus()
    plan.bot.set_menu_button(stack.app_url)


def _retire(old_bot: BotApi, stack: Stack, tell: Tell) -> None:
    try:
        old_bot.remove_webhook(stack.url)
        old_bot.reset_menu_button(stack.app_url)
    except DeployError:
        tell("The old bot's webhook or menu button could not be removed. Whatever it sends is refused.")
