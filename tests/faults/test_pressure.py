import pytest

from tests.faults.load import play_at_once
from tests.faults.rate_limit import THINK, play_under_limit
from tests.room import open_room

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("command", ["/thirteen", "/rummy", "/house"])
@pytest.mark.parametrize("ephemerals_count", [True, False])
def test_a_game_is_finished_under_the_rate_limit(command, ephemerals_count):
    played = play_under_limit(command, 0, ephemerals_count)
    assert (played.refused > 0) == ephemerals_count
    assert played.timed_out == 0
    assert played.seconds <= played.moves * (THINK + 3)


def test_at_an_ordinary_speed_the_pace_holds_up_no_move():
    """All that is lost is the wait after the first 429, which is under a minute."""
    played = play_under_limit("/thirteen", 1, ephemerals_count=True, in_lobby=0, think=10)
    assert played.moves > 30
    assert played.refused > 0
    assert played.seconds < played.moves * 10 + 60


def test_a_busy_minute_after_a_rest_keeps_inside_the_limit():
    steady, rested = (
        play_under_limit("/thirteen", 2, True, think=2, rests=rests) for rests in ((), (17, 35, 53))
    )
    assert rested.moves > 53
    assert rested.refused == steady.refused


def test_tables_played_at_once_keep_just_their_own_moves():
    with open_room() as room:
        assert all(is_exact for _, is_exact in play_at_once(room, 12))
