from tests.conftest import SAMPLED, SLOW
from tests.unpacked import ROOT


def test_the_paths_that_make_quick_thins_out_have_not_moved():
    paths = [part for part in (*SLOW, *SAMPLED) if part.startswith("tests/")]
    assert [path for path in paths if not (ROOT / path).exists()] == []
