import json

import pytest

from tests.engine.ramee.deals import after, idled, ramee


@pytest.fixture
def dumped():
    deal = idled(ramee.deal(ramee.presets["points"], 6, b"seed"), 30)
    return ramee.dump(after(deal, "drop", "draw stock"))


def test_the_longest_deal_is_stored_in_little():
    deal = idled(ramee.deal(ramee.presets["ramee"], 8, bytes(32)), 8 * 60)
    assert len(deal.history) == 960
    assert len(json.dumps(ramee.dump(deal))) < 6500
    assert ramee.load(ramee.dump(deal)) == deal


@pytest.mark.parametrize(
    ("field", "damage", "problem"),
    [
        ("stock", lambda stock: stock.partition(" ")[2], "do not add up"),
        ("open_pile", lambda pile: f"{pile} JK", "do not add up"),
        ("hands", lambda hands: hands[::-1], "seat 1 cannot hold 13"),
        ("drawn", lambda card: None, "does not fit"),
        ("to_move", lambda seat: 0, "seat 0 is out"),
        ("out", lambda out: ["asleep", *out[1:]], "no known reason"),
        ("penalties", lambda penalties: penalties[1:], "not of 6 seats"),
        ("history", lambda moves: f"7s {moves}", "no seat 7"),
        ("history", lambda moves: f"0s4C {moves}", "not a stored move"),
    ],
)
def test_a_deal_that_does_not_hang_together_is_refused(dumped, field, damage, problem):
    with pytest.raises(ValueError, match=problem):
        ramee.load(dumped | {field: damage(dumped[field])})
