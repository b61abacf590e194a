from urllib.parse import parse_qs, urlsplit

import pytest

from tests.botapi import check_call, check_type
from tests.infra.sandbox.test_telegram import refusal, result

PAGE = "https://cards.invalid/app/"
OPEN = {"text": "Open table", "web_app": {"url": f"{PAGE}?startapp=k-1"}}
LINK = {"text": "Open table", "url": "https://t.me/ThirteenBot?startapp=k-1"}
MENU_BUTTON = {"type": "web_app", "text": "Open table", "web_app": {"url": PAGE}}


def with_button(chat, button):
    return {"chat_id": chat.id, "text": "Table", "reply_markup": {"inline_keyboard": [[button]]}}


def opened(telegram, address):
    """The page, and its initData as aiogram reads it once it has checked the hash."""
    from aiogram.utils.web_app import safe_parse_webapp_init_data

    [init_data] = parse_qs(urlsplit(address).fragment)["tgWebAppData"]
    return address.partition("#")[0], safe_parse_webapp_init_data(telegram.token, init_data)


@pytest.fixture
def private(telegram, an):
    telegram.say(an, telegram.private_chat(an), "/start")
    return telegram.private_chat(an)


@pytest.mark.parametrize("name", ["An", "Bình & co/=+%", 'आशा "🃏"\n'])
def test_aiogram_accepts_the_init_data_and_no_altered_copy(telegram, name):
    from aiogram.utils.web_app import check_webapp_signature

    init_data = telegram.init_data(telegram.person(name), start_param="k-1")
    assert check_webapp_signature(telegram.token, init_data)
    assert not check_webapp_signature(telegram.token, init_data.replace("k-1", "k-2"))
    assert not check_webapp_signature("2:another", init_data)


def test_a_web_app_button_is_for_private_chats_alone(telegram, an, group, private):
    result(telegram.call("sendMessage", with_button(private, OPEN)))
    assert telegram.tap(an, telegram.seen_by(an, private)[-1], "Open table") is None
    assert refusal(telegram.call("sendMessage", with_button(group, OPEN))) == "BUTTON_TYPE_INVALID"
    sent = result(telegram.call("sendMessage", with_button(group, LINK)))
    edit = {**with_button(group, OPEN), "message_id": sent["message_id"]}
    for method in "editMessageText", "editMessageReplyMarkup":
        assert refusal(telegram.call(method, edit)) == "BUTTON_TYPE_INVALID"


@pytest.mark.parametrize("url", ["http://cards.invalid/", "http://127.0.0.1.invalid/", "/app/", ""])
def test_an_address_must_be_https(telegram, private, url):
    web_app = {"web_app": {"url": url}}
    assert "Only HTTPS" in refusal(telegram.call("sendMessage", with_button(private, OPEN | web_app)))
    assert "Only HTTPS" in refusal(telegram.call("setChatMenuButton", {"menu_button": MENU_BUTTON | web_app}))


def test_a_button_opens_its_own_address_and_names_no_chat(telegram, binh, wait):
    page, data = opened(telegram, telegram.open_app(binh, telegram.private_chat(binh), OPEN))
    assert page == OPEN["web_app"]["url"]
    assert (data.user.id, data.user.first_name, data.user.language_code) == (binh.id, "Binh", "vi")
    assert data.auth_date.timestamp() == 1_800_000_000
    assert data.query_id and not (data.start_param or data.chat_type)


def test_a_startapp_link_needs_a_main_mini_app(telegram, an, group):
    assert not result(telegram.call("getMe"))["has_main_web_app"]
    with pytest.raises(ValueError, match="opens no Mini App"):
        telegram.open_app(an, group, LINK)
    telegram.main_web_app = PAGE
    assert result(telegram.call("getMe"))["has_main_web_app"]
    page, data = opened(telegram, telegram.open_app(an, group, LINK))
    assert page == f"{PAGE}?tgWebAppStartParam=k-1"
    assert (data.start_param, data.chat_type, data.query_id) == ("k-1", "supergroup", None)


def test_a_chats_own_menu_button_hides_the_default_one(telegram, an, binh, group):
    commands = {"type": "commands"}
    for params in {"menu_button": MENU_BUTTON}, {"chat_id": an.id, "menu_button": commands}:
        check_call("setChatMenuButton", params)
        result(telegram.call("setChatMenuButton", params))
    assert (telegram.menu_button(an), telegram.menu_button(binh)) == (commands, MENU_BUTTON)
    check_type("MenuButton", result(telegram.call("getChatMenuButton")))
    assert "chat_id" in refusal(telegram.call("getChatMenuButton", {"chat_id": group.id}))
    assert "menu button" in refusal(telegram.call("setChatMenuButton", {"menu_button": {"type": "web_app"}}))
    result(telegram.call("setChatMenuButton"))
    assert telegram.menu_button(binh) == commands
