"""Asks AWS for the state of the bot's CloudFormation stack."""

from dataclasses import dataclass

from botocore.exceptions import ClientError

from infra.deploy.account import Account
from infra.deploy.errors import DeployError

# As osls derives them from serverless.yml.
STACK = "thirteen-prod"
WEBHOOK = f"{STACK}-webhook"
CLOCK = f"{STACK}-clock"

_BEYOND_UPDATING = (
    "CREATE_FAILED",
    "DELETE_FAILED",
    "REVIEW_IN_PROGRESS",
    "ROLLBACK_COMPLETE",
    "ROLLBACK_FAILED",
    "UPDATE_ROLLBACK_FAILED",
)
REBUILD = "Run `thirteen remove`, which keeps the games, and then `make deploy`."


@dataclass(frozen=True)
class Stack:
    """Describes the deployed CloudFormation stack. After a failed first deploy it has only a status."""

    status: str
    owns_table: bool = False
    url: str = ""
    username: str = ""
    secrets_parameter: str = ""
    queue_url: str = ""
    socket_url: str = ""
    given_app_url: str = ""
    """The APP_URL that the functions have."""
    monthly_deals: str = ""

    @property
    def app_url(self) -> str:
        """The APP_URL that they should have."""
        return self.url.rstrip("/")

    @property
    def obstacle(self) -> str | None:
        """Why it cannot be updated, and what to do."""
        if self.status in _BEYOND_UPDATING:
            return f"The stack {STACK} is stuck in {self.status}. {REBUILD}"
        if self.status.endswith("_IN_PROGRESS"):
            return f"The stack {STACK} is busy ({self.status}). Try again in a few minutes."
        return None


def find_stack(account: Account) -> Stack | None:
    formation = account.session.client("cloudformation")
    try:
        status = formation.describe_stacks(StackName=STACK)["Stacks"][0]["StackStatus"]
    except ClientError as error:
        if "does not exist" in str(error):  # CloudFormation has no error code for this
            return None
        raise
    owns_table = any(
        resource.get("LogicalResourceId") == "Table" and not resource["ResourceStatus"].startswith("DELETE")
        for resource in formation.describe_stack_resources(StackName=STACK)["StackResources"]
    )
    functions = account.session.client("lambda")
    try:
        function = functions.get_function_configuration(FunctionName=WEBHOOK)
    except functions.exceptions.ResourceNotFoundException:
        return Stack(status, owns_table)
    settings = function.get("Environment", {}).get("Variables", {})
    return Stack(
        status,
        owns_table,
        _webhook_url(account) or "",
        username=settings.get("TELEGRAM_BOT_USERNAME", ""),
        secrets_parameter=settings.get("SECRETS_PARAMETER", ""),
        queue_url=settings.get("CLOCK_QUEUE_URL", ""),
        socket_url=settings.get("SOCKET_URL", ""),
        given_app_url=settings.get("APP_URL", ""),
        monthly_deals=settings.get("MONTHLY_DEALS", ""),
    )


def region_obstacle(account: Account) -> str | None:
    """Why the bot cannot run in this region, and what to do."""
    if _webhook_url(account) is not None:
        return None
    return (
        f"Lambda has no Function URLs in {account.region}, and Telegram needs one to reach the bot."
        " Set AWS_REGION to a region that has them, such as eu-central-1 or us-east-1."
    )


def _webhook_url(account: Account) -> str | None:
    """Empty if the function has no URL or does not exist, and None if the region has no Function URLs."""
    functions = account.session.client("lambda")
    try:
        return functions.get_function_url_config(FunctionName=WEBHOOK)["FunctionUrl"]
    except functions.exceptions.ResourceNotFoundException:
        return ""
    except ClientError as error:
        # Such a region does not know the call. Only the text tells that from a missing permission.
        if "Unable to determine service/operation name" in str(error):
            return None
        raise


def require_stack(account: Account) -> Stack:
    if stack := find_stack(account):
        return stack
    raise not_deployed(account)


def not_deployed(account: Account) -> DeployError:
    return DeployError(
        f"Thirteen is not deployed in {account}. Check AWS_REGION and AWS_PROFILE, or run `make deploy`."
    )
