"""Who reads which language."""

import asyncio
import re

import pytest

from bot.chat.buttons import Verb
from bot.text import LANGUAGES
from infra.telegram.client import make_bot
from infra.telegram.menus import publish_menus
from tests.room import InProcess, labels, open_room, presses

DEAL = {"en": "Deal", "vi": "Chia bài", "hi": "पत्ते बाँटें"}
MY_HAND = {"en": "My hand", "vi": "Bài của tôi", "hi": "मेरे पत्ते"}
HAND_TITLES = {
    "en": ("Your hand", "Your turn"),
    "vi": ("Bài của bạn", "Đến lượt bạn"),
    "hi": ("आपके पत्ते", "आपकी बारी"),
}
SEATED = {"en": "You have a seat.", "vi": "Bạn đã vào bàn.", "hi": "आपको सीट मिल गई।"}
PICKED = {"en": "Picked: ", "vi": "Đã chọn: ", "hi": "चुने हुए: "}
WINS = {"en": " wins", "vi": " thắng", "hi": " की जीत"}
REMATCH = {"en": "Rematch", "vi": "Chơi lại", "hi": "फिर खेलें"}
APPS = ["vi", "hi", "en"]


@pytest.fixture
def room():
    with open_room(3, languages=APPS) as room:
        yield room


def press(player, verb, message=None, detail=""):
    message = message or player.table
    buttons = [key for key, data in presses(message) if data.verb is verb and data.detail.startswith(detail)]
    return player.tap(buttons[0], message)


def start(room, command="/thirteen"):
    opener, *others = room.players
    opener.say(command)
    for player in others:
        press(player, Verb.JOIN)
    if command == "/thirteen":
        press(opener, Verb.MENU)
        press(opener, Verb.SWITCH, detail="instant_wins")
    elif command == "/house":
        press(opener, Verb.ADD_COMPUTER)
    press(opener, Verb.DEAL)
    for player in room.players:
        press(player, Verb.HAND)


def hand_language(player):
    return next(language for language, titles in HAND_TITLES.items() if player.hand.text.startswith(titles))


def pick(player):
    return press(player, Verb.PICK, player.hand).text


@pytest.mark.parametrize("host", range(3))
def test_a_table_is_at_first_in_its_openers_language(room, host):
    room.players[host].say("/thirteen")
    press(room.players[host - 1], Verb.JOIN)
    assert labels(room.table)[-1] == DEAL[APPS[host]]
    press(room.players[host], Verb.DEAL)
    assert labels(room.table)[1] == MY_HAND[APPS[host]]


@pytest.mark.parametrize("typed", ["hi", "Hindi", "हिन्दी"])
def test_a_typed_choice_changes_the_table_and_no_hand(room, typed):
    start(room)
    replies = room.players[2].say(f"/language {typed}")
    assert any("अब इस टेबल की भाषा हिन्दी है" in reply.text for reply in replies)
    room.wait(10)
    assert labels(room.table)[1] == MY_HAND["hi"]
    assert list(map(hand_language, room.players)) == APPS


def test_the_language_can_be_chosen_by_button(room):
    chi = room.players[2]
    chi.say("/thirteen")
    (question,) = chi.say("/language")
    assert labels(question) == list(LANGUAGES.values())
    assert chi.tap("Tiếng Việt", question).text.startswith("Bàn này giờ dùng Tiếng Việt.")
    room.wait(10)
    assert labels(room.table)[-1] == DEAL["vi"]


def test_a_chosen_language_outlasts_the_game_but_an_openers_does_not(room):
    an, binh, chi = room.players
    an.say("/thirteen")
    an.insist("/end")
    binh.say("/thirteen")
    assert labels(room.table)[-1] == DEAL["hi"]
    binh.say("/language vi")
    binh.insist("/end")
    chi.say("/thirteen")
    assert labels(room.table)[-1] == DEAL["vi"]


