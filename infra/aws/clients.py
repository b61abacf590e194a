"""Makes the AWS clients that the bot uses, and reads its secrets from SSM.

They come from botocore, boto3's own core. Importing boto3 would add its S3 transfers to every cold start.
"""

import json
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, cast

import botocore.session
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from botocore.parsers import ResponseParserError

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient
    from mypy_boto3_sqs import SQSClient
    from mypy_boto3_ssm import SSMClient


SERVICES = ("apigatewaymanagementapi", "dynamodb", "sqs", "ssm")
"""The Lambda zip holds the models of these alone."""

# A call that hangs gives up in about 4 s (two tries, and up to 1 s between them),
# so the four calls of a tap fit into the Lambda's time-out.
_CONFIG = Config(
    connect_timeout=1,
    read_timeout=1.5,
    retries={"mode": "standard", "total_max_attempts": 2},
    tcp_keepalive=True,
    parameter_validation=False,  # mypy has done it
)

# Clients are thread-safe, but the session that makes them is not.
_session, _session_lock = botocore.session.get_session(), threading.Lock()


class SecretsError(Exception):
    """The secrets could not be read."""


def dynamodb() -> "DynamoDBClient":
    return cast("DynamoDBClient", _client("dynamodb"))


def gateway(endpoint: str) -> Any:
    return _client("apigatewaymanagementapi", endpoint)


def sqs() -> "SQSClient":
    return cast("SQSClient", _client("sqs"))


def ssm() -> "SSMClient":
    return cast("SSMClient", _client("ssm"))


def _client(service: str, endpoint: str | None = None) -> object:
    # At DEBUG, botocore logs whole requests and replies: hands, seeds and the token.
    logging.getLogger("botocore").setLevel(logging.WARNING)
    with _session_lock:
        return _session.create_client(service, endpoint_url=endpoint, config=_CONFIG)


@contextmanager
def failing_as(ours: type[Exception], action: str) -> Iterator[None]:
    """Turn boto's errors into `ours`, keeping only their kind: their text may quote the request."""
    try:
        yield
    except ClientError as error:
        raise ours(f"{action} failed: {error.response.get('Error', {}).get('Code')}") from None
    except (BotoCoreError, ResponseParserError) as error:
        raise ours(f"{action} failed: {type(error).__name__}") from None


def read_secrets(name: str) -> tuple[str, str]:
    """The bot's token and its webhook secret, from the SSM parameter `name`."""
    with failing_as(SecretsError, f"Reading the SSM parameter {name}"):
        text = ssm().get_parameter(Name=name, WithDecryption=True)["Parameter"]["Value"]
    try:
        secrets = json.loads(text)
    except ValueError:
        secrets = None
    match secrets:
        case {"token": str(token), "webhook_secret": str(webhook_secret)} if token and webhook_secret:
            return token, webhook_secret
    raise SecretsError(f'The SSM parameter {name} must hold {{"token": "…", "webhook_secret": "…"}}')
