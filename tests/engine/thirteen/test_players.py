from collections import Counter
from random import Random

import pytest

from engine.cards import cards_text
from engine.computer import choose
from engine.thirteen import PASS, classify, ranked
from tests.engine.thirteen.deals import PRESETS, dealt, following, leading, mover_view, thirteen


def easy(view):
    return choose(thirteen, view, "easy", b"seed")


def offered(view):
    return [cards_text(move.cards) for move in ranked(view)[:6]]


def test_the_safe_move_is_a_pass_or_the_lowest_single():
    assert thirteen.safe_move(following("9S 2H", "4S")) == PASS
    assert str(thirteen.safe_move(leading("2S 4H 4C 5S 6S"))) == "play 4C"


def test_easy_leads_the_longest_play_that_holds_its_lowest_card():
    assert str(easy(leading("4S 4H 5C 6D 9S 10S JS QS"))) == "play 4S 5C 6D"


@pytest.mark.parametrize(
    ("table", "move"), [("8S", "play 9S"), ("2S", "play 2D"), ("2H", "play 4S 4C 4D 4H"), ("9C 9D", "pass")]
)
def test_easy_follows_as_cheaply_as_it_can(table, move):
    assert str(easy(following("4S 4C 4D 4H 9S KS 2D", table))) == move


def test_a_lead_is_offered_the_best_play_of_each_shape():
    view = leading("3C 4S 4H 5S 5C 6D 6H 7S 7C 8D KS KC KD")
    kinds = {classify(move.cards, view.rules).kind for move in ranked(view)[:6]}
    assert kinds == {"single", "pair", "triple", "straight", "pair run"}


def test_a_play_that_goes_out_is_offered_first():
    assert offered(leading("5S 6S 7S 8S"))[0] == "5S 6S 7S 8S"


def test_an_answer_that_breaks_nothing_comes_before_a_cheaper_one():
    assert offered(following("5S 6S 7S 9S 9C JD", "4S"))[:2] == ["JD", "5S"]


def test_the_strongest_answer_is_on_offer_however_many_are_cheaper():
    assert "2H" in offered(following("4S 5S 7S 8S 10S JS KS AS 2H", "3C"))


def test_a_bomb_is_on_offer_but_not_before_a_plain_answer():
    assert offered(following("4S 4C 4D 4H 9S 2H", "2S")) == ["2H", "4S 4C 4D 4H"]


def test_nothing_is_offered_without_a_play_or_out_of_turn():
    assert ranked(following("4S", "9S")) == ranked(thirteen.view(dealt("3S", "4S"), 1)) == []


@pytest.mark.parametrize("preset", PRESETS)
def test_every_play_is_ranked_once_and_easys_is_near_the_head(preset):
    positions = []
    for seed in range(15):
        deal = thirteen.deal(thirteen.presets[preset], 4, bytes([seed]))
        while thirteen.to_move(deal) is not None:
            view = mover_view(deal)
            plays, move = ranked(view), easy(view)
            assert Counter(plays) == Counter(set(view.moves) - {PASS})
            if move != PASS:
                positions.append(plays.index(move))
            deal = thirteen.apply(deal, view.seat, move)
    assert max(positions) < 5


def test_the_hidden_hands_are_imagined_afresh_each_time():
    view = mover_view(thirteen.deal(thirteen.presets["classic"], 4, b"seed"))
    assert len({thirteen.imagine(view, Random(seed)) for seed in range(10)}) == 10
