import pytest

from engine.house import FACES
from engine.record import read, replay
from tests.engine.house.deals import as_easy, at_random, audited, played
from tests.engine.record.samples import SEEDS
from tests.sampling import sample_size


@pytest.mark.slow
@pytest.mark.parametrize("seats", [4, 5, 6])
def test_random_games_end_with_60_cards_throughout_and_the_devils_holder_last(seats):
    ends = [audited(played(at_random, seats, seed)) for seed in range(70)]
    assert {how for end in ends for _, how in end.left} == {"empty", "points"}


@pytest.mark.parametrize("mixed_points", [1, -1])
@pytest.mark.parametrize("seats", [4, 5, 6])
def test_games_among_easy_players_end(seats, mixed_points):
    for seed in range(sample_size(2, full=10)):
        assert audited(played(as_easy, seats, seed, mixed_points=mixed_points)).to_move is None


@pytest.mark.parametrize(("name", "seats"), [("four", 4), ("five", 5), ("six", 6)])
def test_each_recorded_game_meets_every_face_and_both_ways_of_leaving(name, seats):
    *_, end = replay(read((SEEDS / "house" / f"{name}-players.txt").read_text(encoding="utf-8")))
    assert len(end.hands) == seats
    assert {event.face for event in end.history if event.verb == "roll"} == set(FACES)
    assert {how for _, how in end.left} == {"empty", "points"}
