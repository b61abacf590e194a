import asyncio

import httpx
import pytest

from infra.loopback import listening
from infra.sandbox.files import File
from infra.sandbox.phones import Phones
from infra.sandbox.site import site
from infra.sandbox.webhook_sender import WebhookSender

APP_URL = "http://127.0.0.1:9"


@pytest.fixture
def phones(telegram):
    return Phones(telegram)


@pytest.fixture
def ask(phones):
    """Makes one request of the site, whose bot accepts everything and says nothing."""

    async def ask(method, path, **request):
        sender = WebhookSender(phones.telegram, lambda event: {"statusCode": 200}, "secret")
        async with (
            listening(site(phones, sender, APP_URL)) as url,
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
def test_a_foreign_host_or_origin_is_refused(ask, phones, headers):
    assert ask("POST", "/act", json={"do": "add"}, headers=headers).status_code == 403
    assert len(phones.people) == 4


@pytest.mark.parametrize(
    "mistake", [{"do": "dance"}, {"person": 1}, {"chat": "other"}, {"text": " "}, {"text": "x" * 4097}]
)
def test_a_bad_action_is_refused(ask, phones, mistake):
    action = {"do": "say", "person": phones.people[0].id, "chat": "group", "text": "Hi"}
    assert ask("POST", "/act", json={**action, **mistake}).status_code == 400
    assert not phones.group.history


def test_the_group_holds_eight(ask):
    assert [ask("POST", "/act", json={"do": "add"}).status_code for _ in range(5)] == [200] * 4 + [400]


def test_an_ephemeral_command_shows_on_one_phone(ask, phones):
    hand = {"command": "hand", "description": "Your cards", "is_ephemeral": True}
    phones.telegram.call("setMyCommands", {"commands": [hand]})
    before = ask("GET", "/state").json()["revision"]
    assert ask("GET", f"/state?since={before}").status_code == 204
    for text in ("/hand@ThirteenBot", "hello"):
        ask("POST", "/act", json={"do": "say", "person": phones.people[1].id, "chat": "group", "text": text})
    phones = ask("GET", f"/state?since={before}").json()["people"]
    assert [len(phone["chats"]["group"]["messages"]) for phone in phones] == [1, 2, 1, 1]


def test_a_file_is_served_only_to_those_who_see_it(ask, phones):
    an, binh = phones.people[:2]
    phones.telegram.make_admin(phones.telegram.bot, phones.group)
    record = {"chat_id": phones.group.id, "document": File("deal.txt", b"3S")}
    phones.telegram.call(
        "sendDocument", {**record, "ephemeral_message_parameters": {"receiver_user_id": an.id}}
    )
    [serial] = phones.group.history
    assert ask("GET", f"/uploads/{an.id}/group/{serial}").content == b"3S"
    for path in f"{binh.id}/group/{serial}", f"{an.id}/private/{serial}", f"{an.id}/group/first":
        assert ask("GET", f"/uploads/{path}").status_code == 404


def test_a_phone_changes_its_language_and_keeps_its_messages(ask, phones):
    an = phones.people[0]
    phones.telegram.say(an, phones.group, "/hand", ephemeral=True)
    before = phones.revision
    action = {"do": "language", "person": an.id}
    assert ask("POST", "/act", json={**action, "language": "xx"}).status_code == 400
    state = ask("POST", "/act", json={**action, "language": "hi"}).json()["state"]
    assert state["revision"] > before
    assert [phone["language"] for phone in state["people"]] == ["hi", "en", "en", "en"]
    assert len(state["people"][0]["chats"]["group"]["messages"]) == 1
    assert phones.say(phones.people[0], phones.group, "/help")["message"]["from"]["language_code"] == "hi"


def test_a_phone_may_frame_the_table_page_and_gets_its_own_init_data(ask, phones):
    assert f"frame-src {APP_URL};" in ask("GET", "/").headers["Content-Security-Policy"]
    action = {"person": phones.people[1].id, "chat": "private", "button": {"web_app": {"url": APP_URL}}}
    url = ask("POST", "/open", json=action).json()["answer"]["url"]
    assert url.startswith(f"{APP_URL}#tgWebAppData=") and "Binh" in url
    for mistake in {"person": 1}, {"chat": []}, {"button": 3}, {"button": {"url": "https://t.me/Other"}}:
        assert ask("POST", "/open", json=action | mistake).status_code == 400
