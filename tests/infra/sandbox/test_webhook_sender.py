import asyncio
import json

import pytest

from infra.sandbox import webhook_sender
from infra.sandbox.webhook_sender import WebhookSender


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(webhook_sender, "FIRST_PAUSE", 0)


def deliver(telegram, updates, *responses):
    """The updates that the webhook was sent, when it gives these responses in turn."""
    responses, received = iter(responses), []

    def webhook(event):
        assert event["headers"]["x-telegram-bot-api-secret-token"] == "secret"
        received.append(json.loads(event["body"]))
        response = next(responses)
        if isinstance(response, Exception):
            raise response
        return response

    async def send():
        await asyncio.gather(*map(WebhookSender(telegram, webhook, "secret").send, updates))

    asyncio.run(send())
    return received


@pytest.fixture
def tap(telegram, an, group):
    telegram.call("sendMessage", {"chat_id": group.id, "text": "Table"})
    return telegram.tap_data(an, telegram.seen_by(an, group)[0], "go")


def test_a_failed_update_is_retried_and_holds_up_its_chat(telegram, an, binh, group):
    first, second = telegram.say(an, group, "/thirteen"), telegram.say(binh, group, "/help")
    ok = {"statusCode": 200}
    received = deliver(telegram, [first, second], {"statusCode": 503}, RuntimeError(), ok, ok)
    assert received == [first, first, first, second]


def test_a_tap_is_given_up_on(telegram, tap, monkeypatch):
    monkeypatch.setattr(webhook_sender, "TAP_RETRY_SECONDS", 0)
    assert deliver(telegram, [tap], {"statusCode": 503}) == [tap]


def test_the_response_may_carry_a_call(telegram, tap):
    query = tap["callback_query"]["id"]
    call = {"method": "answerCallbackQuery", "callback_query_id": query, "text": "Done"}
    deliver(telegram, [tap], {"statusCode": 200, "body": json.dumps(call)})
    assert telegram.answer_to(query).text == "Done"
