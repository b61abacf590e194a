"""Every call that the bot makes to AWS and to Telegram, as it goes over the wire."""

import base64
import json
import os
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from unittest import mock
from urllib.parse import urlsplit

import handler
from tests.loopback import serve

TELEGRAM = "telegram"


@dataclass(frozen=True)
class Call:
    service: str
    name: str
    params: dict
    reply: dict

    @property
    def action(self):
        return f"{self.service}:{self.name}"


@dataclass
class Invocation:
    function: str
    event: dict
    now: float
    calls: list[Call] = field(default_factory=list)
    reply: dict = field(default_factory=dict)


def aws_call_name(headers):
    """The service as a role names it, from the signature's scope, and the operation."""
    return headers["Authorization"].split("/")[3], headers["X-Amz-Target"].rpartition(".")[2]


@contextmanager
def tapping_aws(note, remembers_reads=False):
    """Yields the address of a proxy to moto, which gives each call to `note`.

    Where nothing else writes, `remembers_reads` spares moto a read that repeats the last call.
    """
    moto, last = urlsplit(os.environ["AWS_ENDPOINT_URL"]).netloc, {}

    def forward(path, headers, body):
        service, name = aws_call_name(headers)
        if not (remembers_reads and name == "GetItem" and last.get("body") == body):
            with closing(HTTPConnection(moto)) as connection:
                connection.request("POST", path, body, dict(headers))
                response = connection.getresponse()
                last.update(body=body, answer=(response, response.read()))
        response, reply = last["answer"]
        note(Call(service, name, json.loads(body), json.loads(reply)))
        return response.status, {"Content-Type": response.headers["Content-Type"]}, reply

    with serve(forward) as url:
        yield url


@contextmanager
def tapping(room, remembers_reads=False):
    """Yields the invocations of a room on moto, as a list that grows."""
    invocations = []

    def note(call):
        invocations[-1].calls.append(call)

    def telegram_call(method, params):
        status, reply = room.telegram.perform(method, params)
        note(Call(TELEGRAM, method, params, reply))
        return status, reply

    def noting(function):
        def invoke(event, context):
            invocations.append(invocation := Invocation(function.__name__, event, room.now))
            invocation.reply = function(event, context)
            return invocation.reply

        return invoke

    with (
        tapping_aws(note, remembers_reads) as url,
        mock.patch.dict(os.environ, AWS_ENDPOINT_URL=url),
        mock.patch.object(room.telegram, "fault", telegram_call),
        mock.patch.multiple(handler, webhook=noting(handler.webhook), clock=noting(handler.clock)),
    ):
        yield invocations


def item_size(item):
    """Bytes as DynamoDB counts them: each name and value, a number taking 1 and 1 for every two digits."""
    sizes = {
        "S": lambda text: len(text.encode()),
        "B": lambda text: len(base64.b64decode(text)),
        "N": lambda text: 1 + (len(text.strip("0")) + 1) // 2,
    }
    return sum(len(name) + sizes[kind](text) for name, value in item.items() for kind, text in value.items())
