"""Nothing that somebody without a seat does can delay a player or flood the group."""

import pytest

from tests.room import open_room


def writes(room, since):
    calls = room.telegram.calls[since:]
    return [call for call in calls if call.method.startswith(("send", "edit"))]


def second_match(room):
    """Two people play. Gives an onlooker, the first match's lobby and its result."""
    host = room.open_lobby(seated=2)
    lobby = room.table
    host.tap("Deal")
    room.play_deal(think=0)
    result = room.table
    host.tap("Change setup")
    host.tap("Deal")
    for player in room.players[:2]:
        player.tap("My hand")
    room.wait(61)
    return room.players[3], lobby, result


@pytest.mark.slow
@pytest.mark.parametrize(
    "act",
    [
        *("Rules", "How to play", "Record", "Deal", "/help", "/rules", "/top", "/stats", "/nextgame"),
        *("/table", "/thirteen", "/pause", "/end", "/hand", "/language"),
    ],
)
def test_an_onlooker_cannot_use_up_the_groups_limit(room, act):
    onlooker, lobby, result = second_match(room)
    room.telegram.group_limit, before = 20, len(room.telegram.calls)
    for number in range(22):
        if act.startswith("/"):
            onlooker.say(act, ephemeral=number % 2)
        else:
            onlooker.tap(act, {"Rules": room.table, "Record": result}.get(act, lobby))
    assert len(writes(room, before)) <= 5
    room.mover.play()
    assert "Your turn" in room.mover.hand.text


def test_an_onlooker_in_another_topic_cannot_either():
    with open_room(forum=True) as room:
        room.start(seated=2)
        before = len(room.telegram.calls)
        for number in range(22):
            room.players[3].in_topic(number + 2).say("/help")
        assert len(writes(room, before)) == 3 + 1  # the last says that the rest are held back


def test_an_onlooker_is_told_to_wait_and_a_player_is_not(room):
    onlooker = room.players[3]
    room.start(seated=2)
    answers = [onlooker.tap("Rules").text for _ in range(4)]
    assert answers[:3] == ["", "", ""]
    assert "Try again shortly" in answers[3]
    assert room.mover.say("/rules")
    room.wait(61)
    assert onlooker.say("/rules")


def test_onlookers_get_nothing_while_the_game_is_at_the_limit(room):
    room.start(seated=2)
    room.telegram.group_limit = 0
    room.mover.play()
    room.telegram.group_limit = None
    room.wait(90)
    assert "Try again shortly" in room.players[3].tap("Rules").text


def test_between_games_each_person_is_answered_ten_times_a_minute(room):
    assert [len(room.players[0].say("/help")) for _ in range(12)] == [1] * 11 + [0]
    assert room.players[1].say("/help")
    assert all(room.players[0].in_private().say("/help") for _ in range(12))


def test_a_held_reply_to_an_onlooker_does_not_hold_up_the_table(room):
    room.start(seated=2)
    leases = []
    room.start_the_bot()
    room.telegram.fault = lambda method, params: leases.append(room.chat_state().delivery.lease)
    room.now += 20  # the reminder is due, so the onlooker's update takes the lease
    room.players[3].say("/help", ephemeral=True)
    assert [bool(lease) for lease in leases] == [True, False]


@pytest.mark.parametrize("seat", [0, 3], ids=["player", "onlooker"])
def test_a_page_that_an_old_server_makes_public_is_posted_once(seat):
    with open_room(env={"PRIVATE_HANDS": "1"}) as room:
        room.telegram.knows_ephemeral = False
        room.open_lobby(seated=2)
        lobby = room.table
        for _ in range(10):
            answer = room.players[seat].tap("How to play", lobby)
            room.wait(30)
        assert len(room.public()) == 2
        assert "further up" in answer.text
