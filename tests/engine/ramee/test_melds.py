import json
from random import Random

import pytest

from engine.cards import parse_cards, parse_rank
from engine.ramee.melds import is_joker, is_meld, points_of
from engine.ramee.rules import PRESETS
from tests.engine.ramee import brute_force, deals, hands
from tests.shared_data import shared_text

HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"


@pytest.mark.parametrize(
    ("cards", "wild", "in_ramee", "in_points"),
    [
        ("3S 4S 5S", None, True, True),
        ("3S 4S", None, False, False),
        ("3S 4S 5H", None, False, False),
        ("3S 4S 6S", None, False, False),
        ("3S 4S 4S 5S", None, False, False),
        ("QS KS AS", None, True, True),
        ("AS 2S 3S", None, True, True),
        ("KS AS 2S", None, False, False),
        ("KS JK 2S", None, False, False),
        ("KS AS 2S", "2", True, True),
        ("QS KS AS JK", None, True, True),
        (HEARTS, None, True, True),
        (f"{HEARTS} AH", None, False, False),
        (f"{HEARTS} JK", None, False, False),
        ("7S 7H 7D", None, True, True),
        ("7S 7H JK", None, True, True),
        ("7S 7H 7D 7C", None, True, True),
        ("7S 7S 7H", None, True, False),
        ("KS KH KD KC JK", None, True, False),
        ("KS KS KH KH KD KD KC", None, True, False),
        ("3S 9H 5S", "9", True, True),
        ("3S 9H 5S", "8", False, False),
        ("8S 9S 10S", "9", True, True),
        ("8S 9S JK", "9", True, True),
        ("8S 9S 9H", "9", True, True),
        ("9S 9H 9D", "9", True, True),
        ("9S 9H JK", "9", True, True),
        ("3S 9H 9D", "9", False, True),
        ("3S JK JK 6S", None, False, True),
        ("7S 7H JK JK", None, False, True),
        ("7S 7H JK JK JK", None, False, False),
        ("JK JK JK", None, False, True),
        ("9S JK JK", "9", False, True),
    ],
)
def test_what_makes_a_meld(cards, wild, in_ramee, in_points):
    wild = wild and parse_rank(wild)
    for order in hands.shuffles(parse_cards(cards)):
        assert is_meld(order, wild, PRESETS["ramee"]) is in_ramee
        assert is_meld(order, wild, PRESETS["points"]) is in_points


@pytest.mark.parametrize(("preset", "joker"), [("ramee", 10), ("points", 0)])
def test_what_cards_cost(preset, joker):
    cards = parse_cards("2C 9D 10S JH QH KH AS 5D JK")
    costs = [points_of(card, parse_rank("5"), PRESETS[preset]) for card in cards]
    assert costs == [2, 9, 10, 10, 10, 10, 10, joker, joker]


def test_jokers_are_the_printed_ones_and_the_wild_rank():
    cards = parse_cards("JK 5S 5H 6S")
    assert [is_joker(card, parse_rank("5")) for card in cards] == [True, True, True, False]
    assert [is_joker(card, None) for card in cards] == [True, False, False, False]


@pytest.mark.parametrize("rules", [PRESETS[name] for name in deals.PRESETS], ids=deals.PRESETS)
def test_agrees_with_brute_force(rules):
    random = Random(0)
    tries = [hands.thick(random, random.randint(3, 6)) for _ in range(5000)]
    melds = [hand for hand in tries if is_meld(*hand, rules)]
    assert len(melds) > 150
    assert melds == [hand for hand in tries if brute_force.readings(*hand, rules)]


def test_agrees_with_other_projects():
    every_game = map(json.loads, shared_text("peer_cases.jsonl").splitlines())
    cases = [case for case in every_game if case["ask"] == "is_meld"]
    assert cases
    for case in cases:
        wild = case["wild"] and parse_rank(case["wild"])
        for order in hands.shuffles(parse_cards(case["cards"])):
            assert is_meld(order, wild, PRESETS[case["preset"]]) == case["expect"], case
