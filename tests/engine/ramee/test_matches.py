"""Pools and matches for chips."""

import json

import pytest

from engine.cards import parse_cards, parse_rank
from engine.game import Feats
from engine.ramee import arrange
from tests.engine.ramee.deals import COMPLETE, after, dealt, idled, ramee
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
