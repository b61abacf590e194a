import pytest

from tests.faults.simulation import simulate


@pytest.mark.parametrize("seed", range(20))
def test_every_promise_holds_under_faults(seed):
    simulate(seed)


def test_the_simulation_notices_a_store_without_its_version_check():
    with pytest.raises(AssertionError, match=r"back in time|was lost"):
        for seed in range(10):
            simulate(seed, checks_version=False)
