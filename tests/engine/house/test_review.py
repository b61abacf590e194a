from dataclasses import replace
from random import Random

from engine.house.players.margin import margin
from tests.engine.house.deals import after, asked, dealt, drawn, house


def gain(game, made, better):
    return margin(asked(game), house.parse_move(made), house.parse_move(better), Random(0))


def test_no_blind_draw_is_better_than_another():
    assert gain(dealt("G1", "G2", "DEVIL", "F1 F2"), "draw 0", "draw 1") == 0


def test_a_missed_way_out_is_clearly_worse():
    game = drawn("F1 F1 F2 F3 F4 F5")
    assert gain(game, "roll", "lay more F1 F2 F3") >= 1
    assert gain(game, "lay F2 F3 F4", "lay more F1 F2 F3") >= 1
    assert gain(game, "lay more F1 F2 F3", "roll") < 0


def test_the_same_sets_in_another_order_are_no_worse():
    assert gain(drawn("G1 R1 R1 F1 F1 F1 G2 G3"), "lay more G1 R1 R1", "lay more F1 F1 F1") == 0


def test_a_trade_for_a_last_card_is_clearly_better_than_one_for_a_long_hand():
    game = after(dealt("G1 G2", "G3 G3 G4 G4 DEVIL", "R1", "R2 R3 R4 R5"), "draw R5", "roll trade")
    assert gain(game, "trade 1", "trade 2") >= 1


def test_laying_a_set_that_leads_nowhere_is_clearly_worse_than_rolling_for_a_last_card():
    hands = ["G1 G1 G2 G2 F1 F2 F3", "G3 G3 R3 G4 G4", "R1", "R4 R4 G5 G5 R5 DEVIL"]
    assert gain(after(dealt(*hands), "draw R5"), "lay F1 F2 F3", "roll") >= 1
    hands[2] = "R1 R2 R2 F9 F9"
    assert abs(gain(after(dealt(*hands), "draw R5"), "lay F1 F2 F3", "roll")) < 1


def test_keeping_the_devil_is_clearly_worse_at_the_target_but_not_early_on():
    def kept(points):
        return gain(after(drawn("DEVIL G1 G2 G3 F1", points=points), "roll pass"), "give F1", "give DEVIL")

    assert kept((13, 0, 0, 0)) >= 1 > kept((0, 0, 0, 0))


def test_a_trade_that_frees_the_devils_holder_is_clearly_worse_once_it_loses_the_game():
    game = dealt("G1 G1 G2", "G3 G3 G4 G4", "DEVIL", "R2 R3 R4 R5 F1", points=(0, 0, 13, 0))
    game = replace(game, hands=(game.hands[0], (), *game.hands[2:]), left=((1, "empty"),))
    assert gain(after(game, "draw R5", "roll trade"), "trade 2", "trade 3") >= 1
