"""Chops, leftovers and frozen players, in the presets `tienlen` and `demla`."""

import json
from dataclasses import replace
from random import Random

import pytest

from engine.cards import parse_cards
from engine.game import Reason
from engine.options import BadOption, option_in, with_options
from engine.thirteen import PASS, instant_win, leftovers
from engine.thirteen.players import normal
from engine.thirteen.scoring import parts, payments
from tests.engine.thirteen.deals import (
    after,
    bomb_rich,
    dealt,
    ends_and_adds_up,
    mover_view,
    refused,
    thirteen,
)
from tests.shared_data import shared_text

TIENLEN = thirteen.presets["tienlen"]
THREE_PAIRS, QUAD, FOUR_PAIRS = "4S 4C 5S 5C 6S 6C", "7S 7C 7D 7H", "8S 8C 9S 9C 10S 10C JS JC"


def played(hands, moves, preset="tienlen", **options):
    """Seat 0 leads. Hands are parted by `|`, and moves by commas, with `-` for a pass."""
    deal = dealt(*hands.split("|"), preset=preset, last_winner=0, instant_wins=False, **options)
    return after(deal, *("pass" if move == "-" else f"play {move}" for move in moves.split(", ")))


def result(deal):
    assert deal.to_move is None
    return thirteen.scores(deal), thirteen.places(deal)


def made_of(deal, seat):
    return parts(payments(deal, deal.hands), seat)


class TestTheRuleBooksExamples:
    def test_the_last_pays_leftovers_to_the_third(self):
        deal = played("3S 7S | 4S 8S | 5S 9S | 6S 2S 2H 9C", "3S, 4S, 5S, 6S, 7S, 8S, 9S")
        assert result(deal) == ((2, 1, 2, -5), (1, 2, 3, 4))
        assert made_of(deal, 2) == {"place": -1, "leftovers": 3}

    def test_the_last_victim_of_a_chain_pays_for_all_of_it(self):
        deal = played(
            f"2H QS | {THREE_PAIRS} KS | {QUAD} 3C | {FOUR_PAIRS} 3S",
            f"2H, {THREE_PAIRS}, {QUAD}, {FOUR_PAIRS}, -, -, -, 3S, QS, KS",
        )
        assert result(deal) == ((1, -1, -11, 11), (2, 3, 4, 1))
        assert [chop.debt for chop in deal.chops] == [2, 5, 9]

    def test_a_frozen_player_pays_the_winner_and_the_other_two_play_on(self):
        deal = played(f"3S 6S | 4S 8S | 5S 2C | 2D {QUAD}", "3S, 4S, 5S, -, 6S, 8S")
        assert result(deal) == ((10, 2, -2, -10), (1, 2, 3, 4))
        assert made_of(deal, 3) == {"leftovers": -6, "frozen": -4}

    def test_chopping_a_last_play_is_free(self):
        deal = played("3S 2H | 4S 9S 9C 9D 9H | 8S 5S 5C 6S 6C 6D 6H 7S 7C", "3S, 4S, 8S, 2H, 9S 9C 9D 9H")
        assert result(deal) == ((2, 4, -6), (1, 2, 3))

    def test_demla(self):
        deal = played(
            f"3S 2S AS | 4S {QUAD} 9S 10D QS KS | 5S 9D 8D 2H | 2D 3C 3D 4C 4D 6C 6D 8C 9C JC QC KC AC",
            f"3S, 4S, 5S, -, 2S, {QUAD}, -, -, 9S, -, -, AS",
            "demla",
        )
        assert result(deal) == ((35, -2, -5, -28), (1, 2, 3, 4))
        assert made_of(deal, 0) == {"cards": 6, "chop": -1, "leftovers": 4, "frozen": 26}


@pytest.mark.parametrize(
    ("cards", "price"),
    [
        ("5S 5C 6S 6C 6D 6H 7S 7C", 4),
        ("5S 5C 6S 6C 6D 6H 7S 7C 8S 8C", 5),
        ("5S 5C 5D 5H 6S 6C 7S 7C 8S 8C", 7),
        ("3S 3C 4S 4C 5S 5C 6S 6C 7S 7C", 6),
        ("3S 3C 4S 4C 5S 5C 6S 6C 7S 7C 8S 8C", 7),
        ("3S 3C 4S 4C 5S 5C QS QC KS KC AS AC", 6),
        ("2S 2C 2D 2H", 6),
        ("", 0),
    ],
)
def test_leftovers_are_the_dearest_split(cards, price):
    assert leftovers(parse_cards(cards), TIENLEN) == price


def test_the_dearest_split_follows_the_house_prices():
    cards = parse_cards("5S 5C 6S 6C 6D 6H 7S 7C 2H")
    assert leftovers(cards, replace(TIENLEN, pair_run_prices=(9, 10, 11, 12), two_prices=(3, 6))) == 15