def test_a_taps_reply_is_in_the_language_of_whoever_tapped(room):
    an, binh, chi = room.players
    an.say("/thirteen")
    assert [press(player, Verb.JOIN).text for player in (binh, chi)] == [SEATED["hi"], SEATED["en"]]


@pytest.mark.parametrize("command", ["/thirteen", "/ramee", "/house"])
def test_each_hand_and_its_replies_follow_their_owners_app(room, command):
    start(room, command=command)
    assert list(map(hand_language, room.players)) == APPS
    for player, language in zip(room.players, APPS, strict=True):
        assert pick(player).startswith(PICKED[language])


def test_a_hand_follows_its_owners_app_when_that_changes(room):
    start(room)
    an = room.players[0]
    an.person = room.telegram.set_language(an.person, "hi")
    assert pick(an).startswith(PICKED["hi"])
    assert hand_language(an) == "hi"


@pytest.mark.parametrize("by_button", [False, True])
def test_a_choice_in_the_private_chat_changes_a_running_games_hand_at_once(room, by_button):
    start(room)
    an = room.players[0]
    alone = an.in_private()
    if by_button:
        reply = alone.tap("हिन्दी", alone.say("/language")[-1])
    else:
        (reply,) = alone.say("/language hi")
    assert reply.text.startswith("अब आपसे हिन्दी में बात होगी")
    assert list(map(hand_language, room.players)) == ["hi", "hi", "en"]
    assert pick(an).startswith(PICKED["hi"])
    assert hand_language(an) == "hi"
    assert labels(room.table)[1] == MY_HAND["vi"]


def test_a_choice_in_the_private_chat_holds_at_later_tables(room):
    room.players[0].in_private().say("/language en")
    start(room)
    assert labels(room.table)[1] == MY_HAND["en"]
    assert list(map(hand_language, room.players)) == ["en", "hi", "en"]


def test_an_unknown_app_language_gets_english():
    with open_room(3, languages=["pt-br", None, "vi-VN"]) as room:
        start(room)
        assert labels(room.table)[1] == MY_HAND["en"]
        assert list(map(hand_language, room.players)) == ["en", "en", "vi"]


@pytest.mark.slow
@pytest.mark.parametrize(("table", "apps"), [("vi", "hi"), ("hi", "en"), ("en", "vi")])
def test_a_result_is_in_the_tables_language_whoever_made_the_last_move(table, apps):
    with open_room(2, languages=[apps, apps]) as room:
        room.players[0].say(f"/language {table}")
        start(room)
        room.play_deal()
        assert room.stored().deal.moves
        assert re.search(rf"^🏆.*{WINS[table]}$", room.table.text, re.MULTILINE)
        assert labels(room.table)[-1] == REMATCH[table]


def test_the_menus_are_published_in_each_language():
    with open_room(4, languages=[*APPS, "de"]) as room:
        telegram = room.telegram
        asyncio.run(
            publish_menus(make_bot(telegram.token, "http://127.0.0.1:9", request=InProcess(telegram)))
        )
        expected = ["Đổi ngôn ngữ", "भाषा बदलें", "Change the language", "Change the language"]
        for player, text in zip(room.players, expected, strict=True):
            for chat in (room.chat, player.in_private().chat):
                menu = {
                    entry["command"]: entry["description"] for entry in telegram.menu(player.person, chat)
                }
                assert menu["language"] == text
        for published in (telegram.descriptions, telegram.short_descriptions):
            assert {language: text.split()[0] for language, text in published.items()} == {
                "": "Card",
                "vi": "Chơi",
                "hi": "आपके",
            }


@pytest.mark.parametrize("command", ["/thirteen", "/tournament"])
def test_the_call_of_nextgame_is_in_each_persons_own_language(command):
    with open_room(3, languages=("vi", "en", "hi")) as room:
        an, *called = room.players
        room.start_the_bot()
        called[1].in_private().say("/language en")
        for player in called:
            player.say("/nextgame")
        an.say(command)
        assert all(" is open." in player.in_private().sees[-1].text for player in called)
