"""Every call that the bot makes to AWS and to Telegram, as it goes over the wire."""

import base64
import json
import os
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from types import SimpleNamespace
from unittest import mock
from urllib.parse import urlsplit

import handler
from bot.app import ports
from bot.app.ports import Alarm, Conflict
from infra.alarms.sqlite import SqliteAlarms
from infra.aws import clients
from infra.storage.sqlite import SqliteStore
from infra.telegram.client import Telegram
from tests.loopback import serve

TELEGRAM, SOCKETS = "telegram", "execute-api"


@dataclass(frozen=True)
class Call:
    service: str
    name: str
    params: dict
    reply: dict
    round_trip: int = 0
    """Calls to Telegram that were made together have the same number, from 1 in each invocation."""

    @property
    def reads_the_access_list(self):
        """Each process does so once a minute, whatever it is handling."""
        return self.params.get("Key", {}).get("pk") == {"S": "host"}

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
    round_trips: int = 0
    """To Telegram, one after another."""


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
def tapping_moto(note, remembers_reads):
    with tapping_aws(note, remembers_reads) as url, mock.patch.dict(os.environ, AWS_ENDPOINT_URL=url):
        yield


class _NotingClient:
    """Stands in for boto3's clients, with SQLite behind it. It is many times faster than moto."""

    exceptions = SimpleNamespace(ConditionalCheckFailedException=Conflict)

    def __init__(self, note):
        self._note, self._rows = note, {}
        self._store, self._alarms = (kind(os.environ["SQLITE_PATH"]) for kind in (SqliteStore, SqliteAlarms))

    def get_item(self, **params):
        row = self._rows.get(self._key(params["Key"]))
        self._note(Call("dynamodb", "GetItem", params, {"Item": _on_the_wire(row)} if row else {}))
        return {"Item": row}

    def put_item(self, Item, **params):
        self._store.put(self._key(Item), ports.Item(Item["body"]["B"], int(Item["version"]["N"])))
        self._rows[self._key(Item)] = Item
        self._note(Call("dynamodb", "PutItem", params | {"Item": _on_the_wire(Item)}, {}))

    def send_message(self, **params):
        self._alarms.set(Alarm.parse(params["MessageBody"]), time.time())
        self._note(Call("sqs", "SendMessage", params, {}))

    @staticmethod
    def _key(row):
        return ports.Key(row["pk"]["S"], row["sk"]["S"])


def _on_the_wire(row):
    return {name: {"B": base64.b64encode(v["B"])} if "B" in v else v for name, v in row.items()}


@contextmanager
def tapping_sqlite(note):
    client = _NotingClient(note)
    with (
        mock.patch.multiple(clients, dynamodb=lambda: client, sqs=lambda: client),
        mock.patch.dict(os.environ, TABLE_NAME="thirteen", CLOCK_QUEUE_URL="queue"),
    ):
        yield


@contextmanager
def tapping(room, remembers_reads=False):
    """Yields the invocations of a room, as a list that grows."""
    invocations = []

    def note(call):
        invocations[-1].calls.append(call)

    def telegram_call(method, params):
        status, reply = room.telegram.perform(method, params)
        note(Call(TELEGRAM, method, params, reply, invocations[-1].round_trips))
        return status, reply

    def run_together(telegram, calls, run=Telegram._run_together):
        invocations[-1].round_trips += 1
        return run(telegram, calls)

    def noting(function):
        def invoke(event, context):
            invocations.append(invocation := Invocation(function.__name__, event, room.now))
            invocation.reply = function(event, context)
            return invocation.reply

        return invoke

    with (
        tapping_sqlite(note) if "SQLITE_PATH" in os.environ else tapping_moto(note, remembers_reads),
        mock.patch.object(Telegram, "_run_together", run_together),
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
