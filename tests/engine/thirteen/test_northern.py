"""The preset `mienbac`: its rules, and the computers and the help under them."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from engine.cards import Rank, cards_text, parse_cards
from engine.computer import choose
from engine.thirteen import (
    PASS,
    assist,
    beats,
    classify,
    fewest_plays,
    instant_win,
    is_unbeatable,
    leftovers,
    objection,
)
from engine.thirteen.players import easy, normal, northern
from engine.thirteen.players.masks import cards_in, mask_of, play_of
from engine.thirteen.players.playout import masked
from engine.thirteen.players.rivals import guesses, model_of
from engine.thirteen.unseen import unseen_cards
from tests.engine.thirteen import deals
from tests.engine.thirteen.brute_force import play_and_compare
from tests.engine.thirteen.deals import after, bomb_rich, mover_view, thirteen

RULES = thirteen.presets["mienbac"]


def leading(hand):
    return deals.leading(hand, preset="mienbac")


def following(hand, table):
    return deals.following(hand, table, preset="mienbac")


def views(count, player=None):
    """The mover's, at every turn of some deals with many quads, played at random unless by `player`."""
    random = Random("north")
    for number in range(count):
        deal = bomb_rich("mienbac", 2 + number % 3, random)
        while deal.to_move is not None:
            yield (view := mover_view(deal))
            deal = thirteen.apply(deal, view.seat, player(view) if player else random.choice(view.moves))


@pytest.mark.parametrize(
    ("play", "table", "does"),
    [
        ("9D", "7D", True),
        ("KH", "7D", False),
        ("2S", "AH", True),
        ("2C", "2S", True),
        ("2D", "2H", False),
        ("JD JH", "5D 5H", True),
        ("QS QC", "5D 5H", False),
        ("2S 2H", "AD AH", True),
        ("2S 2H", "2C 2D", True),
        ("9S 9C 9H", "4S 4C 4H", True),
        ("9S 9C 9D", "4S 4C 4H", False),
        ("2S 2C 2D", "4S 4C 4H", True),
        ("8C 9C 10C", "4C 5C 6C", True),
        ("8H 9H 10H", "4C 5C 6C", False),
        ("7C 8C 9C 10C", "4C 5C 6C", False),
        ("4S 4C 4D 4H", "2H", True),
        ("4S 4C 4D 4H", "3S 3C 3D 3H", True),
        ("4S 4C 4D 4H", "2S 2C", False),
        ("4S 4C 4D 4H", "AH", False),
        ("4S 4C 5S 5C 6S 6C", "2S", False),
    ],
)
def test_what_beats_what(play, table, does):
    assert beats(parse_cards(play), parse_cards(table), RULES) is does


@pytest.mark.parametrize(
    ("hand", "table", "cards", "reason"),
    [
        ("KH 4S", "7D", "KH", "wrong suit"),
        ("4H 4S", "7D", "4H", "wrong suit"),
        ("KH 4S", "2S", "KH", "too low"),
        ("8S 8H 9C", "5D 5H", "8S 8H", "two colours"),
        ("8S 9S 10C", "4S 5S 6S", "8S 9S 10C", "mixed suits"),
        ("KS AS 2S", "4S 5S 6S", "KS AS 2S", "no shape"),
        ("9D 2C", "7D", "9D", "only 2s left"),
        ("4S 4C 4D 4H 2S", "2H", "4S 4C 4D 4H", "only 2s left"),
    ],
)
def test_a_refusal_names_the_rule(hand, table, cards, reason):
    assert objection(following(hand, table), parse_cards(cards)) == reason


def test_the_last_plain_card_waits_for_the_twos():
    assert list(map(str, following("9D 2C", "7D").moves)) == ["play 2C", "pass"]
    assert str(thirteen.safe_move(leading("9D 2C 2H"))) == "play 2C"
    assert str(thirteen.safe_move(leading("9D 9H 2C"))) == "play 9D"


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ("3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH 5S", "3 to A in one suit"),
        ("3S 4H 5H 6H 7H 8H 9H 10H JH QH KH AH 2H", None),
        ("3S 3C 4S 4C 5S 5C 6S 6C 7S 7C 8S 8C 9S", None),
        ("3S 3C 4S 5S 6S 8S 9S JS KS 2S 2C 2D 2H", "four 2s"),
    ],
)
def test_instant_wins(hand, reason):
    assert instant_win(parse_cards(hand), RULES) == reason


def test_leftovers_are_twos_and_quads_and_no_pair_run_has_a_price():
    assert leftovers(parse_cards("5S 5C 6S 6C 6D 6H 7S 7C 8S 8C 2S 2H"), RULES) == 7
    assert not any("pair_run" in price for price in thirteen.menu(RULES).prices)


