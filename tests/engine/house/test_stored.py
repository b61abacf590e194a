import pytest

from engine.house import Rules
from tests.engine.house.deals import after, at_random, deflated_size, house, played


def test_a_late_game_of_six_is_stored_in_little():
    ends = [list(played(at_random, 6, seed))[-1] for seed in range(10)]
    assert max(map(deflated_size, ends)) < 2000


@pytest.mark.parametrize(
    ("field", "damaged", "problem"),
    [
        ("deck", "F1", "do not add up"),
        ("turns", ["0lF1 F1 F1"], "do not add up"),
        ("turns", ["0lF1 F1"], "not a set"),
        ("turns", ["0d7F1"], "no seat 7"),
        ("turns", ["0dF1"], "cannot be read"),
        ("turns", ["0r4"], "cannot be read"),
        ("turns", [], "not one of this game"),
        ("points", [0, 0, 0], "not 4 numbers"),
        ("left", [[1, "empty"]], "not those without cards"),
        ("left", [[1, "bored"]], "no known way"),
        ("to_move", None, "does not fit"),
        ("draws_left", 1, "does not fit"),
        ("gained", "G1 G1 G1", "not in the mover's hand"),
    ],
)
def test_a_game_that_does_not_hang_together_is_not_loaded(field, damaged, problem):
    dumped = house.dump(after(house.deal(Rules(), 4, b"seed"), "draw 0"))
    with pytest.raises(ValueError, match=problem):
        house.load(dumped | {field: damaged})


def test_a_deck_that_holds_the_devil_is_not_loaded():
    dumped = house.dump(house.deal(Rules(), 4, b"seed"))
    hands = [hand.removesuffix(" DEVIL") for hand in dumped["hands"]]
    with pytest.raises(ValueError, match="never enters"):
        house.load(dumped | {"hands": hands, "deck": "DEVIL"})
