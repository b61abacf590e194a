import pytest

from engine.computer import choose
from tests.engine.thirteen.deals import dealt, thirteen


def test_an_unknown_level_is_refused_with_the_levels_that_exist():
    with pytest.raises(ValueError, match="thirteen has no level 'wizard': choose from easy"):
        choose(thirteen, thirteen.view(dealt("3S", "4S"), 0), "wizard", b"seed")


def test_a_seat_that_is_not_to_move_has_no_choice():
    with pytest.raises(ValueError, match="not to move"):
        choose(thirteen, thirteen.view(dealt("3S", "4S"), 1), "easy", b"seed")
