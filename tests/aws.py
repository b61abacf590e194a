"""The bot's AWS stack, played by moto on a loopback port in this process."""

import os
import threading
import uuid
from contextlib import contextmanager
from functools import cache
from unittest import mock

import boto3
from moto.core import DEFAULT_ACCOUNT_ID
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from moto.sqs.models import sqs_backends
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Response

REGION = "us-east-1"


class _Moto:
    """One request at a time, since moto's conditional write is not atomic."""

    def __init__(self):
        self.app = DomainDispatcherApplication(create_backend_app)
        self.lock = threading.Lock()
        self.replies_to_lose = 0

    def __call__(self, environ, start_response):
        with self.lock:
            reply = Response.from_app(self.app, environ, buffered=True)
            if self.replies_to_lose:
                self.replies_to_lose -= 1
                reply = Response("{}", status=500)
        return reply(environ, start_response)


class _QuietHandler(WSGIRequestHandler):
    def log(self, *args):
        pass


_moto = _Moto()


@cache
def _endpoint():
    server = make_server("127.0.0.1", 0, _moto, threaded=True, request_handler=_QuietHandler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.port}"


@cache
def client(service):
    """For setting the scene and looking behind it."""
    return boto3.client(
        service,
        REGION,
        endpoint_url=_endpoint(),
        aws_access_key_id="testing",
        aws_secret_access_key="testing",
    )


@contextmanager
def mock_stack():
    """A new table and queue. Yields their settings, which are also in `os.environ` meanwhile."""
    name = f"thirteen-{uuid.uuid4().hex}"
    client("dynamodb").create_table(
        TableName=name,
        KeySchema=[{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
        AttributeDefinitions=[{"AttributeName": part, "AttributeType": "S"} for part in ("pk", "sk")],
        BillingMode="PAY_PER_REQUEST",
    )
    queue_url = client("sqs").create_queue(QueueName=name)["QueueUrl"]
    settings = {
        "TABLE_NAME": name,
        "CLOCK_QUEUE_URL": queue_url,
        "AWS_ENDPOINT_URL": _endpoint(),
        "AWS_DEFAULT_REGION": REGION,
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    try:
        with mock.patch.dict(os.environ, settings):
            yield settings
    finally:
        _moto.replies_to_lose = 0
        client("dynamodb").delete_table(TableName=name)
        client("sqs").delete_queue(QueueUrl=queue_url)


def take_alarms():
    """Empty the current stack's queue, and give the bodies in the order sent, whatever their delay."""
    name = os.environ["CLOCK_QUEUE_URL"].rpartition("/")[2]
    with _moto.lock:
        # No SQS call shows a message that is still delayed.
        messages = sqs_backends[DEFAULT_ACCOUNT_ID][REGION].queues[name]._messages
        bodies = [message.body for message in messages]
        messages.clear()
    return bodies


def lose_replies(count):
    """The next `count` requests take effect, but are answered with a 500."""
    _moto.replies_to_lose = count
