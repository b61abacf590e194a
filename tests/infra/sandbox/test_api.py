import asyncio

import httpx
import pytest
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import InvalidToken, RetryAfter

from infra.sandbox.api import serving


@pytest.fixture
def url(telegram):
    with serving(telegram) as url:
        yield url


@pytest.mark.filterwarnings("ignore:.*retry_after")
def test_python_telegram_bot_can_talk_to_it(telegram, url, an, group):
    telegram.group_limit = 1
    keyboard = InlineKeyboardMarkup([[InlineKeyboardButton("Go", callback_data="go")]])

    async def talk():
        async with Bot(telegram.token, base_url=f"{url}/bot") as bot:
            await bot.send_message(group.id, "<b>10♥</b>", parse_mode="HTML", reply_markup=keyboard)
            with pytest.raises(RetryAfter):
                await bot.send_message(group.id, "Again")
            with pytest.raises(InvalidToken):
                await bot.send_dice(group.id)
            waiting = asyncio.create_task(bot.get_updates(timeout=30))
            while telegram.calls[-1].method != "getUpdates":
                await asyncio.sleep(0.01)
            telegram.enqueue(telegram.tap(an, telegram.seen_by(an, group)[0], "Go"))
            return await waiting

    [update] = asyncio.run(talk())
    assert (update.callback_query.data, update.callback_query.message.text) == ("go", "10♥")


def test_json_bodies_and_wrong_tokens(telegram, url, group):
    def status(token, **request):
        return httpx.post(f"{url}/bot{token}/sendMessage", trust_env=False, **request).status_code

    message = {"chat_id": group.id, "text": "Hi"}
    assert status(telegram.token, json=message) == 200
    assert status(telegram.token, json=[message]) == 400
    assert status("1:wrong", json=message) == 401
