"""Keeps the bot's token and its webhook secret in AWS's SSM Parameter Store.

A parameter is never overwritten. New secrets get a new name, which the stack hands to the functions, so they
take effect with the stack's update or not at all, and no warm function goes on with the old ones.
"""

import json
from dataclasses import dataclass, field
from secrets import token_hex

from infra.aws.clients import failing_as
from infra.deploy.account import Account
from infra.deploy.errors import DeployError
from infra.deploy.stack import Stack

FOLDER = "/thirteen/prod/secrets"


@dataclass(frozen=True)
class Secrets:
    """Holds the bot's token and webhook secret, with the name of the SSM parameter that stores them."""

    parameter: str
    token: str = field(repr=False)
    webhook_secret: str = field(repr=False)


class SecretStore:
    """Reads, adds and deletes the SSM parameters that hold the bot's secrets."""

    def __init__(self, account: Account) -> None:
        self._client = account.session.client("ssm")

    def in_use(self, stack: Stack | None) -> Secrets | None:
        """What the functions read. Before there are any, what the last attempt to deploy stored."""
        name = (stack and stack.secrets_parameter) or next(reversed(self._names()), None)
        if not name:
            return None
        try:
            reply = self._client.get_parameter(Name=name, WithDecryption=True)
            stored = json.loads(reply["Parameter"]["Value"])
            return Secrets(name, str(stored["token"]), str(stored["webhook_secret"]))
        except (self._client.exceptions.ParameterNotFound, ValueError, KeyError, TypeError):
            return None

    def add(self, token: str, webhook_secret: str) -> Secrets:
        name = f"{FOLDER}/{token_hex(4)}"
        text = json.dumps({"token": token, "webhook_secret": webhook_secret})
        with failing_as(DeployError, f"Storing the token in the SSM parameter {name}"):
            self._client.put_parameter(Name=name, Value=text, Type="SecureString")
        return Secrets(name, token, webhook_secret)

    def clear(self, *, but: Secrets | None = None) -> None:
        for name in self._names():
            if not but or name != but.parameter:
                self._client.delete_parameter(Name=name)

    def _names(self) -> list[str]:
        """The oldest first."""
        pages = self._client.get_paginator("get_parameters_by_path").paginate(Path=FOLDER)
        found = [(entry["LastModifiedDate"], entry["Name"]) for page in pages for entry in page["Parameters"]]
        return [name for _, name in sorted(found)]
