"""The zip as Lambda runs it: unpacked, by AWS's runtime client."""

import json
import sys
import time
from contextlib import ExitStack
from importlib.util import find_spec
from types import SimpleNamespace
from unittest import mock

import pytest
import yaml

import handler
from engine import GAMES
from infra.sandbox.api import serving
from infra.sandbox.telegram import LocalTelegram
from tests import aws
from tests.infra.deploy.runtime_api import copy_runtime_client, running
from tests.pages import WITH_PAGE, Page, http
from tests.room import SECRET, Room, labels
from tests.unpacked import ROOT, unpack_zip
from tests.wiretap import tapping_aws

pytestmark = pytest.mark.skipif(not find_spec("awslambdaric"), reason="awslambdaric installs only on Linux")

STACK = yaml.load((ROOT / "serverless.yml").read_text(), yaml.BaseLoader)
PARAMETER = "/thirteen/runtime/secrets"
LOGGING = {"logs:CreateLogStream", "logs:PutLogEvents"}
TRIGGER = {"sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"}
LAMBDAS_OWN = {"webhook": LOGGING, "clock": LOGGING | TRIGGER}
"""What Lambda itself does with a function's role."""


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    """Both functions running, and the AWS calls that each has made."""
    folder = tmp_path_factory.mktemp("lambda")
    task, runtime = unpack_zip(folder / "task", sys.executable), copy_runtime_client(folder / "runtime")
    telegram, calls, log = LocalTelegram(), {name: [] for name in STACK["functions"]}, folder / "log"
    telegram.group_limit = None
    with ExitStack() as stack:
        settings = stack.enter_context(aws.mock_stack())
        secrets = json.dumps({"token": telegram.token, "webhook_secret": SECRET})
        aws.client("ssm").put_parameter(Name=PARAMETER, Value=secrets, Type="SecureString", Overwrite=True)
        settings = settings | {
            "TELEGRAM_API_URL": stack.enter_context(serving(telegram)),
            "TELEGRAM_BOT_USERNAME": telegram.username,
            "SECRETS_PARAMETER": PARAMETER,
            **WITH_PAGE,
        }
        for name, function in STACK["functions"].items():
            own = settings | {"AWS_ENDPOINT_URL": stack.enter_context(tapping_aws(calls[name].append))}
            invoke = stack.enter_context(running(name, function["handler"], task, runtime, own, log))
            stack.enter_context(mock.patch.object(handler, name, invoke))
        yield SimpleNamespace(room=Room(telegram, "moto"), calls=calls, settings=settings, log=log)


def ring_next_alarm(room):
    """The functions keep their own time, so it has to be waited for."""
    alarm = room.alarms.pop(0)
    time.sleep(max(0, alarm.due - time.time()))
    room.ring(alarm)


def play_a_deal(room, game):
    """One person against as few computers as will do."""
    room.gather(["An"])
    host = room.open_lobby(f"/{game}")
    for _ in range(room.stored().seat_counts[0] - 1):
        host.tap("Add computer")
    host.tap("Deal")
    while mover := room.stored().mover:
        if mover.plays_in_person:
            host.play()
        else:
            ring_next_alarm(room)
    assert {"Rematch", "Next deal"} & set(labels(room.table))
    room.alarms.clear()


def leave_something_for_the_clock_to_send(room):
    room.gather(["An", "Binh", "Chi", "Dev"])
    room.start().mover.play()
    sent = len(room.telegram.calls)
    while len(room.telegram.calls) == sent:
        ring_next_alarm(room)


def play_on_the_page(room):
    room.gather(["An", "Binh"])
    mover = room.start().mover
    page = Page(room, mover.person)
    assert http("GET", "/api/table", page.headers).json == {"key": page.key}
    held = page.look()["hand"]
    assert len(page.play()["hand"]) < len(held)
    assert http("GET", "/app/any-version/cards.js").status == 200
    room.alarms.clear()


def lose_a_member(room):
    room.gather(["An", "Binh"])
    room.open_lobby()
    leaver = room.players[1]
    assert room.stored().seat_of(leaver.id)
    room.deliver(room.telegram.leave(leaver.person, room.chat))
    assert not room.stored().seat_of(leaver.id)


def granted(function, settings):
    """Each action that the function's role leaves to our code, with its resource as a call names it."""
    resources = {
        "${self:custom.tableArn}": settings["TABLE_NAME"],
        "ClockQueue.Arn": settings["CLOCK_QUEUE_URL"],
        "${self:custom.secretsArn}": settings["SECRETS_PARAMETER"],
    }
    role_name = STACK["functions"][function]["role"].removeprefix("${").removesuffix(".Arn}")
    role = STACK["resources"]["Resources"][role_name]["Properties"]
    assert "ManagedPolicyArns" not in role
    return {
        (action, resources[statement["Resource"]])
        for policy in role["Policies"]
        for statement in policy["PolicyDocument"]["Statement"]
        for action in statement["Action"]
        if statement["Effect"] == "Allow" and action not in LAMBDAS_OWN[function]
    }


def used(calls):
    resource = {"dynamodb": "TableName", "sqs": "QueueUrl", "ssm": "Name"}
    return {(call.action, call.params[resource[call.service]]) for call in calls}


def test_the_zip_plays_every_game_with_just_the_permissions_of_its_roles(deployed):
    room = deployed.room
    try:
        for game in GAMES:
            play_a_deal(room, game)
        leave_something_for_the_clock_to_send(room)
        play_on_the_page(room)
        lose_a_member(room)
    finally:
        print(log := deployed.log.read_text())

    for function, calls in deployed.calls.items():
        assert used(calls) == granted(function, deployed.settings), function
    assert room.refused_calls() == []
    assert not any(word in log for word in ("[ERROR]", "[WARNING]", "Warning:", SECRET, room.telegram.token))
