from collections import Counter
from dataclasses import replace

import pytest

from engine.game import Opening
from engine.house import FACES, Rules, parse_cards
from tests.engine.house.deals import after, asked, dealt, hand, house, offered, refused

OTHERS = ("G2 G3", "G4 DEVIL", "G5 F1 F8 F9")


@pytest.mark.parametrize(("seats", "share"), [(4, 15), (5, 12), (6, 10)])
def test_all_the_cards_are_dealt_evenly(seats, share):
    view = house.view(house.deal(Rules(), seats, b"seed"), None)
    assert (view.counts, view.deck) == ((share,) * seats, 0)


def test_the_seat_on_the_dealers_left_starts_whoever_won_last():
    assert house.to_move(house.deal(Rules(), 4, b"seed")) == 0
    assert house.to_move(house.deal(Rules(), 4, b"seed", Opening(first=2, last_winner=1))) == 2


def test_a_turn_starts_with_a_draw_from_the_previous_player():
    game = dealt("F1 F1 G1", *OTHERS)
    assert offered(game) == ["draw 0", "draw 1", "draw 2", "draw 3"]
    assert (refused(game, "roll"), refused(game, "draw 4")) == ("draw first", "no such card")
    game = after(game, "draw F1")
    assert (hand(game, 0), hand(game, 3)) == ("G1 F1 F1 F1", "G5 F8 F9")
    assert refused(game, "draw 0") == "not now"


def test_any_position_may_hold_any_card():
    games = [replace(dealt("G1", *OTHERS), seed=bytes([seed])) for seed in range(200)]
    drawn = Counter(hand(after(game, "draw 0"), 0) for game in games)
    assert len(drawn) == 4
    assert min(drawn.values()) > 30


def test_the_face_down_cards_are_shuffled_afresh_for_each_draw():
    game = dealt("G1", "G2", "DEVIL", "F1 F2 F3 F4 F5 F6")
    draws = [game, replace(game, turn=2), replace(game, history=after(game, "draw 0").history)]
    orders = {tuple(hand(after(each, move), 0) for move in offered(each)) for each in draws}
    assert len(orders) == 3


def test_a_player_with_a_set_may_lay_it_or_take_or_roll():
    game = after(dealt("F1 F1 G1", *OTHERS, deck="R1"), "draw F1")
    assert offered(game) == ["lay F1 F1 F1", "lay more F1 F1 F1", "take", "roll"]
    assert refused(game, "done") == "not now"


def test_laying_a_set_scores_it_and_ends_the_turn():
    game = after(dealt("F1 F1 G1 R1 R1", *OTHERS), "draw F1", "lay F1 F1 F1")
    assert (house.scores(game), hand(game, 0), game.to_move) == ((4, 0, 0, 0), "G1 R1 R1", 1)


def test_several_sets_may_be_laid_but_then_nothing_else_done():
    game = after(dealt("F1 F1 G1 R1 R1 R2", *OTHERS, deck="R3"), "draw F1", "lay more F1 F1 F1")
    assert offered(game) == ["lay G1 R1 R1", "lay more G1 R1 R1", "done"]
    assert refused(game, "roll") == refused(game, "take") == "not now"
    game = after(game, "lay more G1 R1 R1", "done")
    assert (house.scores(game), game.to_move) == ((7, 0, 0, 0), 1)


def test_only_a_set_from_ones_own_hand_may_be_laid():
    game = after(dealt("F1 F1 G1", *OTHERS), "draw F8")
    assert (refused(game, "lay F1 F1 F1"), refused(game, "lay F1 F1 F8")) == ("not your cards", "not a set")


@pytest.mark.parametrize("points", [1, -1])
def test_a_mixed_set_scores_as_switched(points):
    game = after(dealt("F2 F3 G1", *OTHERS, mixed_points=points), "draw F1", "lay F1 F2 F3")
    assert house.scores(game) == (points, 0, 0, 0)


def test_taking_the_top_of_the_deck_ends_the_turn_though_it_completes_a_set():
    game = after(dealt("F2 F2", *OTHERS, deck="F2 R1"), "draw G5", "take")
    assert (hand(game, 0), game.deck, game.to_move) == ("G5 F2 F2 F2", parse_cards("R1"), 1)


