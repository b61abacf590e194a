import json
from collections import Counter
from dataclasses import replace

import pytest

from engine.cards import JOKER, cards_text, parse_cards, parse_rank
from engine.ramee.arrange import arrange, discards, winning_discards
from engine.ramee.rules import PRESETS
from tests.engine.ramee import brute_force, deals, hands
from tests.sampling import only_in_full, sample_size
from tests.shared_data import shared_text

RAMEE, POINTS = PRESETS["ramee"], PRESETS["points"]
each_preset = pytest.mark.parametrize("rules", [PRESETS[name] for name in deals.PRESETS], ids=deals.PRESETS)
each_maker = pytest.mark.parametrize("maker", hands.MAKERS)


def arranged(text, wild=None, rules=RAMEE):
    wild = wild and parse_rank(wild)
    (only,) = {arrange(order, wild, rules) for order in hands.shuffles(parse_cards(text))}
    assert_sound(only, parse_cards(text), wild, rules)
    return only


def rows(arrangement):
    """Each meld as text, with a star on the cards that stand for another."""
    return [
        " ".join(f"{card}{'*' * (at in meld.jokers)}" for at, card in enumerate(meld.cards))
        for meld in arrangement.melds
    ]


def without(cards, card):
    return list((Counter(cards) - Counter([card])).elements())


def assert_sound(arrangement, cards, wild, rules):
    melded = [card for meld in arrangement.melds for card in meld.cards]
    assert sorted([*melded, *arrangement.strays]) == sorted(cards)
    for meld in arrangement.melds:
        assert ("pure" if meld.is_pure else meld.kind) in brute_force.readings(meld.cards, wild, rules)
        assert all(meld.cards[at] == JOKER or meld.cards[at].rank == wild for at in meld.jokers)
        assert rules.many_jokers or len(meld.jokers) <= 1
        naturals = {at: card.rank for at, card in enumerate(meld.cards) if at not in meld.jokers}
        if meld.kind == "run":
            starts = range(len(hands.LINE) - len(meld.cards) + 1)
            assert any(all(hands.LINE[low + at] == rank for at, rank in naturals.items()) for low in starts)
        else:
            assert len(set(naturals.values())) == 1

    runs = [meld for meld in arrangement.melds if meld.kind == "run"]
    pure = [run for run in runs if run.is_pure]
    has_its_runs = bool(pure) and len(runs) >= rules.runs_needed
    assert arrangement.can_declare == (has_its_runs and not arrangement.strays)
    if has_its_runs or not rules.melds_need_runs:
        assert arrangement.counted == arrangement.strays
    else:
        assert sorted([*arrangement.counted, *(pure[0].cards if pure else ())]) == sorted(cards)
    loss = sum(brute_force.cost(card, wild, rules) for card in arrangement.counted)
    assert arrangement.points == min(loss, rules.cap or loss)


@pytest.mark.parametrize(
    ("cards", "wild", "points", "can_declare"),
    [
        ("3S 4S 5S 7H 7D 7C 9D 10D JD QD 2C QS KH", None, 22, False),
        ("3S 4S 5S 7H 7D 7C 9D 10D JD QD KC KS KH", None, 0, True),
        ("AS 2S 3S QS KS AS 5H 5D 5C", None, 0, True),
        ("AS 2S 3S QS KS", None, 5, False),
        ("KS AS 2S", None, 22, False),
        ("8S 9S 10S 4H 4D 4C KH KD JK", "9", 0, True),
        ("8S 9H 10S 4H 4D 4C KH KD JK", "9", 0, False),
        ("8S 9S JK 2H 3H 4H KH KD KC", "9", 0, True),
        ("KS KH KD KC JK 2H 3H 4H 5H", None, 0, True),
        ("KS KS KS KS KH KH KD 2H 3H 4H", None, 0, True),
        ("2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH", None, 0, True),
        ("2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH AH", None, 0, True),
        ("3S 4S 5S 3S 4S 5S", None, 0, True),
        ("3S 4S 5S 7H 7D 7C JK", None, 0, True),
        ("3S 4S 5S 7H 7D 7C JK JK", None, 0, False),
        ("3S 4S 5S 7H 7D 7C JK JK JK", None, 10, False),
        ("3S 4S 5S JK JK", None, 10, False),
        ("JK JK JK 2S", "2", 40, False),
        ("", None, 0, False),
    ],
)
def test_ramee_hands(cards, wild, points, can_declare):
    arrangement = arranged(cards, wild)
    assert (arrangement.points, arrangement.can_declare) == (points, can_declare)


