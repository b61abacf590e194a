"""Taking a deployment down. Wherever it stops, it can be run again."""

from collections.abc import Callable

from infra.deploy import options
from infra.deploy.account import Account
from infra.deploy.bot_api import BotApi
from infra.deploy.data import TABLE, DataTable
from infra.deploy.errors import DeployError
from infra.deploy.osls import Osls
from infra.deploy.stack import Stack
from infra.deploy.vault import Vault


def take_down(account: Account, stack: Stack, osls: Osls, api_url: str, tell: Callable[[str], None]) -> None:
    """Removes all but the games and the options."""
    osls.install()
    vault = Vault(account)
    # First, while the stack can still say which address is ours.
    if secrets := vault.in_use(stack):
        try:
            BotApi(secrets.token, api_url).let_go_of(stack.url)
        except DeployError as error:
            # A revoked token must not stand between an owner and the end of the bill.
            tell(f"The webhook is still set, so a later deploy will need --take-over. {error}")
    if not osls.run("remove", variables=account.as_environment()):
        raise DeployError("osls could not remove the stack, for the reason above. Run this again.")
    vault.clear()
    tell("The bot is down, and its token is no longer stored.")


def delete_data(account: Account, tell: Callable[[str], None]) -> None:
    DataTable(account).delete()
    Vault(account).clear()
    options.forget(account)
    tell(f"The table {TABLE} and the options are deleted.")
