import base64
import json
from unittest import mock

import pytest

import handler
from infra.storage.sqlite import SqliteStore
from tests.room import SECRET, open_room, webhook_event


@pytest.fixture
def room():
    """Fails the test if the store or Telegram is touched."""
    with (
        open_room() as room,
        mock.patch.multiple(SqliteStore, get=mock.DEFAULT, put=mock.DEFAULT, keys=mock.DEFAULT) as store,
    ):
        room.command = room.telegram.say(room.players[0].person, room.chat, "/thirteen")
        yield room
        assert not any(method.called for method in store.values())
        assert room.telegram.calls == []


def status(event):
    return handler.webhook(event, None)["statusCode"]


@pytest.mark.parametrize("secret", ["", "wrong", SECRET[:-1], SECRET + "x", "é\ud800"])
def test_a_wrong_secret_is_refused(room, secret):
    assert status(webhook_event(room.command, secret)) == 401


@pytest.mark.parametrize("event", [{}, {"headers": None}, {"headers": {}, "body": "{"}])
def test_a_missing_secret_is_refused(room, event):
    assert status(event) == 401


@pytest.mark.parametrize("setting", ["", "  "])
def test_without_a_secret_of_its_own_the_bot_refuses_everything(room, monkeypatch, setting):
    with monkeypatch.context() as patch:
        patch.setenv("WEBHOOK_SECRET", setting)
        assert status(webhook_event(room.command, setting)) == 401


@pytest.mark.parametrize(
    "body",
    [None, "", "{", "[]", "null", "{}", '{"update_id": "1"}', '{"update_id": true}', "[" * 100_000],
    ids=lambda body: str(body)[:20],
)
def test_a_body_that_is_not_an_update_is_refused(room, body):
    assert status(webhook_event({}) | {"body": body}) == 400


def test_a_body_over_a_megabyte_is_refused(room):
    assert status(webhook_event(room.command | {"padding": "x" * 1_100_000})) == 413


@pytest.mark.parametrize(
    "content",
    [
        {},
        {"poll": {"id": "1"}},
        {"message": None},
        {"message": {"chat": {"id": -5, "type": "group"}, "sticker": {}}},
        {"message": {"chat": {"id": "x"}, "text": "/thirteen"}},
        {"callback_query": {"id": "1", "from": {"id": 5}, "inline_message_id": "a"}},
    ],
)
def test_an_update_of_no_use_to_us_is_accepted(room, content):
    assert status(webhook_event({"update_id": 1, **content})) == 200


def test_a_queue_message_that_is_no_alarm_is_dropped(room):
    records = [{"messageId": "1", "body": body} for body in ("", "[]", '{"table": "x", "due": 1}')]
    assert handler.clock({"Records": records}, None) == {"batchItemFailures": []}


def test_a_base64_body_is_read():
    with open_room() as room:
        update = room.telegram.say(room.players[0].person, room.chat, "/thirteen")
        body = base64.b64encode(json.dumps(update).encode()).decode()
        assert status(webhook_event({}) | {"body": body, "isBase64Encoded": True}) == 200
        assert "An" in room.table.text
