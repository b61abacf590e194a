"""What a move asks of DynamoDB, which is most of the bill."""

import pytest

from tests.deals import record_deal
from tests.wiretap import item_size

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
    ordinary = deal.moves[:-1]
    asked = {tuple(call.name for call in move.calls if call.service == "dynamodb") for move in ordinary}
    assert asked == {("GetItem", "PutItem", "PutItem")}


def test_a_table_of_four_is_under_4_kb(deal):
    writes = [call for each in deal.invocations for call in each.calls if call.name == "PutItem"]
    assert max(item_size(write.params["Item"]) for write in writes) < 4096
