import json

import pytest

from tests.engine.thirteen.deals import after, mover_view, thirteen


def played_slowly(seats):
    """Safe moves shed one card a round, which makes for the longest histories."""
    rules = thirteen.switched(thirteen.presets["classic"], "scoring", "places")
    deal = thirteen.deal(rules, seats, b"seed")
    while thirteen.to_move(deal) is not None:
        deal = after(deal, str(thirteen.safe_move(mover_view(deal))))
    return deal


@pytest.fixture
def dumped():
    return thirteen.dump(played_slowly(4))


@pytest.mark.parametrize(("seats", "most_bytes"), [(4, 1500), (8, 4000)])
def test_a_long_deal_is_stored_in_little(seats, most_bytes):
    assert len(json.dumps(thirteen.dump(played_slowly(seats)))) < most_bytes


@pytest.mark.parametrize(
    ("field", "damage", "problem"),
    [
        ("dealt", lambda hands: [hands[0].partition(" ")[2], *hands[1:]], "not 13 cards"),
        ("dealt", lambda hands: [hands[1], *hands[1:]], "the pack does not"),
        ("dealt", lambda hands: hands[:1], "not 1"),
        ("moves", lambda moves: moves[1:], "leader cannot pass"),
        ("moves", lambda moves: [*moves, ""], "deal is over"),
    ],
)
def test_a_deal_that_could_not_have_happened_is_refused(dumped, field, damage, problem):
    with pytest.raises(ValueError, match=problem):
        thirteen.load(dumped | {field: damage(dumped[field])})
