from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

import pytest

from engine.cards import cards_text
from engine.house import PACK, SWITCHES
from tests.engine.house.deals import after, as_level, audited, dealt, drawn, hand, played

LONG = ("G3 G3 R3 G4 G4", "R4 R4 G5 G5 R5 DEVIL", "F11 F11 F12 F12 R5 R2")
"""Three rivals' hands, none of them worth a trade."""


def move(level, game):
    return str(as_level(level, game, Random(0)))


def turn(level, game):
    """The game once seat 0 has laid all that it means to."""
    while game.to_move == 0:
        game = after(game, move(level, game))
    return game


def with_three_left(*hands, **table):
    return replace(dealt(*hands, "", **table), left=((3, "empty"),))


@pytest.mark.parametrize("level", ["normal", "hard"])
class TestBothLevels:
    def test_mixed_sets_are_chosen_so_that_the_hand_empties(self, level):
        game = drawn("F1 F1 F2 F3 F4 F5")
        assert hand(turn("easy", game), 0) == "F1 F1 F5"
        assert turn(level, game).left == ((0, "empty"),)

    def test_an_object_is_broken_up_to_go_out(self, level):
        assert turn(level, drawn("F1 F1 F1 F2 F2 F3 F3 F4 F4")).left == ((0, "empty"),)

    def test_a_mixed_set_that_costs_a_point_waits_for_the_set_that_reaches_the_target(self, level):
        game = drawn("G1 G2 F2 F3 F4 F1 F1 F1", points=(9, 0, 0, 0), mixed_points=-1)
        assert turn(level, game).left == ((0, "points"),)

    def test_both_cards_of_a_draw_two_are_used(self, level):
        game = after(dealt("F1 F2 F3 F4", *LONG[:2], "G1 F5 F6 R1"), "draw G1", "roll draw two")
        assert hand(turn(level, after(game, "draw F5", "draw F6")), 0) == "G1"

    def test_the_card_given_away_leaves_a_set_whole(self, level):
        assert move(level, after(drawn("G1 R1 F1 F2 F3"), "roll pass")) in ("give G1", "give R1")

    def test_the_devils_holder_at_the_target_rolls_and_passes_it_on(self, level):
        game = drawn("DEVIL G1 F1 F1 F1", points=(13, 0, 0, 0))
        assert move(level, game) == "roll"
        assert move(level, after(game, "roll pass")) == "give DEVIL"

    def test_a_hand_of_countless_plans_is_laid(self, level):
        cards = cards_text(card for card in PACK if card.kind == "fragment" and card.number <= 10)
        assert turn(level, drawn(cards)).points[0] >= 13


def test_hard_rolls_for_a_one_card_hand_rather_than_lay_a_set_that_gets_it_nowhere():
    cards = "G1 G1 G2 G2 F1 F2 F3"
    game = after(dealt(cards, LONG[0], "R1", LONG[1]), "draw R5")
    assert (move("normal", game), move("hard", game)) == ("lay F1 F2 F3", "roll")
    assert move("hard", after(game, "roll trade")) == "trade 2"
    assert move("hard", after(dealt(cards, *LONG), "draw R5")) == "lay F1 F2 F3"


def test_hard_passes_up_a_short_hand_for_a_set_that_leaves_it_one_set_from_the_target():
    hands = ("G1 G1 G2 G2 F1 F1 F1", LONG[0], "R1 R2 R3", LONG[1])
    moves = [move("hard", after(dealt(*hands, target=target), "draw R5")) for target in (8, 13)]
    assert moves == ["lay F1 F1 F1", "roll"]


def test_hard_does_not_give_the_card_that_it_knows_the_next_player_needs():
    game = after(dealt("F1 F1", "G1 R1 G2 R2 F1", LONG[1], "R3 G3 G3 G4"), "draw R3", "roll trade", "trade 1")
    game = replace(game, to_move=0, question="give", face="pass")
    assert hand(game, 1) == "R3 F1 F1"
    assert move("normal", game) == "give F1"
    assert move("hard", game) != "give F1"


def test_hard_trades_back_for_a_long_hand_that_it_knows_to_be_all_sets():
    game = dealt("F1 F1 F1 F2 F2 F2", "G3 G3 G4", "G1 G1 G2 G2", LONG[1])
    game = replace(after(game, "draw R5", "roll trade", "trade 2"), question="trade")
    assert (move("normal", game), move("hard", game)) == ("trade 1", "trade 2")


def test_hard_does_not_free_the_devils_holder_at_the_target_by_a_trade():
    game = dealt("G1 G1 G2", "G3 G3 G4 G4", "DEVIL R1", LONG[2], points=(0, 0, 13, 0))
    game = after(game, "draw R5", "roll trade")
    assert (move("normal", game), move("hard", game)) == ("trade 2", "trade 1")


def test_hard_keeps_the_devil_as_one_of_its_last_two_cards_unless_that_could_lose_the_game():
    assert move("hard", after(drawn("DEVIL G1 G2"), "roll pass")) != "give DEVIL"
    game = after(with_three_left("DEVIL G1", LONG[0], LONG[2]), "draw R5", "roll pass")
    assert move("hard", game) == "give DEVIL"


def test_with_three_left_and_nothing_to_roll_for_hard_takes_from_the_deck():
    game = after(with_three_left("G1 G1 G2 G2", *LONG[:2], deck="F1"), "draw R5")
    assert (move("normal", game), move("hard", game)) == ("roll", "take")


@pytest.mark.slow
@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("seats", [4, 5, 6])
def test_games_among_players_of_one_level_end_under_every_switch(level, seats):
    for seed, values in enumerate(product(*SWITCHES.values())):
        switches = dict(zip(SWITCHES, values, strict=True))
        assert audited(played(partial(as_level, level), seats, seed, **switches)).to_move is None
