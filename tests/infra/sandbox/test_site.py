import asyncio

import httpx
import pytest

from infra.sandbox.api import listening
from infra.sandbox.courier import Courier
from infra.sandbox.files import File
from infra.sandbox.room import Room
from infra.sandbox.site import site


@pytest.fixture
def room(telegram):
    return Room(telegram)


@pytest.fixture
def ask(room):
    """Makes one request of the site, whose bot accepts everything and says nothing."""

    async def ask(method, path, **request):
        courier = Courier(room.telegram, lambda event: {"statusCode": 200}, "secret")
        async with (
            listening(site(room, courier)) as url,
            httpx.AsyncClient(trust_env=False, verify=False) as client,
        ):
            return await client.request(method, url + path, **request)

    return lambda *args, **request: asyncio.run(ask(*args, **request))


def test_it_serves_its_own_files_and_no_others(ask):
    assert "default-src 'self'" in ask("GET", "/").headers["Content-Security-Policy"]
    assert ask("GET", "/app.js").headers["Content-Type"].startswith("text/javascript")
    assert ask("GET", "/..%2Fsite.py").status_code == 404


@pytest.mark.parametrize(
    "headers",
    [{"Host": "elsewhere.invalid"}, {"Origin": "http://elsewhere.invalid"}, {"Origin": "null"}],
)
def test_a_foreign_host_or_origin_is_refused(ask, room, headers):
    assert ask("POST", "/act", json={"do": "add"}, headers=headers).status_code == 403
    assert len(room.people) == 4


@pytest.mark.parametrize(
    "mistake", [{"do": "dance"}, {"person": 1}, {"chat": "other"}, {"text": " "}, {"text": "x" * 4097}]
)
def test_a_bad_action_is_refused(ask, room, mistake):
    action = {"do": "say", "person": room.people[0].id, "chat": "group", "text": "Hi"}
    assert ask("POST", "/act", json={**action, **mistake}).status_code == 400
    assert not room.group.history


def test_the_group_holds_eight(ask):
    assert [ask("POST", "/act", json={"do": "add"}).status_code for _ in range(5)] == [200] * 4 + [400]


def test_an_ephemeral_command_shows_on_one_phone(ask, room):
    hand = {"command": "hand", "description": "Your cards", "is_ephemeral": True}
    room.telegram.call("setMyCommands", {"commands": [hand]})
    before = ask("GET", "/state").json()["revision"]
    assert ask("GET", f"/state?since={before}").status_code == 204
    for text in ("/hand@ThirteenBot", "hello"):
        ask("POST", "/act", json={"do": "say", "person": room.people[1].id, "chat": "group", "text": text})
    phones = ask("GET", f"/state?since={before}").json()["people"]
    assert [len(phone["chats"]["group"]["messages"]) for phone in phones] == [1, 2, 1, 1]


def test_a_file_is_served_only_to_those_who_see_it(ask, room):
    an, binh = room.people[:2]
    room.telegram.make_admin(room.telegram.bot, room.group)
    record = {"chat_id": room.group.id, "document": File("deal.txt", b"3S")}
    room.telegram.call(
        "sendDocument", {**record, "ephemeral_message_parameters": {"receiver_user_id": an.id}}
    )
    [serial] = room.group.history
    assert ask("GET", f"/uploads/{an.id}/group/{serial}").content == b"3S"
    for path in f"{binh.id}/group/{serial}", f"{an.id}/private/{serial}", f"{an.id}/group/first":
        assert ask("GET", f"/uploads/{path}").status_code == 404


def test_a_phone_changes_its_language_and_keeps_its_messages(ask, room):
    an = room.people[0]
    room.telegram.say(an, room.group, "/hand", ephemeral=True)
    before = room.revision
    action = {"do": "language", "person": an.id}
    assert ask("POST", "/act", json={**action, "language": "xx"}).status_code == 400
    state = ask("POST", "/act", json={**action, "language": "hi"}).json()["state"]
    assert state["revision"] > before
    assert [phone["language"] for phone in state["people"]] == ["hi", "en", "en", "en"]
    assert len(state["people"][0]["chats"]["group"]["messages"]) == 1
    assert room.say(room.people[0], room.group, "/help")["message"]["from"]["language_code"] == "hi"
