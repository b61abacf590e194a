from dataclasses import replace
from random import Random

import pytest

from engine.cards import cards_text
from engine.house import DEVIL, has_another_set, in_order, parse_cards, ranked_sets, set_points, spare_cards
from engine.house.ranking import points_to_go
from tests.engine.house.deals import after, as_easy, asked, at_random, dealt, drawn, house, played


def easy(game):
    return str(as_easy(game, Random(0)))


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


def test_easy_lays_its_sets_and_does_not_ask_again_after_the_last():
    game = drawn("G2 G1 R1 R1 F1 F1 F1")
    assert easy(game) == "lay more F1 F1 F1"
    assert easy(after(game, easy(game))) == "lay G1 R1 R1"


def test_easy_takes_from_the_deck_only_when_one_card_could_make_a_set():
    assert [easy(drawn(hand, deck="G1")) for hand in ("F1 F1", "F1 G2")] == ["take", "roll"]


def test_easy_sheds_the_devil():
    game = drawn("DEVIL F1 F1")
    assert easy(game) == "roll"
    assert easy(after(game, "roll pass")) == "give DEVIL"
    assert easy(drawn("DEVIL F1 F1 F1", points=(13, 0, 0, 0))) == "roll"


def test_easy_takes_from_the_deck_with_the_devil_as_without_it():
    assert easy(drawn("DEVIL F1 F1", deck="G1")) == easy(drawn("G5 F1 F1", deck="G1")) == "take"


def with_the_devil_passed_on(game):
    hands = list(game.hands)
    hands[game.to_move] = tuple(card for card in hands[game.to_move] if card != DEVIL)
    hands[game.next] = in_order((*hands[game.next], DEVIL))
    return replace(game, hands=tuple(hands))


@pytest.mark.parametrize("mixed_points", [1, -1])
def test_what_the_table_sees_easy_do_is_the_same_without_the_devil(mixed_points):
    verbs = set()
    for seed in range(30):
        for game in played(at_random, 5, seed, target=8, mixed_points=mixed_points):
            is_secret = game.to_move == game.holder and game.points[game.holder] < game.rules.target
            if is_secret and game.question in ("act", "lay", "trade"):
                # Only the hand differs: the counts are public, so they stay as they were.
                view = asked(game)
                twin = replace(asked(with_the_devil_passed_on(game)), counts=view.counts)
                move, twins_move = house.safe_move(view), house.safe_move(twin)
                verbs.add(move.verb)
                if move.cards and set_points(move.cards, game.rules) >= points_to_go(view):
                    # This set ends the twin's game, and shows the Devil by the rules.
                    assert move.cards == twins_move.cards
                else:
                    assert move == twins_move
    assert verbs == {"lay", "lay more", "done", "take", "roll", "trade"}


def test_easy_trades_for_the_shortest_hand():
    assert easy(after(drawn("G1 G2"), "roll trade")) == "trade 2"


def test_the_safe_move_is_what_easy_would_do():
    game = drawn("G2 F1 F1 F1")
    assert str(house.safe_move(asked(game))) == easy(game) == "lay F1 F1 F1"
