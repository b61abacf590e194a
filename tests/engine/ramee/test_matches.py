"""Pools and matches for chips."""

import json
from dataclasses import replace

import pytest

from engine.cards import parse_cards, parse_rank
from engine.game import Feats, Opening
from engine.ramee import DROP, arrange
from tests.bench.bench_points import leads
from tests.engine.ramee.deals import (
    COMPLETE,
    MATCH_PRESETS,
    after,
    chosen,
    dealt,
    ends_and_adds_up,
    idled,
    mover_view,
    ramee,
)
from tests.sampling import sample_size
from tests.shared_data import shared_text

COUNTS_93 = "KS QH JD 10C AS KH QD JC 10S 3D"


def against(totals, deal):
    """The points against each player of a pool after this deal."""
    return [total - score for total, score in zip(totals, ramee.scores(deal), strict=True)]


def still_in_and_rejoin_total(totals, deal):
    pool, points = ramee.match_rules(deal.rules), [-total for total in totals]
    still_in = pool.seats_in(points, 1)
    total = pool.rejoin_total([points[seat] for seat in still_in])
    return still_in, total and -total


def test_the_rule_books_pool_101():
    deal = dealt(COMPLETE, "2C", "3C", COUNTS_93, preset="pool101")
    deal = after(idled(after(idled(deal, 1), "drop"), 3), "drop")
    deal = after(idled(deal, 1), "draw stock", "declare 7C")
    assert against([30, 45, 61, 20], deal) == [30, 65, 101, 100]
    assert still_in_and_rejoin_total([30, 65, 101, 100], deal) == ([0, 1, 3], None)


def test_the_rule_books_pool_201():
    deal = dealt(COMPLETE, "2C", "3C", preset="pool201", first=1)
    deal = after(deal, "drop", "draw stock", "declare KD")
    assert against([120, 149, 160], deal) == [120, 174, 240]
    assert still_in_and_rejoin_total([120, 174, 240], deal) == ([0, 1], 175)


@pytest.mark.parametrize(
    ("preset", "tie_break", "scores", "feats"),
    [
        ("deals", False, (12, -12), Feats(points=12, merit=12)),
        ("deals", True, (0, 0), Feats()),
        ("pool101", False, (0, -12), Feats()),
    ],
)
def test_a_winner_is_remembered_only_for_what_they_collected(preset, tie_break, scores, feats):
    end = after(dealt(COMPLETE, "2C KH", preset=preset, tie_break=tie_break), "draw stock", "declare KD")
    assert (ramee.scores(end), ramee.feats(ramee.view(end, None), 0)) == (scores, feats)


def test_pool_hands_are_counted_as_other_projects_count_them():
    every_game = map(json.loads, shared_text("scoring_cases.jsonl").splitlines())
    cases = [case for case in every_game if case["preset"] in ("pool101", "pool201", "deals")]
    assert cases
    for case in cases:
        hand = arrange(parse_cards(case["cards"]), parse_rank(case["wild"]), ramee.presets[case["preset"]])
        assert {"points": hand.points, "complete": hand.can_declare}[case["ask"]] == case["expect"], case


HOPELESS = "2S 5S 8S QS 3H 6H JH 2D 5D KD 4C 7C KC"
DOUBTFUL = "2S 3S 8S QS 5H 6H JH 2D 5D KD 4C 7C JK"


def first_turn(hand, preset="pool101", against=0, seats=3, open_card="10D", **options):
    deal = dealt(hand, *["AC"] * (seats - 1), preset=preset, open_card=open_card, **options)
    return mover_view(replace(deal, totals=(-against, *[0] * (seats - 1))))


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(
    ("view", "drops"),
    [
        *((first_turn(HOPELESS, preset), True) for preset in MATCH_PRESETS),
        (first_turn(HOPELESS, "points"), False),
        (first_turn(HOPELESS, "deals", seats=2), False),
        (first_turn(HOPELESS, "deals", tie_break=True), False),
        (first_turn(HOPELESS, drop_costs=(60, 70)), False),
        (first_turn(HOPELESS, open_card="JK"), False),
        (first_turn(HOPELESS, against=80), True),
        (first_turn(HOPELESS, against=81), False),
        (first_turn(DOUBTFUL), False),
        (first_turn(DOUBTFUL, against=75), True),
        (first_turn(f"{COMPLETE} QS JH 2D 5D KD 4C 7C", against=75), False),
    ],
)
def test_a_computer_drops_a_hopeless_hand_but_never_out_of_the_pool(level, view, drops):
    assert (chosen(level, view) == DROP) == drops


def test_a_pools_totals_are_stored_and_seen():
    deal = ramee.deal(ramee.presets["pool101"], 2, b"seed", Opening(totals=(-30, -85)))
    assert ramee.view(ramee.load(ramee.dump(deal)), None).totals == (-30, -85)
    with pytest.raises(ValueError, match="a table of 2 cannot have 1 totals"):
        ramee.load(ramee.dump(deal) | {"totals": [0]})


@pytest.mark.parametrize("preset", MATCH_PRESETS)
def test_random_deals_end_and_add_up(preset):
    assert all(ends_and_adds_up(preset, number) for number in range(sample_size(10, full=50)))


def test_a_player_gains_nothing_on_itself_over_duplicate_deals():
    assert leads("ramee", MATCH_PRESETS, 3, "normal", "normal", 0) == pytest.approx([0, 0, 0])
