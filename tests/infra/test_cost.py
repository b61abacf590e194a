"""What a move asks of DynamoDB, the queue and Telegram, which make up the bill."""

from itertools import pairwise

import pytest

from tests.deals import calls_until_the_next_hand, record_deal
from tests.wiretap import item_size

pytestmark = pytest.mark.slow

LONG_NAMES = (
    "Nguyễn Thị Phương Thảo",
    "Александра Владимировна",
    "வெங்கடசுப்பிரமணியன்",
    "🐉 Trần Đức 🎴",
)


@pytest.fixture(scope="module")
def deal():
    return record_deal("thirteen", seed=0, names=LONG_NAMES)


def test_a_move_is_one_read_and_two_writes(deal):
    ordinary = [filter(is_for_a_chat, move.calls) for move in deal.moves[:-1]]
    assert {tuple(call.name for call in calls) for calls in ordinary} == {("GetItem", "PutItem", "PutItem")}


def is_for_a_chat(call):
    return call.service == "dynamodb" and not call.reads_the_access_list


def test_the_access_list_is_read_once_a_minute_at_most(deal):
    times = [each.now for each in deal.invocations for call in each.calls if call.reads_the_access_list]
    assert min(later - earlier for earlier, later in pairwise(times)) >= 60


def test_a_table_of_four_is_under_4_kb(deal):
    writes = [call for each in deal.invocations for call in each.calls if call.name == "PutItem"]
    assert max(item_size(write.params["Item"]) for write in writes) < 4096


def test_a_move_is_one_round_trip_to_telegram(deal):
    assert {move.round_trips for move in deal.moves[:-1]} == {1}
    assert all(calls_until_the_next_hand(move) for move in deal.moves[:-1])


def test_one_alarm_serves_two_moves_and_writes_once_if_it_sends_nothing(deal):
    alarms = [each for each in deal.invocations if each.function == "clock"]
    assert len(alarms) <= len(deal.moves) / 2
    silent = [alarm for alarm in alarms if not alarm.round_trips]
    assert max(sum(call.name == "PutItem" for call in alarm.calls) for alarm in silent) == 1


def test_the_stand_in_for_moto_is_asked_just_what_moto_is(deal):
    def asked(recording):
        return [call.action for each in recording.invocations for call in each.calls]

    assert asked(record_deal("thirteen", seed=0, on="sqlite", names=LONG_NAMES)) == asked(deal)