def test_other_projects_cases():
    cases = [json.loads(line) for line in shared_text("scoring_cases.jsonl").splitlines()]
    ours = [case for case in cases if case["game"] == "thirteen"]
    asks = {"leftovers": leftovers, "instant_win": lambda *given: bool(instant_win(*given))}
    assert ours
    for case in ours:
        answer = asks[case["ask"]](parse_cards(case["cards"]), thirteen.presets[case["preset"]])
        assert answer == case["expect"], case


class TestChops:
    def test_several_twos_add_up_and_a_two_on_a_two_is_no_chop(self):
        deal = played(f"2S 2C 3S | 2D 2H 3C | {QUAD} 3D", "2S 2C, 2D 2H")
        assert not deal.chops
        assert thirteen.scores(after(deal, f"play {QUAD}")) == (0, -4, 4)

    def test_a_led_bomb_is_chopped_too(self):
        assert thirteen.scores(played(f"{THREE_PAIRS} 3S | {QUAD} 3C", f"{THREE_PAIRS}, {QUAD}")) == (-3, 3)

    def test_a_free_chop_leaves_the_debt_as_it_stood_and_starts_a_new_chain(self):
        hands = f"3S 2H {FOUR_PAIRS} AS | 3C {THREE_PAIRS} | 3D {QUAD} AC"
        deal = played(hands, f"3S, 3C, 3D, 2H, {THREE_PAIRS}, {QUAD}")
        assert thirteen.scores(deal) == (-2, 2, 0)
        assert thirteen.scores(after(deal, f"play {FOUR_PAIRS}")) == (2, 2, -4)

    def test_each_round_has_its_own_chain(self):
        deal = played(f"2H {QUAD} 3S | {THREE_PAIRS} 2S 3C", f"2H, {THREE_PAIRS}, -, 2S, {QUAD}")
        assert thirteen.scores(deal) == (-1, 1)

    def test_the_play_that_ends_the_deal_may_be_a_chop(self):
        assert result(played(f"2H 3S | {QUAD}", f"2H, {QUAD}", "demla")) == ((-3, 3), (2, 1))

    def test_southern_keeps_no_account(self):
        assert not played(f"2H 3S | {QUAD} 3C", f"2H, {QUAD}", "southern").chops


class TestAfterAPass:
    HANDS = f"3S 2S AS | {FOUR_PAIRS} KS KC KD KH 2D | 4S 2H AC | 5S AD"

    def test_four_pairs_are_asked_again_and_may_only_chop_or_pass(self):
        deal = played(self.HANDS, "3S, -, 4S, -, 2S")
        assert deal.to_move == 1
        assert list(map(str, thirteen.moves(deal))) == [f"play {FOUR_PAIRS}", "pass"]
        assert refused(deal, "play KS KC KD KH") == refused(deal, "play 2D") == "only four pairs after a pass"

    def test_they_are_not_asked_about_any_other_play(self):
        assert played(self.HANDS, "3S, -, 4S, -, AS").to_move == 2

    def test_nobody_is_asked_again_in_southern(self):
        assert played(self.HANDS, "3S, -, 4S, -, 2S", "southern").to_move == 2

    def test_a_chop_puts_them_back_in_and_other_passes_stand(self):
        deal = played(self.HANDS, f"3S, -, 4S, -, 2S, {FOUR_PAIRS}")
        assert (deal.passed, deal.to_move) == ({3}, 2)

    def test_they_are_asked_once_about_each_play(self):
        deal = played(self.HANDS, "3S, -, 4S, -, 2S, -, 2H, -")
        assert deal.to_move == 1
        assert (after(deal, "pass").to_move, after(deal, "pass").to_beat) == (2, ())

    def test_the_clock_passes_for_them_but_the_table_does_not(self):
        view = mover_view(played(self.HANDS, "3S, -, 4S, -, 2S", auto_pass=True))
        assert (thirteen.safe_move(view), thirteen.forced_move(view)) == (PASS, None)

    @pytest.mark.parametrize("level", ["easy", "normal", "hard"])
    def test_every_level_chops(self, level):
        view = mover_view(played(self.HANDS, "3S, -, 4S, -, 2S"))
        assert str(thirteen.computers[level](view, Random(0))) == f"play {FOUR_PAIRS}"

    def test_an_imagined_deal_asks_the_same_seats(self):
        random, asked = Random(0), 0
        while asked < 12:
            deal = bomb_rich("tienlen", 4, random)
            while deal.to_move is not None:
                if deal.to_move in deal.passed:
                    asked, view = asked + 1, thirteen.view(deal, None)
                    assert thirteen.view(thirteen.imagine(view, random), None) == view
                deal = thirteen.apply(deal, deal.to_move, random.choice(thirteen.moves(deal)))


