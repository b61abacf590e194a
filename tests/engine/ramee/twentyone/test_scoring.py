from dataclasses import replace

import pytest

from engine.cards import parse_cards
from engine.options import BadOption, option_in, with_options
from engine.ramee.scoring import payments
from tests.engine.ramee.deals import after, idled, mover_view, ramee, refused
from tests.engine.ramee.twentyone.deals import (
    CAPPED_WORTH_110,
    COMPLETE,
    COUNTS_36,
    SCATTERED,
    WORTH_10,
    dealt,
    declared,
    random_deal,
)
from tests.engine.ramee.twentyone.hands import RULES


@pytest.mark.parametrize("seats", RULES.seats)
def test_everyone_gets_21_cards_from_three_packs(seats):
    view = ramee.view(ramee.deal(RULES, seats, b"seed"), 0)
    assert (view.counts, view.stock, view.wild) == ((21,) * seats, 3 * 53 - 21 * seats - 2, view.cut)


def test_the_ace_of_spades_stands_for_a_cut_joker():
    assert (mover_view(dealt(COMPLETE, SCATTERED, cut="JK")).wild,) == parse_cards("AS")


def test_the_rule_books_deal():
    deal = idled(dealt(WORTH_10, COUNTS_36, CAPPED_WORTH_110, SCATTERED), 3)
    end = declared(after(deal, "drop"))
    assert ramee.scores(end) == (96, -156, 90, -30)
    assert payments(end, end.hands) == [
        (156, 30, 0, -90),
        (-36, 0, 0, -120),
        (-120, 0, 0, 210),
        (0, -30, 0, 0),
    ]
    assert ramee.places(end) == (1, 4, 2, 3)


def test_a_player_who_had_no_turn_pays_at_most_70():
    assert ramee.scores(declared(dealt(COMPLETE, SCATTERED, COUNTS_36))) == (106, -70, -36)
    assert ramee.scores(declared(dealt(COMPLETE, SCATTERED, no_turn=50))) == (50, -50)


def test_whoever_is_out_neither_pays_nor_collects_value():
    deal = idled(dealt(CAPPED_WORTH_110, CAPPED_WORTH_110, WORTH_10), 3)
    assert ramee.scores(declared(after(deal, "drop"))) == (-70, -120, 190)


def test_a_void_deal_pays_no_value():
    end = idled(ramee.deal(RULES, 3, b"seed"), 3 * 60)
    assert end.is_void and ramee.scores(end) == (0, 0, 0)


def test_a_special_declaration_wins_whatever_the_other_cards():
    eight_jokers = " ".join(["JK JK JK 8S 8S 8C 8D 8D", *SCATTERED.split()[8:]])
    assert declared(dealt(eight_jokers, COUNTS_36)).winner == 0


def test_a_discarded_upper_joker_cannot_be_taken():
    assert (
        refused(after(dealt(WORTH_10, SCATTERED), "draw stock", "discard 9H"), "draw open")
        == "joker on the pile"
    )


@pytest.mark.slow
def test_random_deals_end_and_sum_to_zero():
    ends = list(map(random_deal, range(40)))
    assert all(sum(ramee.scores(end)) == 0 for end in ends)
    assert any(each.value for end in ends for each in payments(end, end.hands))


def test_every_price_is_a_house_rule_with_the_rule_books_default():
    dumped, prices = ramee.dump_rules(RULES), ramee.menu(RULES).prices
    assert [option_in(dumped, price) for price in prices] == [
        30,
        70,
        120,
        120,
        2,
        70,
        10,
        30,
        50,
        100,
        300,
        500,
    ]
    for price, numbers in prices.items():
        for number in (numbers[0], numbers[-1]):
            assert ramee.load_rules(with_options(dumped, {price: number})) != RULES


@pytest.mark.parametrize(
    "change", [{"joker_points": 10}, {"seats": range(2, 9)}, {"marriages": (100, 300)}], ids=str
)
def test_rules_that_cannot_be_played_are_refused(change):
    with pytest.raises(BadOption):
        replace(RULES, **change)
