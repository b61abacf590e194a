"""The table page and the chat as two views of one table."""

from unittest import mock

import pytest

from bot.app.delivery import LEASE_SECONDS
from infra.storage.sqlite import SqliteStore
from tests.faults.hazards import Died
from tests.pages import APP_URL, WITH_PAGE, Page, http, key_on, pages_of, play_deal
from tests.room import labels, open_room


def link_on(message):
    return next(button for row in message.buttons for button in row if button["text"] == "Open table")


def hand_edits(room, person, since):
    calls = room.telegram.calls[since:]
    return [call for call in calls if call.params.get("receiver_user_id") == person]


def test_there_is_no_button_without_an_address():
    with open_room() as room:
        room.open_lobby()
        assert "Open table" not in labels(room.table)


@pytest.mark.parametrize(("has_main_app", "parameter"), [(True, "startapp"), (False, "start")])
def test_the_lobby_and_the_table_link_to_the_page(room, has_main_app, parameter):
    room.telegram.main_web_app = f"{APP_URL}/app/" * has_main_app
    host = room.open_lobby()
    key = key_on(room.table)
    host.tap("Deal")
    assert link_on(room.table)["url"] == f"https://t.me/{room.telegram.username}?{parameter}={key}"
    assert len(key) <= 64


def test_the_private_chat_leads_on_to_the_page_only_with_the_right_key(room):
    room.open_lobby(seated=2)
    key, onlooker = key_on(room.table), room.players[3].in_private()
    (way,) = onlooker.say(f"/start {key}")
    assert link_on(way)["web_app"] == {"url": f"{APP_URL}/app/?startapp={key}"}
    (refusal,) = onlooker.say(f"/start {key[:-32]}{'0' * 32}")
    assert refusal.text.startswith("This link has ended") and not refusal.buttons


@pytest.mark.slow
def test_a_link_lasts_through_an_evening_and_no_longer(room):
    room.start()
    key = str(room.chat_state().page_key)
    room.play_deal()
    room.start("/rummy", seated=4)
    assert key_on(room.table) == key
    room.play_deal()
    room.wait(7 * 3600)
    room.open_lobby()
    assert Page(room, room.players[0].person, key).call("GET").status == 404


def test_the_menu_button_finds_the_game_that_one_is_in_or_else_a_table_of_ones_own(room):
    room.open_lobby(seated=1)
    an, binh = (Page(room, player.person) for player in room.players[:2])
    assert http("GET", "/api/table", an.headers).json == {"key": key_on(room.table)}
    binh.key = http("GET", "/api/table", binh.headers).json["key"]
    assert binh.look()["phase"] == "idle"
    assert len(binh.tap("House Thirteen")["hand"]) == 15
    assert http("GET", "/api/table", binh.headers).json["key"] == binh.key


def test_a_move_on_the_page_calls_no_telegram_and_the_chat_catches_up_at_once(room):
    room.start()
    room.wait(5)
    page, before = Page(room, room.mover.person), len(room.telegram.calls)
    page.play()
    assert len(room.telegram.calls) == before and not room.chat_state().delivery.lease
    room.wait(0)
    assert "Your turn" in room.mover.hand.text


def test_the_chat_catches_up_with_a_move_whose_request_died_after_its_write_and_never_came_again(room):
    page = Page(room, room.open_lobby().person)
    page.post("pace", pace="untimed")
    page.tap("Deal")
    room.wait(3600)
    assert room.is_at_rest
    save = SqliteStore.put

    def save_and_die(*arguments):
        save(*arguments)
        raise Died

    page = Page(room, room.mover.person)
    page.look()
    room.wait(3600)
    move = {"turn": page.table["turn"], "move": page.table["moves"][0]}
    with mock.patch.object(SqliteStore, "put", save_and_die), pytest.raises(Died):
        page.post("move", **move)
    room.wait(LEASE_SECONDS)
    assert "Your turn" in room.mover.hand.text