class TestFrozen:
    def test_they_share_last_place_and_a_lone_loser_pays_only_leftovers(self):
        deal = played("3S 6S | 4S 2H | 5S | 7S 2S", "3S, 4S, -, -, 6S")
        assert result(deal) == ((11, -2, -4, -5), (1, 2, 3, 3))

    def test_they_leave_play_at_once_even_with_four_pairs(self):
        deal = played(f"3S 2S | {FOUR_PAIRS} | 4S 6S KS | 5S 7S", "3S, -, 4S, 5S, 2S, -, -")
        assert (deal.frozen, deal.to_move, deal.to_beat) == ({1}, 2, ())

    def test_with_two_players(self):
        assert result(played("3S 4S 5S | 6S 2H", "3S 4S 5S")) == ((6, -6), (1, 2))


class TestComputers:
    @pytest.mark.parametrize("preset", ["tienlen", "demla"])
    def test_normal_sheds_its_dearest_two_when_a_rival_is_nearly_out(self, preset):
        hands, moves = "3S 5S 9C 9D | 4S 6S 8C JD KD 2S 2H", "3S, 4S, 5S"
        assert str(normal.move(mover_view(played(hands, moves, preset)))) == "play 2H"
        assert str(normal.move(mover_view(played(hands, moves, "southern")))) != "play 2H"

    def test_normal_breaks_up_its_hand_sooner_than_risk_being_frozen(self):
        hands = "KS 3C 3D 4D 4H 6H 6D 8H 8D 10H 10D QH QD | 3S 4S 5S 6S 7S 8S 9S 10S JS QS KC AS 5C"
        others = "|3H 4C 5D 5H 6C 7C 7D 7H 8C 9C 9D 9H 10C|JC JD JH QC KD KH AC AD AH 2S 2C 2D 2H"
        assert normal.move(mover_view(played(hands + others, "KS", "southern"))) == PASS
        assert normal.move(mover_view(played(hands + others, "KS"))) != PASS

    def test_normal_chops_sooner_than_beat_a_two_with_a_two(self):
        assert str(normal.move(mover_view(played(f"2S 3S | {QUAD} 2H 3C", "2S")))) == f"play {QUAD}"

    def test_hints_name_what_is_at_stake(self):
        view = mover_view(played(f"2H QS | {THREE_PAIRS} KS | {QUAD} 3C", f"2H, {THREE_PAIRS}"))
        assert thirteen.coach.why(view, thirteen.parse_move(f"play {QUAD}")) == Reason("chops", points=5)
        for rest, reason in (("3S 5S 7S 9S", "risks a chop"), ("3S 5S 7S", "saves cards")):
            assert thirteen.coach.why(mover_view(played(f"AS {rest} | 2H 4C", "AS")), PASS).code == reason


def test_two_players_pay_only_the_base():
    assert result(played("3S 6S | 4S 5S", "3S, 4S, 6S")) == ((2, -2), (1, 2))


@pytest.mark.parametrize(("preset", "scores"), [("tienlen", (-4, 8, -4)), ("demla", (-26, 52, -26))])
def test_five_pairs_in_a_row_win_at_once_and_nothing_else_is_paid(preset, scores):
    hands = "2S 2H", f"{FOUR_PAIRS} QS QC", QUAD
    assert result(dealt(*hands, preset=preset)) == (scores, (2, 1, 2))
    assert not dealt(*hands, preset="southern").instant_win


@pytest.mark.parametrize("hand", ["JS JC QS QC KS KC AS AC 2S 2C", "3S 3C 4S 4C 5S 5C 6S 6C 8S 8C"])
def test_other_five_pairs_do_not(hand):
    assert not instant_win(parse_cards(hand), TIENLEN)


@pytest.mark.parametrize("preset", ["tienlen", "demla"])
def test_random_deals_end_and_sum_to_zero(preset):
    assert all(ends_and_adds_up(preset, number) for number in range(100))


@pytest.mark.parametrize("preset", ["tienlen", "demla"])
def test_every_price_on_the_menu_can_be_changed(preset):
    dumped = thirteen.dump_rules(thirteen.presets[preset])
    prices = thirteen.menu(thirteen.presets[preset]).prices
    assert 10 <= len(prices) <= 12
    for price, numbers in prices.items():
        assert option_in(dumped, price) in numbers
        for number in (numbers[0], numbers[-1]):
            rules = thirteen.load_rules(with_options(dumped, {price: number}))
            assert option_in(thirteen.dump_rules(rules), price) == number


def test_house_prices_are_what_is_paid():
    hands, moves = "3S 7S | 4S 8S | 5S 9S | 6S 2S 9C", "3S, 4S, 5S, 6S, 7S"
    deal = played(hands, f"{moves}, 8S, 9S", place_prices=(10, 5), two_prices=(3, 6))
    assert thirteen.scores(deal) == (10, 5, -2, -13)
    assert thirteen.scores(played(hands, moves, "demla", card_price=2)) == (9, -2, -2, -5)


def test_the_southern_scoring_is_for_one_pack():
    with pytest.raises(BadOption, match="southern_scoring"):
        replace(TIENLEN, seats=range(2, 6))