def test_there_is_no_taking_without_a_deck():
    assert refused(after(dealt("G1", *OTHERS), "draw 0"), "take") == "no deck"


def test_the_four_faces_are_equally_likely():
    game = after(dealt("G1", *OTHERS), "draw G5")
    rolls = [after(replace(game, turn=turn), "roll") for turn in range(1, 1001)]
    faces = Counter(rolled.history[1].face for rolled in rolls)
    assert all(210 < faces[face] < 290 for face in FACES)


def test_the_pass_face_gives_a_chosen_card_to_the_next_player_and_ends_the_turn():
    game = after(dealt("F1 F1 G1", *OTHERS), "draw F1", "roll pass")
    assert offered(game) == ["give G1", "give F1"]
    game = after(game, "give G1")
    assert (hand(game, 0), hand(game, 1), game.to_move) == ("F1 F1 F1", "G1 G2 G3", 1)


def test_the_devil_face_lets_its_holder_hand_it_to_anyone():
    game = after(dealt("G1 DEVIL", "G2", "G3", "G4 G5"), "draw G5", "roll devil")
    assert offered(game) == ["curse 1", "curse 2", "curse 3"]
    assert refused(game, "curse 0") == "no such player"
    game = after(game, "curse 2")
    assert (hand(game, 0), hand(game, 2), game.to_move) == ("G1 G5", "G3 DEVIL", 1)


def test_the_devil_face_brings_it_to_anyone_else():
    game = after(dealt("G1", *OTHERS), "draw G5", "roll devil")
    assert (hand(game, 0), hand(game, 2), game.to_move) == ("G1 G5 DEVIL", "G4", 1)


def test_the_trade_face_swaps_hands_and_any_set_received_may_be_laid():
    game = after(dealt("G1", "G2", "G3 R3 R3 F2 F2 F2 DEVIL", "G4 G5"), "draw G5", "roll trade")
    assert offered(game) == ["trade 1", "trade 2", "trade 3"]
    game = after(game, "trade 2", "lay more F2 F2 F2", "lay G3 R3 R3")
    assert (hand(game, 0), hand(game, 2), game.points[0]) == ("DEVIL", "G1 G5", 7)


def test_draw_two_draws_twice_more_from_the_previous_player():
    game = after(dealt("G1", *OTHERS), "draw G5", "roll draw two")
    assert (game.question, game.draws_left) == ("draw", 2)
    game = after(game, "draw F9", "draw F1")
    assert (hand(game, 0), hand(game, 3), asked(game).gained) == ("G1 G5 F1 F9", "F8", parse_cards("F1 F9"))


def test_after_a_roll_a_set_needs_a_card_that_the_roll_brought():
    game = dealt("G1 R1 F1 F1", "G2", "DEVIL", "R1 F1 G4 G5")
    game = after(game, "draw R1", "roll draw two", "draw F1", "draw G4")
    assert offered(game) == ["lay F1 F1 F1", "lay more F1 F1 F1", "done"]
    assert refused(game, "lay G1 R1 R1") == "needs a gained card"


def test_a_gained_card_serves_for_one_set():
    game = dealt("F1 F2 F3 F4 F5", "G2", "DEVIL", "F1 G3 G4 G5")
    game = after(game, "draw G3", "roll draw two", "draw F1", "draw G4", "lay more F1 F2 F3")
    assert refused(game, "lay F1 F4 F5") == "needs a gained card"


def test_a_set_spends_as_few_gained_cards_as_it_can():
    game = dealt("F1 F3 F4 F5", "G2", "DEVIL", "F1 F2 G4 G5")
    game = after(game, "draw G4", "roll draw two", "draw F1", "draw F2", "lay more F1 F2 F3")
    assert "lay F1 F4 F5" in offered(game)


def test_a_turn_is_begun_from_its_first_draw_until_the_next_players():
    game, begun = dealt("G1", *OTHERS), []
    for move in ("draw 0", "roll draw two", "draw 0", "draw 0", "done"):
        begun.append(house.is_mid_turn(game))
        game = after(game, move)
    assert [*begun, house.is_mid_turn(game)] == [False, True, True, True, True, False]