def test_the_chat_catches_up_although_an_alarm_outruns_a_slow_write(room):
    room.open_lobby()
    page, save = Page(room, room.players[0].person), SqliteStore.put
    page.look()

    def slow_save(*arguments):
        with mock.patch.object(SqliteStore, "put", save):
            room.wait(2)
        return save(*arguments)

    before = room.table.text
    with mock.patch.object(SqliteStore, "put", slow_save):
        page.post("pace", pace="untimed")
    room.wait(0)
    assert room.table.text != before


def test_a_player_on_the_page_gets_no_hand_edits_and_no_mention_unless_slow(room):
    room.start()
    an = room.players[0]
    page = Page(room, an.person)
    page.look()
    since = len(room.telegram.calls)
    for _ in range(8):
        room.wait(3)
        (page if room.mover is an else room.mover).play()
    while room.mover is not an:
        room.mover.play()
    room.wait(19)
    assert not hand_edits(room, an.id, since) and "your turn" not in room.public()[-1].text
    room.wait(11)
    assert room.public()[-1].text.startswith("An, it is your turn.")


@pytest.mark.parametrize("how", ["says so", "falls silent", "taps the chat"])
def test_the_hand_wakes_when_its_owner_leaves_the_page_in_mid_turn(room, how):
    room.start("/rummy", seated=2)
    player = room.mover
    page = Page(room, player.person)
    page.play("draw stock")
    room.wait(1)
    assert "discard a card" not in player.hand.text
    if how == "says so":
        page.post("away")
    elif how == "taps the chat":
        assert "earlier turn" in player.tap("Draw from stock").text
    room.wait(90 if how == "falls silent" else 0)
    assert "discard a card" in player.hand.text
    player.play()
    assert room.mover is not player


def test_a_page_that_is_left_open_does_not_freeze_a_hand_in_use(room):
    room.start("/rummy", seated=2)
    player = room.mover
    page = Page(room, player.person)
    page.look()
    player.tap("Draw from stock")
    page.look()
    player.play()
    room.mover.play()
    room.mover.play()
    assert "draw a card" in player.hand.text


def test_time_runs_out_for_a_player_on_the_page_as_the_page_says(room):
    room.start()
    pages = pages_of(room)
    pages[room.mover.id].play()
    page = pages[room.mover.id]
    deadline = page.look()["deal"]["clock"]["deadline"]
    while room.now < deadline:
        assert len(room.stored().deal.history) == 1
        page.poll()
        room.wait(10)
    assert page.look()["deal"]["handNotes"] == ["⌛ Your time ran out, so I moved for you: pass"]


@pytest.mark.slow
def test_with_everyone_on_the_page_the_group_hears_little_but_gets_the_result(room):
    room.start()
    pages = pages_of(room)
    for page in pages.values():
        page.look()
    since = len(room.telegram.calls)
    play_deal(room, pages)
    room.wait(5)
    sent = [call for call in room.telegram.calls[since:] if call.method.startswith(("send", "edit"))]
    assert len(sent) < 0.3 * len(room.stored().deal.history)
    assert "Rematch" in labels(room.table)


def test_a_full_lobby_warns_of_its_waiting_list_and_a_further_table_has_its_number():
    with open_room(6, env=WITH_PAGE) as room:
        room.open_lobby("/tienlen", seated=4)
        waiter, opener = room.players[4:]
        page = Page(room, waiter.person)
        assert page.look()["notes"] == ["The table is full. Join puts you on the waiting list. An deals."]
        assert page.tap("Join")["notes"] == ["An deals.", f"Waiting for a seat: {waiter.name}"]

        opener.tap("Another table")
        further = Page(room, opener.person)
        further.key = http("GET", "/api/table", further.headers).json["key"]
        assert further.look()["subtitle"].startswith("Table 2 · ")
        assert "Table" not in page.look()["subtitle"]
