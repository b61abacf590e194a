"""Telegram making the bot wait: held sends, slow mode, the rate limit and a closed topic."""

import pytest

from tests.room import labels, open_room


def limit_for(room, seconds):
    until = room.now + seconds

    def fault(method, params):
        if room.now < until and method.startswith(("send", "edit")):
            wait = {"retry_after": round(until - room.now)}
            return {"ok": False, "error_code": 429, "description": "Too Many Requests", "parameters": wait}
        return None

    room.telegram.fault = fault


@pytest.mark.parametrize("seconds", [5, 8])
def test_a_held_send_is_one_message(room, seconds):
    room.telegram.holds_sends = seconds
    host = room.open_lobby()
    room.wait(60)
    assert len(room.public()) == 1
    host.tap("Deal")
    room.play_deal()
    room.wait(60)
    assert len(room.public()) == 1


def test_edits_go_on_while_slow_mode_refuses_the_mention(game):
    game.chat.slow_mode = 300
    game.wait(30)
    assert [call.status for call in game.telegram.calls if "tg://user" in call.params.get("text", "")] == [
        429
    ]
    for _ in range(3):
        game.mover.play()
        game.wait(30)
        assert f"▶ {game.mover.name}" in game.table.text
    assert sum(call.status == 429 for call in game.telegram.calls) == 1


def test_a_table_that_slow_mode_keeps_from_moving_down_is_edited_where_it_is(game):
    game.chat.slow_mode, old = 60, game.table
    game.mover.say("/table")
    game.mover.play()
    game.wait(4)
    assert game.table.id == old.id
    assert f"▶ {game.mover.name}" in game.table.text
    game.wait(56)
    assert [message.id > old.id for message in game.public() if "Rules" in labels(message)] == [True]


def test_hands_are_edited_while_slow_mode_refuses_a_new_one(game):
    game.chat.slow_mode = 300
    game.waiting[0].tap("My hand")
    game.wait(3)
    game.mover.play()
    game.wait(3)
    assert "Your turn" in game.mover.hand.text


@pytest.mark.parametrize("every", [1, 2, 3])
def test_my_hand_again_and_again_after_a_429_gives_the_cards(game, every):
    mover = game.mover
    limit_for(game, 5)
    mover.tap("My hand")
    game.telegram.restart_app(mover.person)
    game.wait(5)
    game.telegram.group_limit = 20
    for _ in range(20):
        mover.tap("My hand", game.table)
        game.wait(every)
        assert [message for message in mover.sees if message.receiver] == [mover.hand]


def test_a_hand_that_a_429_left_empty_is_filled_before_another_is_opened(game):
    mover, telegram = game.mover, game.telegram
    telegram.restart_app(mover.person)
    telegram.group_limit = 3
    for _ in range(2):
        telegram.count_against_limits(game.chat)
        game.wait(4)
    mover.tap("My hand")
    assert mover.hand is None
    game.wait(51)
    mover.tap("My hand", game.table)
    game.wait(2)
    assert "Your turn" in mover.hand.text


def test_a_429_stands_although_a_call_made_with_it_worked(game):
    mover = game.mover.id

    def fault(method, params):
        is_next = method == "editEphemeralMessageText" and params["receiver_user_id"] != mover
        return (
            {"ok": False, "error_code": 429, "description": "Wait", "parameters": {"retry_after": 30}}
            if is_next
            else None
        )

    game.telegram.fault = fault
    game.mover.play()
    game.wait(29)
    assert sum(call.status == 429 for call in game.telegram.calls) == 1


def test_record_under_a_429_says_to_try_again(game):
    game.play_deal()
    limit_for(game, 30)
    assert "Try again shortly" in game.players[0].tap("Record").text
    game.wait(30)
    game.players[0].tap("Record")
    assert game.players[0].sees[-1].file


@pytest.mark.parametrize("command", ["/help", "/top"])
@pytest.mark.parametrize("met_by", ["/table", "/rules"])
def test_a_public_command_is_not_answered_into_a_429_that_we_know_of(game, met_by, command):
    limit_for(game, 15)
    game.mover.say(met_by)
    before = len(game.telegram.calls)
    game.mover.say(command)
    assert [call for call in game.telegram.calls[before:] if call.params["chat_id"] == game.home] == []
    game.wait(15)
    assert game.mover.say(command)


def test_a_move_in_a_reopened_topic_gets_no_alert():
    with open_room(2, forum=True) as room:
        an, binh = (player.in_topic(7) for player in room.players)
        an.say("/thirteen")
        binh.tap("Join")
        an.tap("Deal")
        mover = an if an.stored().mover.id == an.id else binh
        room.chat.topics[7] = False
        room.wait(30)
        assert "may not write" in mover.tap("My hand").text
        room.chat.topics[7] = True
        room.wait(30)
        answer = mover.play()
        assert answer.text.startswith("You played")
        assert not answer.alert


def test_a_hand_in_the_private_chat_says_that_the_bot_was_kicked_from_the_group(game):
    mover = game.mover.in_private(game.home)
    mover.say("/hand")
    game.deliver(game.telegram.kick_bot(game.chat))
    assert mover.play().text.startswith("I may not write in the group.")
