import re
from unittest import mock

import pytest

from bot.app import push
from bot.chat.screens import table as table_screens
from bot.games import WORDS
from tests.faults import club
from tests.faults.simulation import simulate
from tests.sampling import sample_size

pytestmark = pytest.mark.slow

LATECOMER = 63
"""A game in which somebody is seated at the second deal."""
SLOW = 37
"""One at the slow pace, in which many copies of an alarm ring together."""
HELD_CALL = 1604
"""One in which a call from the first deal arrives in the second."""


@pytest.mark.parametrize("seed", sorted({*range(sample_size(3, full=10)), SLOW, LATECOMER, HELD_CALL}))
def test_every_promise_holds_under_faults(seed):
    simulate(seed)


def notices(complaint, **options):
    """Whether some seed ends with this complaint. A broken bot may well trip something else first."""
    for seed in range(20):
        try:
            simulate(seed, **options)
        except (AssertionError, ValueError) as failure:
            if re.search(complaint, str(failure)):
                return True
    return False


def test_the_simulation_notices_a_store_without_its_version_check():
    assert notices("back in time|was lost", checks_version=False)


def test_the_simulation_notices_a_page_that_is_not_told():
    with (
        mock.patch("bot.app.push._on_show", lambda stored: None),
        pytest.raises(AssertionError, match="stale"),
    ):
        for seed in (1, 4, 10, 13):
            simulate(seed)


def test_the_simulation_notices_a_frame_sent_to_the_wrong_socket():
    def as_the_host_sees_it(app, stored, person, *rest, shown_to=push.shown_to):
        return shown_to(app, stored, stored.table.seats[0].id, *rest)

    with mock.patch.object(push, "shown_to", as_the_host_sees_it):
        assert notices("leaked")


@pytest.mark.parametrize("seed", range(3), ids=["thirteen", "ramee", "house"])
def test_the_simulation_notices_a_card_on_the_table(seed):
    def seat_line(table, view, seat):
        return " ".join(map(WORDS[table.game.name].card_label, table.view(seat).hand[:1]))

    with (
        mock.patch.object(table_screens, "_seat_line", seat_line),
        pytest.raises(AssertionError, match="leaked"),
    ):
        simulate(seed)


@pytest.mark.parametrize("seed", range(sample_size(1, full=5)))
def test_a_tournament_loses_no_result_and_deals_each_round_once(seed):
    club.tournament(seed)


@pytest.mark.parametrize("seed", range(sample_size(1, full=5)))
def test_a_groups_several_tables_count_each_result_once(seed):
    club.tables(seed)
