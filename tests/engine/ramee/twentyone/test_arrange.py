from collections import Counter
from dataclasses import replace

import pytest

from engine.cards import parse_cards, without
from engine.ramee import arrange, discards, is_joker, is_meld, winning_discards
from engine.ramee.arrange import melds_to_declare
from tests.engine.ramee.hands import shuffles
from tests.engine.ramee.twentyone import brute_force, hands
from tests.engine.ramee.twentyone.deals import COMPLETE, COUNTS_36, SCATTERED
from tests.engine.ramee.twentyone.hands import RULES

each_maker = pytest.mark.parametrize("maker", hands.MAKERS)


def card(text):
    return parse_cards(text)[0]


def arranged(text, cut="8H", rules=RULES):
    (only,) = {arrange(order, card(cut), rules) for order in shuffles(parse_cards(text))}
    return only


def among_strays(text):
    """Made up to 21 with cards that hold no pure run, no twins and no joker."""
    cards = text.split()
    return " ".join([*cards, *(other for other in SCATTERED.split() if other not in cards)][:21])


@pytest.mark.parametrize(
    ("cut", "jokers"),
    [
        ("8H", "JK 8S 8C 8D 8H 7H 9H"),
        ("AD", "JK AS AC AD AH KD 2D"),
        ("KC", "JK KS KC KD KH QC AC"),
        ("2S", "JK 2S 2C 2D 2H AS 3S"),
        ("JK", "JK AS AC AD AH KS 2S"),
    ],
)
def test_the_jokers_are_the_cut_rank_the_upper_the_lower_and_the_printed_ones(cut, jokers):
    assert {each for each in hands.packs_less(card(cut)) if is_joker(each, card(cut))} == set(
        parse_cards(jokers)
    )


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("KC KC KC", True),
        ("JK JK JK", True),
        ("KC KC JK", False),
        ("KC KC KC JK", False),
        ("KC KC KD", False),
        ("KC KC", False),
        ("2S 7H 4S", True),
        ("2S 7D 4S", False),
        ("QS 9H 8D", True),
    ],
)
def test_what_is_a_meld(cards, expected):
    assert is_meld(parse_cards(cards), card("8H"), RULES) is expected


def test_the_rule_books_counts():
    assert arranged(COUNTS_36).points == 36
    assert arranged(COUNTS_36.replace("KC", "KH", 1)).points == 116


@pytest.mark.parametrize(
    ("cards", "value"),
    [
        ("7H 9H 9H", 40),
        ("7H 8H 9H 9H", 110),
        ("8H", 10),
        ("8S JK 7D", 0),
        ("9H 9H 9H 7H 7H", 80),
        ("7H 7H 8H 8H 9H 9H 9H", 310),
    ],
)
def test_value_cards(cards, value):
    assert arranged(among_strays(cards)).value == value


def test_three_marriages_need_a_printed_joker_cut():
    assert arranged("KS AS 2S " * 3, cut="JK").value == 500


@pytest.mark.parametrize(
    ("cards", "points", "can_declare"),
    [
        ("", 120, False),
        ("2S 2S 4S 4S 6S 6S 10S 10S QS QS", 120, False),
        ("2S 2S 4S 4S 6S 6S 10S 10S QS QS 3C 3C", 2, False),
        ("2S 2S 2S 4S 4S 6S 6S 10S 10S JK JK 8D 8D", 2, False),
        ("2S 2S 4S 4S 6S 6S 10S 10S QS QS 3C 3C 5C 5C", 2, False),
        ("2S 2S 2S 4S 4S 6S 6S 10S 10S QS QS 3C 3C 5C 5C 9H 9H", 2, True),
        ("2S 2S 2S JK JK JK", 2, False),
        ("2S 2S 2S JK JK JK 8D 8D 8D", 2, True),
        ("JK JK 8S 8S 8C 8D 9H", 2, False),
        ("JK JK 8S 8S 8C 8D 9H 9H", 2, True),
    ],
)
def test_special_declarations_and_the_least_payment(cards, points, can_declare):
    found = arranged(among_strays(cards))
    assert (found.points, found.can_declare) == (points, can_declare)


def test_six_in_a_row_are_two_runs_and_wild_cards_may_be_themselves():
    assert arranged("2S 3S 4S 5S 6S 7S 7H 8H 9H KS KD KH").can_declare
    assert not arranged("2S 3S 4S 5S 6S 7S 7H 8D 9H KS KD KH").can_declare


def test_a_joker_with_no_room_costs_nothing_but_stops_a_declaration():
    found = arranged("2S 3S 4S 2D 3D 4D 2C 3C 4C 6S 6C 6D 6H KS KC KD KH 10S 10C 10D 10H JK")
    assert (found.points, found.can_declare) == (0, False)


def test_a_spare_joker_lengthens_a_meld():
    assert arranged(COMPLETE.replace("2H 3H 4H", "JK 8D 8S")).can_declare
    assert arranged("AS 2S 3S 4D 5D 6D 9C 10C JC KS KD KH JK").can_declare


def test_prices_are_options():
    rules = replace(RULES, least_payment=5, cap=100, value_cards=(1, 2, 3), marriages=(20, 40, 60))
    assert arranged(among_strays("7H 8H 9H 9H"), rules=rules).value == 21
    assert arranged(among_strays("2S 2S 2S JK JK JK"), rules=rules).points == 5
    assert arranged(SCATTERED, rules=rules).points == 100


@each_maker
def test_arrange_agrees_with_brute_force_and_shows_true_melds(maker):
    for cards, cut in hands.seeded(maker, 21, 8) + hands.seeded(maker, 22, 4):
        found = arrange(cards, cut, RULES)
        assert (found.points, found.can_declare, found.value) == brute_force.solve(cards, cut), (cards, cut)
        assert Counter(sum((meld.cards for meld in found.melds), found.strays)) == Counter(cards)
        for meld in found.melds:
            assert meld.kind in ("dublee", "jokers") or is_meld(meld.cards, cut, RULES)
            assert all(is_joker(meld.cards[at], cut) for at in meld.jokers)
            assert not meld.is_pure or brute_force.is_pure(list(map(str, meld.cards)))


@each_maker
def test_the_winning_discards_are_those_that_leave_a_declaration_and_the_first_keeps_most_value(maker):
    for cards, cut in hands.seeded(maker, 22, 6):
        left = {each: arrange(without(cards, [each]), cut, RULES) for each in cards}
        winning = winning_discards(cards, cut, RULES)
        assert set(winning) == {each for each in cards if left[each].can_declare}
        assert all(left[winning[0]].value >= left[each].value for each in winning)


@each_maker
def test_a_stray_goes_without_moving_the_melds_while_another_is_left(maker):
    for cards, cut in hands.seeded(maker, 22, 10):
        melds = melds_to_declare(cards, cut, RULES)
        strays = [
            each
            for each in without(cards, sum((meld.cards for meld in melds), ()))
            if not is_joker(each, cut)
        ]
        if len(strays) > 1 and not arrange(cards, cut, RULES).can_declare:
            assert melds_to_declare(without(cards, strays[:1]), cut, RULES) == melds


def test_discards_are_counted_before_the_cap():
    points = discards(parse_cards(f"{COUNTS_36} KH"), card("8H"), RULES)
    assert (points[card("KH")], points[card("KC")]) == (36, 116)
    assert min(discards(parse_cards(SCATTERED), card("8H"), RULES).values()) > RULES.cap
