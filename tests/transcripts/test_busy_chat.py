"""The table stays within reach under chatter: it is pinned, and a mention brings it down."""

from dataclasses import replace

import pytest

from tests.botapi import check_call, check_type
from tests.room import labels, open_room

SEVERAL_DEALS = ["Match: one deal"]


@pytest.fixture
def admin(room):
    """The bot may pin."""
    room.deliver(room.telegram.make_admin(room.telegram.bot, room.chat))
    return room


def pin_calls(room, method="pinChatMessage"):
    return [call for call in room.telegram.calls if call.method == method]


def pin_lines(room):
    return [message for message in room.public() if message.pins]


def chatter(player, count):
    for _ in range(count):
        player.say("chatter")


@pytest.mark.slow
def test_the_table_is_pinned_silently_and_unpinned_and_nobody_elses_pin_is_touched(admin):
    admin.players[0].say("House rules: no shouting")
    (theirs,) = admin.chat.history
    admin.chat.pinned.add(theirs)
    table = admin.start().table
    assert admin.chat.pinned == {theirs, table.serial}
    assert admin.public() == [table]
    check_type("Update", admin.last_update)

    admin.play_match()
    assert admin.chat.pinned == {theirs}
    (pin,), (unpin,) = pin_calls(admin), pin_calls(admin, "unpinChatMessage")
    assert pin.params["disable_notification"]
    assert (unpin.params["message_id"], unpin.status) == (table.id, 200)
    for call in (pin, unpin):
        check_call(call.method, call.params)


def test_the_line_about_somebody_elses_pin_stays(admin):
    admin.players[0].say("Pin this")
    (said,) = admin.chat.history.values()
    line = replace(said, serial=99, id=said.id + 1, pins=said)
    admin.chat.add(line)
    admin.deliver(admin.telegram.update("message", line.json()))
    assert line in admin.chat.history.values()


@pytest.mark.slow
def test_each_deals_table_is_pinned_and_adds_only_a_result_to_the_chat(admin):
    admin.start(choices=SEVERAL_DEALS).play_deal()
    admin.players[1].tap("Next deal")
    _result, table = admin.public()
    assert admin.chat.pinned == {table.serial}


def test_a_table_too_old_to_delete_is_still_unpinned(admin):
    admin.start().players[0].say("/pause")
    admin.now += 3 * 86_400
    admin.players[0].insist("/end")
    assert len(pin_calls(admin)) == 1
    assert admin.chat.pinned == set()


@pytest.mark.slow
def test_a_bot_that_may_not_pin_tries_once_and_again_when_it_is_promoted(room):
    room.start(choices=SEVERAL_DEALS).play_deal()
    room.players[0].tap("Next deal")
    assert [call.status for call in pin_calls(room)] == [400]
    assert not room.stored().clock.pause

    room.deliver(room.telegram.make_admin(room.telegram.bot, room.chat))
    assert room.chat.pinned == {room.table.serial}


@pytest.mark.slow
def test_a_bot_that_cannot_delete_the_line_about_a_pin_makes_no_second_one(admin):
    admin.chat.bot_may_delete = False
    admin.start(choices=SEVERAL_DEALS).play_deal()
    admin.players[0].tap("Next deal")
    assert len(pin_lines(admin)) == 1


def test_a_429_on_a_pin_holds_up_nothing_and_a_later_move_pins(admin):
    limited = {"ok": False, "error_code": 429, "description": "Wait", "parameters": {"retry_after": 10}}
    admin.telegram.fault = lambda method, _params: limited if method == "pinChatMessage" else None
    admin.start().wait(5)
    admin.telegram.fault = None
    admin.mover.play()
    assert f"▶ {admin.mover.name}" in admin.table.text
    assert len(pin_calls(admin)) == 1
    admin.wait(5)
    admin.mover.play()
    assert admin.chat.pinned == {admin.table.serial}


def test_nothing_is_pinned_in_the_private_chat(room):
    an = room.players[0].in_private()
    an.say("/thirteen")
    an.tap("Deal")
    assert an.hand
    assert pin_calls(room) == []


@pytest.mark.parametrize(("messages", "comes_down"), [(9, False), (10, True)])
def test_a_mention_brings_down_a_table_that_lies_under_ten_messages(game, messages, comes_down):
    old = game.table
    chatter(game.players[0], messages)
    game.wait(30)
    (table,) = [message for message in game.public() if "Rules" in labels(message)]
    assert (table.id > old.id + messages) == comes_down


def test_the_table_comes_down_once_a_minute_at_most(game):
    tables = []
    for _ in range(5):
        chatter(game.players[0], 10)
        game.wait(29)
        tables.append(game.table.id)
        game.mover.play()
    assert [tables.index(table) for table in tables] == [0, 0, 0, 3, 3]


def test_mentions_that_have_been_deleted_do_not_bury_the_table(game):
    table = game.table
    for _ in range(12):
        game.wait(30)
        game.mover.play()
    assert game.table.id == table.id


@pytest.mark.parametrize(("messages", "comes_down"), [(49, False), (50, True)])
def test_in_a_forum_it_takes_more_since_other_topics_count_too(messages, comes_down):
    with open_room(forum=True) as room:
        an = room.players[0].in_topic(7)
        an.say("/thirteen")
        an.tap("Add computer")
        an.tap("Deal")
        old = an.table
        chatter(an.in_topic(8), messages)
        room.wait(30)
        assert (an.table.id != old.id) == comes_down