@pytest.mark.parametrize(
    ("cards", "wild", "points", "can_declare"),
    [
        ("3S 4S 5S 8H JK 10H KS KH KD 2C 2D 2H 2S", None, 0, True),
        ("3S 4S 5S 6S 7S 8S KS KH KD 2C 2D 2H 2S", None, 0, True),
        ("3S 4S 5S JK JK 9D KS KH KD 2C 2D 2H 2S", "9", 0, True),
        ("3S 4S 5S 8H 8D 8C KS KH KD 2C 2D 2H JK", None, 60, False),
        ("3S 4S 5S 8H 8D 8C KS KH KD 2C 2D 2H 8S", None, 68, False),
        ("2S JK 4S 3H 3D 3C 6S 6H 6D 2C 2D 9H 6C", None, 52, False),
        ("10S JK QS KH KD KC AS AH AD 8C 8D 8H 8S", None, 80, False),
        ("3S 4S 5S 8H 9H 10H KS KS KD 2C 2D 2H 2S", None, 30, False),
        ("3S 4S 5S 8H 9H 10H JH KS KH KD KC JK JK", None, 0, True),
        ("3S 4S 5S JK", None, 0, False),
    ],
)
def test_points_hands(cards, wild, points, can_declare):
    arrangement = arranged(cards, wild, POINTS)
    assert (arrangement.points, arrangement.can_declare) == (points, can_declare)


@pytest.mark.parametrize(
    ("cards", "wild", "melds"),
    [
        ("5S JK 7S", None, ["5S JK* 7S"]),
        ("5S 6S JK", None, ["5S 6S JK*"]),
        ("KS AS JK", None, ["JK* KS AS"]),
        ("AS JK 3S", None, ["AS JK* 3S"]),
        ("8S 9S 10S", "9", ["8S 9S 10S"]),
        ("8S 9S JK", "9", ["8S 9S JK*"]),
        ("8S 9H 10S", "9", ["8S 9H* 10S"]),
        ("2S 2H 2D 5C 7C JK JH QH KH", None, ["JH QH KH", "5C JK* 7C", "2S 2D 2H"]),
    ],
)
def test_melds_read_in_order_with_jokers_in_their_places(cards, wild, melds):
    assert rows(arranged(cards, wild)) == melds


def test_the_cheapest_split_need_not_hold_the_pure_run():
    arrangement = arranged("3S 4S 5S 5H 5D")
    assert (rows(arrangement), arrangement.points) == (["5S 5D 5H"], 7)


def test_of_two_equally_cheap_splits_the_one_with_a_pure_run_is_shown():
    assert rows(arranged("JS QS KS JH JD")) == ["JS QS KS"]


def test_melds_that_do_not_count_yet_are_still_shown():
    arrangement = arranged("3S 4S 5S KS KH KD 9C", rules=POINTS)
    assert rows(arrangement) == ["3S 4S 5S", "KS KD KH"]
    assert (cards_text(arrangement.strays), cards_text(arrangement.counted)) == ("9C", "9C KS KD KH")


def test_too_many_cards_are_refused():
    with pytest.raises(ValueError, match="at most 22 cards"):
        arrange([JOKER] * 23, None, RAMEE)