def test_a_quad_chops_a_two_but_not_after_a_pass():
    deal = deals.dealt("4S 2H 9D", "5S 5C 5D 5H 8C", "6S 7C", preset="mienbac")
    assert thirteen.scores(after(deal, "play 4S", "play 5S", "play 6S", "play 2H", "pass")) == (0, 0, 0)
    assert after(deal, "play 4S", "pass", "play 6S", "play 2H").to_move == 2
    chopped = after(deal, "play 4S", "pass", "pass", "play 2H", "play 5S 5C 5D 5H")
    assert thirteen.scores(chopped) == (-2, 2, 0)


@pytest.mark.parametrize("change", [{"seats": range(2, 6)}, {"longest_pair_run": 3}])
def test_suit_cannot_be_followed_with_twins_or_pair_runs(change):
    with pytest.raises(ValueError, match="northern"):
        replace(RULES, **change)


def test_only_this_preset_is_stored_with_its_option():
    dumped = {name: thirteen.dump_rules(rules) for name, rules in thirteen.presets.items()}
    assert [name for name, options in dumped.items() if "northern" in options] == ["mienbac"]


@pytest.mark.parametrize("seed", range(12))
def test_the_moves_are_those_of_the_rule_sheet(seed):
    random, seats = Random(seed), 2 + seed % 3
    deal = bomb_rich("mienbac", seats, random) if seed % 2 else thirteen.deal(RULES, seats, bytes([seed]))
    assert play_and_compare(deal, random).out


def test_the_masks_find_the_engines_answers_and_easy_plays_as_it_is_imagined_to():
    eager = northern.Eager()
    for view in views(20):
        hand, unseen, turn = masked(view)
        if turn.table:
            answers = filter(None, [*(move.cards for move in view.moves), assist.barred_answer(view)])
            assert sorted(northern.answers(hand, turn.table)) == sorted(map(play_of, answers))
        play = eager.follow(hand, turn.table, unseen, 1) if turn.table else eager.lead(hand, unseen, 1)
        assert (cards_in(play.cards) if play else ()) == easy.move(view).cards
        assert normal.move(view) in view.moves


def test_no_guess_leaves_a_rival_with_only_twos():
    for view in views(12):
        if min(view.counts) <= 2:
            for guess in islice(guesses(view, masked(view), Random(0)), 20):
                assert all(cards_in(hand)[0].rank is not Rank.TWO for hand in guess.hands)


def test_a_pass_rules_out_only_the_suit_that_was_led_and_the_twos():
    deal = after(deals.dealt("3S 4S 9H", "6D KH", preset="mienbac"), "play 3S", "pass")
    ruled_out = model_of(mover_view(deal), 1).ruled_out
    assert cards_text(cards_in(ruled_out & mask_of(parse_cards("KS KH 6D 2H")))) == "KS 2H"


def test_a_play_is_unbeatable_just_when_no_unseen_cards_beat_it():
    seen = set()
    for view in views(6, easy.move):
        unseen = mask_of(unseen_cards(view))
        for move in filter(PASS.__ne__, view.moves):
            is_safe = not any(northern.answers(unseen, play_of(move.cards)))
            assert is_unbeatable(view, move) == is_safe
            seen.add((classify(move.cards, RULES).kind, is_safe))
    assert {("single", True), ("single", False), ("pair", True), ("pair", False)} <= seen


@pytest.mark.parametrize(
    ("cards", "plays"), [("4S 5S 6S", 1), ("4S 5S 6C", 3), ("8S 8H 2S 2H", 3), ("4S 4C 5S 5C 6S 6C 6D", 3)]
)
def test_fewest_plays_keep_to_suits(cards, plays):
    assert fewest_plays(parse_cards(cards), RULES) == plays


@pytest.mark.parametrize(
    ("view", "move"),
    [
        (leading("4C 5C 6C 5D KH"), "play 4C 5C 6C"),
        (following("6D 6H 9D 4S 8C", "5D"), "play 9D"),
        (following("6D 7D 8D JD 4S 9C", "5D"), "play JD"),
        (leading("5S 5C 2D"), "play 2D"),
        (following("5S 9C 2D", "7H"), "play 2D"),
    ],
)
def test_normal_keeps_its_runs_and_pairs_and_sheds_its_twos(view, move):
    assert str(normal.move(view)) == move


def test_there_is_no_expert_and_one_that_is_asked_plays_as_hard():
    view = mover_view(thirteen.deal(RULES, 4, b"seed"))
    assert thirteen.levels_for(RULES) == ("easy", "normal", "hard")
    assert choose(thirteen, view, "expert", b"seed") == choose(thirteen, view, "hard", b"seed")


def test_a_hint_counts_only_the_higher_cards_that_may_follow():
    hands = "3S 4C 5D 6H 7D 8C 9D 10H QD", "3D 9S 10S JS KH"
    view = mover_view(after(deals.dealt(*hands, preset="mienbac"), "play 3S"))
    reason = thirteen.coach.why(view, thirteen.parse_move("play JS"))
    assert (reason.code, reason.count) == ("higher cards follow", 7)  # Q, K and A of spades, and the 2s
