"""The zip as Lambda runs it: unpacked, by AWS's runtime client."""

import json
import sys
import time
from contextlib import ExitStack
from functools import partial
from importlib.util import find_spec
from types import SimpleNamespace
from unittest import mock

import pytest
import yaml

import handler
from bot.app.documents import chat_key
from bot.app.ports import Item
from bot.features.privacy.erasing import CHATS_A_STEP
from engine import GAMES
from infra.sandbox.api import serving
from infra.sandbox.telegram import LocalTelegram
from tests import aws
from tests.infra.deploy.runtime_api import copy_runtime_client, running
from tests.loopback import serve
from tests.pages import WITH_PAGE, Page, http, send_frame
from tests.room import SECRET, Room, labels
from tests.sampling import only_in_full
from tests.unpacked import ROOT, unpack_zip
from tests.wiretap import Call, tapping_aws

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not find_spec("awslambdaric"), reason="awslambdaric installs only on Linux"),
]

STACK = yaml.load((ROOT / "serverless.yml").read_text(), yaml.BaseLoader)
PARAMETER = "/thirteen/runtime/secrets"
LOGGING = {"logs:CreateLogStream", "logs:PutLogEvents"}
TRIGGER = {"sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"}
LAMBDAS_OWN = {"webhook": LOGGING, "clock": LOGGING | TRIGGER}
"""What Lambda itself does with a function's role."""
FINISHED = ("thirteen", *only_in_full("ramee", "house"))
"""The other games are only begun, since the computers' turns take real time."""
TO_THE_END = 2000


def note_push(calls, path, headers, body):
    calls.append(Call(headers["Authorization"].split("/")[3], "ManageConnections", {"Api": "sockets"}, {}))
    return 200, {}, b""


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
            own["SOCKET_URL"] = stack.enter_context(serve(partial(note_push, calls[name]))).replace(
                "http", "ws"
            )
            invoke = stack.enter_context(running(name, function["handler"], task, runtime, own, log))
            stack.enter_context(mock.patch.object(handler, name, invoke))
        room, telegram.sleep = Room(telegram, "moto"), time.sleep
        yield SimpleNamespace(room=room, calls=calls, settings=settings, log=log)


def ring_next_alarm(room):
    """The functions keep their own time, so it has to be waited for."""
    alarm = room.alarms.pop(0)
    time.sleep(max(0, alarm.due - time.time()))
    room.ring(alarm)


def play_a_deal(room, game, most_turns):
    """One person against as few computers as will do."""
    room.gather(["An"])
    host = room.open_lobby(f"/{game}")
    for _ in range(room.stored().seat_counts[0] - 1):
        host.tap("Add computer")
    host.tap("Deal")
    for _ in range(most_turns):
        if not (mover := room.stored().mover):
            break
        if mover.plays_in_person:
            host.play()
        else:
            ring_next_alarm(room)
    assert room.stored().deal.moves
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
    assert http("GET", "/app/any-version/page/app/main.js").status == 200
    room.alarms.clear()


def be_told_of_a_computers_move(room):
    room.gather(["An"])
    page = Page(room, room.open_lobby(computers=1, choices=["Instant wins: on"]).person)
    page.post("level", computer=-1, level="expert")
    page.tap("Deal")
    assert send_frame("socket", json.dumps({"initData": page.init_data, "key": page.key})) == 200
    while room.stored().mover.plays_in_person:
        page.play()
    while not room.stored().mover.plays_in_person:
        ring_next_alarm(room)
    room.alarms.clear()


def lose_a_member(room):
    room.gather(["An", "Binh"])
    room.open_lobby()
    leaver = room.players[1]
    assert room.stored().seat_of(leaver.id)
    room.deliver(room.telegram.leave(leaver.person, room.chat))
    assert not room.stored().seat_of(leaver.id)


def forget_in_two_steps(room):
    """The webhook and the clock each find a copy that Start afresh set aside, and delete it."""
    room.gather(["An"])
    an, others = room.players[0], range(-CHATS_A_STEP, 0)
    room.app.profile(an.id).update(lambda profile: profile.chats.extend(others))
    copies = [chat_key(chat, "aside#table#0#1") for chat in (room.home, others[0])]
    for key in copies:
        room.store.put(key, Item(b"damaged", 1))
    an.forget()
    room.ring(next(alarm for alarm in room.alarms if alarm.table.startswith("forget")))
    assert not any(map(room.store.get, copies))


def granted(function, settings):
    """Each action that the function's role leaves to our code, with its resource as a call names it."""
    resources = {
        "${self:custom.tableArn}": settings["TABLE_NAME"],
        "ClockQueue.Arn": settings["CLOCK_QUEUE_URL"],
        "${self:custom.socketsArn}": "sockets",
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
    resource = {"dynamodb": "TableName", "sqs": "QueueUrl", "ssm": "Name", "execute-api": "Api"}
    return {(call.action, call.params[resource[call.service]]) for call in calls}


def test_the_zip_plays_every_game_with_just_the_permissions_of_its_roles(deployed):
    room = deployed.room
    try:
        for game in GAMES:
            play_a_deal(room, game, TO_THE_END if game in FINISHED else 6)
            if game in FINISHED:
                assert {"Rematch", "Next deal"} & set(labels(room.table))
        leave_something_for_the_clock_to_send(room)
        play_on_the_page(room)
        be_told_of_a_computers_move(room)
        lose_a_member(room)
        forget_in_two_steps(room)
    finally:
        print(log := deployed.log.read_text())

    for function, calls in deployed.calls.items():
        assert used(calls) == granted(function, deployed.settings), function
    assert room.refused_calls() == []
    assert not any(word in log for word in ("[ERROR]", "[WARNING]", "Warning:", SECRET, room.telegram.token))
