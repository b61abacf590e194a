"""Takes the bot off AWS. If that stops part-way, it can be run again."""

from collections.abc import Callable

from infra.deploy import options
from infra.deploy.account import Account
from infra.deploy.bot_api import BotApi
from infra.deploy.data_table import TABLE, DataTable
from infra.deploy.errors import DeployError
from infra.deploy.osls import Osls
from infra.deploy.secret_store import SecretStore
from infra.deploy.stack import Stack


def take_down(account: Account, stack: Stack, osls: Osls, api_url: str, tell: Callable[[str], None]) -> None:
    """Removes all but the games and the options."""
    osls.install()
    secret_store = SecretStore(account)
    # First, while the stack can still say which address is ours.
    if secrets := secret_store.in_use(stack):
        _disconnect(BotApi(secrets.token, api_url), stack, tell)
    if not osls.run("remove", variables=account.as_environment()):
        raise DeployError("osls could not remove the stack, for the reason above. Run this again.")
    secret_store.clear()
    tell("The bot is down, and its token is no longer stored.")


def _disconnect(bot: BotApi, stack: Stack, tell: Callable[[str], None]) -> None:
    """Never fails: a revoked token must not stand between an owner and the end of the bill."""
    try:
        bot.remove_webhook(stack.url)
    except DeployError as error:
        tell(f"The webhook is still set, so a later deploy will need --take-over. {error}")
    try:
        bot.reset_menu_button(stack.app_url)
    except DeployError as error:
        tell(f"The menu button may still lead to the table page. {error}")


def delete_data(account: Account, tell: Callable[[str], None]) -> None:
    DataTable(account).delete()
    SecretStore(account).clear()
    options.delete(account)
    tell(f"The table {TABLE} and the options are deleted.")
