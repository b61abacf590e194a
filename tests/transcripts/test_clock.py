import pytest

from bot.app.ports import Alarm
from tests.room import labels, open_room

BLITZ = ["Pace: relaxed", "Pace: fast"]


def moves_made(room):
    return len(room.stored().deal.moves)


def mentions(room):
    return [message for message in room.public() if "tg://user" in message.html]


def test_a_slow_player_is_mentioned_once_and_the_mention_goes_when_they_move(game):
    game.wait(19)
    assert mentions(game) == []
    game.wait(10)
    (mention,) = mentions(game)
    assert f"tg://user?id={game.mover.id}" in mention.html
    assert "My hand" in labels(mention)
    game.wait(90)
    assert mentions(game) == [mention]
    game.mover.play()
    assert mentions(game) == []


@pytest.mark.parametrize(("choices", "seconds"), [([], 120), (["Pace: relaxed"], 45), (BLITZ, 20)])
def test_the_safe_move_is_made_when_time_is_up(room, choices, seconds):
    room.start(choices=choices)
    table = room.stored()
    lowest = table.view(table.mover).hand[0]
    room.wait(seconds - 1)
    assert moves_made(room) == 0
    room.wait(1)
    assert room.stored().deal.moves == (f"play {lowest}",)
    room.wait(seconds)
    assert room.stored().deal.moves[1:] == ("pass",)


def test_at_20_s_a_turn_only_somebody_who_missed_their_last_turn_is_mentioned():
    with open_room(2) as room:
        sleeper = room.start(choices=BLITZ).mover
        room.wait(19.9)
        assert mentions(room) == []
        room.wait(0.1)
        room.mover.play()
        room.wait(9)
        assert (room.mover, mentions(room)) == (sleeper, [])
        room.wait(1)
        assert len(mentions(room)) == 1


def test_at_20_s_a_turn_a_later_question_has_10_s_at_least(room):
    room.start("/ramee", choices=BLITZ)
    room.wait(18)
    room.mover.play(room.stored().game.parse_move("draw stock"))
    room.wait(9)
    assert moves_made(room) == 1
    room.wait(1)
    assert moves_made(room) == 2


def test_an_untimed_table_waits_and_sets_only_the_alarm_for_its_warning(room):
    room.start(choices=[*BLITZ, "Pace: blitz"])
    room.wait(86_400)
    assert moves_made(room) == 0
    assert room.is_at_rest


def test_after_two_silent_rounds_the_table_pauses_until_a_tap(game):
    game.wait(86_400)
    made = moves_made(game)
    assert 8 <= made <= 16
    assert "Paused" in game.table.text
    assert game.is_at_rest

    game.waiting[0].tap("My hand")
    assert "Paused" not in game.table.text
    assert moves_made(game) == made
    game.wait(120)
    assert moves_made(game) > made


def test_early_and_doubled_alarms_are_harmless(game):
    game.wait(30)
    (alarm,) = [alarm for alarm in game.alarms if alarm.due == game.chat_state().delivery.alarm]
    game.alarms.remove(alarm)
    game.ring(alarm)
    game.ring(alarm)
    assert moves_made(game) == 0
    game.wait(90)
    game.ring(alarm)
    assert moves_made(game) == 1


def test_a_tap_settles_what_is_overdue(game):
    game.now += 121
    game.waiting[0].tap("Peek")
    assert moves_made(game) == 1


def test_an_alarm_for_no_table_stores_nothing(room):
    room.ring(Alarm(str(room.home), room.now))
    assert room.stored() is None


def test_the_table_is_edited_every_four_seconds_but_for_one_edit_more_and_catches_up(game):
    first = len(game.telegram.calls)
    for _ in range(10):
        game.wait(1)
        game.mover.play()
    game.wait(4)
    times = [call.time for call in game.telegram.calls[first:] if call.method == "editMessageText"]
    assert 3 <= len(times) <= 2 + (times[-1] - times[0]) // 4
    assert f"▶ {game.mover.name}" in game.table.text


def test_a_time_out_makes_one_move_even_if_that_player_leads_next():
    with open_room(3, seed=7) as room:
        room.start("/thirteen southern")
        for _ in range(38):
            room.mover.play()
        slow = room.mover
        room.wait(120)
        assert room.stored().deal.moves[38:] == ("pass",)
        assert room.mover is slow


@pytest.mark.slow
def test_a_player_who_is_out_of_cards_does_not_keep_a_deserted_table_going(room):
    room.start("/thirteen southern", choices=["Instant wins: on"])
    while not room.stored().view(None).out:
        room.mover.play()
    room.wait(86_400)
    assert "Paused" in room.table.text


def test_a_turn_of_two_questions_has_one_allowance_and_one_mention(room):
    room.start("/ramee")
    mover = room.mover
    room.wait(60)
    mover.play()
    room.wait(59)
    assert (room.mover, mentions(room)) == (mover, [])
    room.wait(1)
    assert room.mover is not mover
