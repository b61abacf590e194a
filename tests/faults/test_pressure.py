import pytest

from tests.faults.load import play_at_once
from tests.faults.rate_limit import THINK, play_under_limit
from tests.room import open_room


@pytest.mark.parametrize("command", ["/thirteen", "/rummy", "/house"])
@pytest.mark.parametrize("ephemerals_count", [True, False])
def test_a_game_is_finished_under_the_rate_limit(command, ephemerals_count):
    played = play_under_limit(command, 0, ephemerals_count)
    assert (played.refused > 0) == ephemerals_count
    assert played.timed_out == 0
    assert played.seconds <= played.moves * (THINK + 3)


def test_tables_played_at_once_keep_just_their_own_moves():
    with open_room() as room:
        assert all(is_exact for _, is_exact in play_at_once(room, 12))
