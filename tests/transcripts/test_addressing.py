"""Which commands are ours, and where their answers land."""

import asyncio
from unittest import mock

import pytest

from infra.storage.sqlite import SqliteStore
from infra.telegram.client import make_bot
from infra.telegram.menus import publish_menus
from tests.room import InProcess, open_room


def publish(telegram):
    asyncio.run(publish_menus(make_bot(telegram.token, "http://127.0.0.1:9", request=InProcess(telegram))))


def in_comments(room, text="News"):
    post = room.telegram.channel_post(room.chat, text)
    return post, [player.in_topic(post.id) for player in room.players]


def test_a_game_in_a_channels_comments_stays_in_them(room):
    post, (an, binh, chi, _) = in_comments(room)
    assert chi.say("/help")
    assert chi.say("/top", ephemeral=True)
    an.say("/thirteen", ephemeral=True)
    binh.tap("Join")
    an.tap("Deal")
    chi.tap("Rules")
    room.wait(30)
    while mover := room.stored().mover:
        assert (an if mover.id == an.id else binh).hand
        room.mover.play()
    an.tap("Record")
    an.tap("Change setup")
    assert {message.thread for message in room.chat.history.values() if message.from_bot} == {post.id}


def test_a_reply_to_a_comment_is_answered_in_the_comments(room):
    post, (an, binh, *_) = in_comments(room)
    an.say("Cards?")
    comment = room.telegram.seen_by(binh.person, room.chat, post.id)[-1]
    assert binh.say("/thirteen", reply_to=comment)


def test_only_a_player_takes_the_table_to_other_comments(room):
    _, (an, *_) = in_comments(room)
    _, (an_elsewhere, stranger, *_) = in_comments(room, "More news")
    an.say("/thirteen")
    assert "another thread" in stranger.say("/table")[0].text
    assert an.table
    an_elsewhere.say("/table")
    assert an_elsewhere.table
    assert an.sees == []


def test_a_plain_reply_opens_no_thread(game):
    (table,) = game.mover.say("/table", reply_to=game.table)
    assert table.reply_to is None


def test_a_game_in_a_private_chats_topic_stays_in_it(room):
    an = room.players[0].in_private().in_topic(5)
    an.say("/thirteen")
    an.tap("Add computer")
    an.tap("Deal")
    an.tap("Rules")
    an.say("/help")
    assert an.hand
    assert {message.topic for message in an.chat.history.values()} == {5}


def test_a_groups_hand_opens_in_the_private_topic_where_it_was_asked_for(game):
    mover = game.mover.in_private().in_topic(5)
    mover.say(f"/start hand{game.home}")
    assert mover.hand


@pytest.mark.parametrize("command", ["/help", "/top", "/thirteen", "/leave"])
def test_an_ephemeral_command_that_is_hours_late_is_not_answered(room, command):
    update = room.telegram.say(room.players[0].person, room.chat, command, ephemeral=True)
    room.wait(3 * 3600)
    room.deliver(update)
    assert room.telegram.calls == []


def test_what_is_too_late_to_be_answered_in_private_is_not_answered_in_public(game):
    game.play_deal()
    an, before = game.players[0], list(game.chat.history)
    tap = game.telegram.tap(an.person, game.table, "Record")
    command = game.telegram.say(an.person, game.chat, "/stats", ephemeral=True)
    game.now += 30
    for update in tap, command:
        game.deliver(update)
    assert not any(message.from_bot for serial, message in game.chat.history.items() if serial not in before)


@pytest.mark.parametrize("command", ["/help", "/rules", "/stats", "/pause", "/top", "/join", "/language"])
def test_a_name_that_other_bots_have_too_is_not_taken_from_them(room, command):
    an, telegram = room.players[0], room.telegram
    publish(telegram)

    def types(text):
        room.chat.other_bot_spoke_last = True
        return an.say(text, ephemeral=telegram.is_ephemeral_command(an.person, room.chat, text))

    assert types(command) == []
    assert types(f"{command}@{telegram.username}")
    assert an.say(command, ephemeral=True)
    assert types("/thirteen")


@pytest.mark.parametrize(
    "text", ["/thirteen.", "/thirteen@ThirteenBot!", "/thirteen, anyone?", "/thirteen party."]
)
def test_a_command_may_end_a_sentence(room, text):
    room.players[0].say(text)
    assert ("party" in room.table.text) == ("party" in text)


@pytest.mark.parametrize("text", ["/thirteens", "/thirteen/rules", "/thirteen@OtherBot.", "/thirteen_x"])
def test_what_only_begins_like_our_command_is_not_ours(room, text):
    room.telegram.privacy = False
    assert room.players[0].say(text) == []


def test_a_basic_groups_table_is_not_buried_by_the_bots_other_chats():
    with open_room(supergroup=False) as room:
        table = room.start().table
        for _ in range(30):
            room.players[0].in_private().say("/help")
        room.wait(30)
        assert room.public()[-1].id > table.id + 50
        assert room.table.id == table.id


@pytest.mark.slow
@pytest.mark.parametrize("has_played", [True, False])
def test_an_allowed_group_that_becomes_a_supergroup_takes_commands_and_taps(has_played):
    with open_room(supergroup=False, env={"ALLOWED_CHATS": "-1005"}) as room:
        if has_played:
            room.start().play_deal()
        for update in room.telegram.migrate(room.chat):
            room.deliver(update)
        room.start().play_deal()
        assert "An" in room.players[0].say("/top")[0].text


def test_a_supergroup_that_may_once_have_been_allowed_costs_one_read():
    with (
        open_room(env={"ALLOWED_CHATS": "-42"}) as room,
        mock.patch.multiple(SqliteStore, get=mock.DEFAULT, put=mock.DEFAULT, keys=mock.DEFAULT) as store,
    ):
        store["get"].return_value = None
        assert "ALLOWED_CHATS" in room.players[0].say("/thirteen")[0].text
        assert {name: method.call_count for name, method in store.items()} == {"get": 1, "put": 0, "keys": 0}


def test_setting_the_bot_up_has_taps_arrive_with_their_message(room):
    room.telegram.callback_query_mode = "inline"
    publish(room.telegram)
    assert room.start().mover.hand


def test_a_server_without_settings_still_gets_the_menus(room):
    room.telegram.knows_settings = False
    publish(room.telegram)
    assert room.telegram.menu(room.players[0].person, room.chat)
