from unittest import mock

import pytest

from bot.chat.screens import table as table_screens
from bot.words.games import WORDS
from tests.faults.simulation import simulate

LATECOMER = 63
"""A game in which somebody is seated at the second deal."""
HELD_CALL = 1604
"""One in which a call from the first deal arrives in the second."""


@pytest.mark.parametrize("seed", [*range(10), LATECOMER, HELD_CALL])
def test_every_promise_holds_under_faults(seed):
    simulate(seed)


def test_the_simulation_notices_a_store_without_its_version_check():
    with pytest.raises(AssertionError, match=r"back in time|was lost"):
        for seed in range(10):
            simulate(seed, checks_version=False)


@pytest.mark.parametrize("seed", range(3), ids=["thirteen", "ramee", "house"])
def test_the_simulation_notices_a_card_on_the_table(seed):
    def seat_line(table, view, seat):
        return " ".join(map(WORDS[table.game.name].card_label, table.view(seat).hand[:1]))

    with (
        mock.patch.object(table_screens, "_seat_line", seat_line),
        pytest.raises(AssertionError, match="leaked"),
    ):
        simulate(seed)
