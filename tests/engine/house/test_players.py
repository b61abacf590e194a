from random import Random

import pytest

from engine.cards import cards_text
from engine.house import has_another_set, parse_cards, ranked_sets, spare_cards
from tests.engine.house.deals import after, as_easy, asked, dealt, drawn, house


def easy(game, seed=0):
    return str(as_easy(game, Random(seed)))


def safe(game):
    return str(house.safe_move(asked(game)))


def test_sets_are_ranked_by_points_and_mixed_ones_by_how_little_they_break_up():
    ranked = list(map(cards_text, ranked_sets(asked(drawn("G1 R1 R1 F1 F1 F1 F2 F2 F3 F4 F5")))))
    assert ranked[:4] == ["F1 F1 F1", "G1 R1 R1", "F3 F4 F5", "F2 F3 F4"]
    assert ranked[-1] == "F1 F2 F5"


def test_a_player_who_is_not_asked_for_sets_has_none_ranked():
    game = drawn("F1 F1 F1")
    assert ranked_sets(house.view(game, 1)) == ranked_sets(asked(after(game, "roll pass"))) == []


def test_another_set_must_be_made_of_other_cards():
    view = asked(drawn("F1 F1 F1 F2 F3 F4"))
    assert has_another_set(view, parse_cards("F1 F1 F1"))
    assert not has_another_set(view, parse_cards("F1 F2 F3"))


def test_there_is_no_other_set_for_a_player_who_leaves_on_this_one():
    laid, points = parse_cards("F1 F1 F1"), (9, 0, 0, 0)
    assert not has_another_set(asked(drawn("F1 F1 F1 F2 F3 F4", points=points)), laid)
    assert has_another_set(asked(drawn("DEVIL F1 F1 F1 F2 F3 F4", points=points)), laid)


def test_after_a_roll_another_set_needs_another_gained_card():
    game = after(drawn("G1 R1 R1 F13"), "roll draw two", "draw F13", "draw F13")
    assert not has_another_set(asked(game), parse_cards("F13 F13 F13"))


def test_the_devil_is_the_first_spare_card_and_near_sets_are_the_last():
    assert cards_text(spare_cards(asked(drawn("F1 F1 F2 DEVIL")))) == "DEVIL F2 F1"


def test_a_pair_whose_third_card_has_been_laid_is_spare():
    game = dealt("F1 F2 F3 G1", "F1 F1 F4", "DEVIL", "G4 G5")
    game = after(game, "draw G5", "lay F1 F2 F3", "draw G5")
    assert str(spare_cards(asked(game))[0]) == "F1"


@pytest.mark.parametrize("player", [easy, safe])
class TestEasyAndTheSafeMove:
    def test_sets_are_laid_and_no_more_asked_for_after_the_last(self, player):
        game = drawn("G2 G1 R1 R1 F1 F1 F1")
        assert player(game) == "lay more F1 F1 F1"
        assert player(after(game, player(game))) == "lay G1 R1 R1"

    def test_the_deck_is_tried_only_when_one_card_could_make_a_set(self, player):
        assert [player(drawn(hand, deck="G1")) for hand in ("F1 F1", "F1 G2")] == ["take", "roll"]

    def test_the_devil_is_shed(self, player):
        game = drawn("DEVIL F1 F1")
        assert player(game) == "roll"
        assert player(after(game, "roll pass")) == "give DEVIL"
        assert player(drawn("DEVIL F1 F1 F1", points=(13, 0, 0, 0))) == "roll"


def test_easy_hoards_a_pair_that_the_safe_move_would_break():
    game = drawn("G1 F1 F1 F2 F3")
    assert (easy(game), safe(game)) == ("roll", "lay F1 F2 F3")
    assert easy(drawn("F1 F1 F2 F3 F4 G1")) == "lay F2 F3 F4"


def test_easy_breaks_a_pair_to_win():
    assert easy(drawn("F1 F1 F2 F3")) == "lay F1 F2 F3"
    assert easy(drawn("G1 F1 F1 F2 F3", points=(12, 0, 0, 0))) == "lay F1 F2 F3"


def test_easy_trades_with_anyone_and_the_safe_move_for_the_shortest_hand():
    game = after(drawn("G1 G2"), "roll trade")
    assert {easy(game, seed) for seed in range(20)} == {"trade 1", "trade 2", "trade 3"}
    assert safe(game) == "trade 2"


def test_easy_curses_the_most_points_and_the_safe_move_the_shortest_hand():
    game = after(drawn("DEVIL G1", points=(0, 0, 0, 4)), "roll devil")
    assert (easy(game), safe(game)) == ("curse 3", "curse 2")