def test_agrees_with_other_projects():
    every_game = map(json.loads, shared_text("peer_cases.jsonl").splitlines())
    cases = [case for case in every_game if case["game"] == "ramee" and case["ask"] != "is_meld"]
    assert {case["ask"] for case in cases} == {"complete", "points"}
    for case in cases:
        arrangement = arranged(case["cards"], case["wild"], PRESETS[case["preset"]])
        answer = arrangement.points if case["ask"] == "points" else arrangement.can_declare
        assert answer == case["expect"], case


def some_hands(maker, size, count):
    return hands.seeded(maker, size, sample_size(max(1, count // 15), full=count))


def assert_agrees_with_brute_force(cards, wild, rules):
    arrangement = arrange(cards, wild, rules)
    assert_sound(arrangement, cards, wild, rules)
    assert brute_force.verdict(arrangement, wild, rules) == brute_force.solve(cards, wild, rules), (
        cards,
        wild,
    )


@pytest.mark.slow
@each_preset
@each_maker
@pytest.mark.parametrize(("size", "count"), [(9, 600), (13, 70), (14, 30)])
def test_agrees_with_brute_force(rules, maker, size, count):
    for cards, wild in some_hands(maker, size, count):
        assert_agrees_with_brute_force(cards, wild, rules)


@each_preset
@pytest.mark.parametrize("maker", [hands.dealt, hands.nearly_complete])
def test_agrees_with_brute_force_on_21_cards(rules, maker):
    for cards, wild in some_hands(maker, 21, 4):
        assert_agrees_with_brute_force(cards, wild, rules)


@pytest.mark.parametrize(
    "field", ["many_jokers", "strict_sets", "runs_needed", "joker_points", "melds_need_runs"]
)
def test_each_rule_works_apart_from_its_preset(field):
    for rules, other in (RAMEE, POINTS), (POINTS, RAMEE):
        mixed = replace(rules, **{field: getattr(other, field)})
        for maker in hands.MAKERS:
            for cards, wild in some_hands(maker, 9, 40):
                assert_agrees_with_brute_force(cards, wild, mixed)


@each_preset
@each_maker
@pytest.mark.parametrize(("size", "count"), [(10, 60), (14, 30), *only_in_full((22, 2))])
def test_discards_agree_with_arranging_what_is_left(rules, maker, size, count):
    uncapped = replace(rules, cap=None)
    for cards, wild in some_hands(maker, size, count):
        left = {card: arrange(without(cards, card), wild, uncapped) for card in sorted(set(cards))}
        assert discards(cards, wild, rules) == {card: rest.points for card, rest in left.items()}
        assert winning_discards(cards, wild, rules) == tuple(card for card in left if left[card].can_declare)


@pytest.mark.parametrize(
    ("cards", "winners"),
    [
        ("3S 4S 5S 7H 7D 7C KD", "KD"),
        ("3S 4S 5S 6S 7H 7D 7C", "3S 6S"),
        ("3S 4S 4S 5S 7H 7D 7C", "4S"),
        ("3S 4S 5S 7H 7D KD 2C", ""),
        ("3S JK 5S 7H 7D 7C KD", ""),
    ],
)
def test_winning_discards(cards, winners):
    assert cards_text(winning_discards(parse_cards(cards), None, RAMEE)) == winners


@each_preset
@each_maker
@pytest.mark.parametrize(("size", "count"), [(10, 100), (14, 80), (22, 3)])
def test_a_stray_comes_and_goes_without_moving_the_melds(rules, maker, size, count):
    """Read one way this is a discard, and the other way a draw that the new split does not use."""
    for cards, wild in some_hands(maker, size, count):
        arrangement = arrange(cards, wild, rules)
        for stray in set(arrangement.strays):
            assert arrange(without(cards, stray), wild, rules).melds == arrangement.melds, (
                cards,
                wild,
                stray,
            )
