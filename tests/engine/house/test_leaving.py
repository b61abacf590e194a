from dataclasses import replace

from engine.house import in_order, parse_cards
from tests.engine.house.deals import after, asked, dealt, hand, house, offered, refused


def test_a_player_who_lays_their_last_card_leaves():
    game = after(dealt("F1 F1", "G2", "DEVIL", "F1 G5"), "draw F1", "lay more F1 F1 F1")
    assert (game.left, game.to_move, game.question) == (((0, "empty"),), 1, "draw")


def test_a_player_whose_last_card_is_drawn_leaves_at_once():
    game = after(dealt("G1", "G2", "DEVIL", "G5"), "draw G5")
    assert (game.left, game.to_move, game.question) == (((3, "empty"),), 0, "act")


def test_a_player_whose_last_card_is_the_devil_leaves_when_the_die_takes_it():
    game = after(dealt("G1", "DEVIL", "G3", "G4 G5"), "draw G5", "roll devil")
    assert (game.left, game.to_move) == (((1, "empty"),), 2)


def test_a_player_who_reaches_the_target_leaves_at_once_and_their_cards_join_the_deck():
    game = dealt("F1 F1 G1 R1 R1", "G2", "DEVIL", "F1 G5", deck="F7 F8", points=(9, 0, 0, 0))
    game = after(game, "draw F1", "lay more F1 F1 F1")
    assert (game.left, hand(game, 0), game.to_move) == (((0, "points"),), "", 1)
    assert in_order(game.deck) == parse_cards("G1 R1 R1 F7 F8")
    assert game.deck[:2] != parse_cards("F7 F8")


def test_the_target_is_a_switch():
    def left(target):
        game = dealt("F1 F1 G1", "G2", "DEVIL", "F1 G5", points=(4, 0, 0, 0), target=target)
        return after(game, "draw F1", "lay F1 F1 F1").left

    assert (left(8), left(9)) == (((0, "points"),), ())


def test_a_last_set_that_also_reaches_the_target_counts_as_emptying_the_hand():
    game = after(dealt("F1 F1", "G2", "DEVIL", "F1 G5", points=(12, 0, 0, 0)), "draw F1", "lay F1 F1 F1")
    assert game.left == ((0, "empty"),)


def test_the_devils_holder_stays_at_the_target_until_rid_of_it():
    game = dealt("F1 F1 G1 G2 DEVIL", "G3", "G4", "F1 G5", points=(9, 0, 0, 0))
    game = after(game, "draw F1", "lay F1 F1 F1")
    assert after(game, "draw G1").left == ()
    game = after(game, "draw DEVIL")
    assert (game.left, in_order(game.deck)) == (((0, "points"),), parse_cards("G1 G2"))


def test_a_holder_who_trades_the_devil_away_at_the_target_leaves_with_the_new_hand():
    game = dealt("DEVIL", "F2 F2 F2", "G3", "G4 G5", points=(13, 0, 0, 0))
    game = after(game, "draw G5", "roll trade", "trade 1")
    assert (game.left, game.deck, game.to_move) == (((0, "points"),), parse_cards("F2 F2 F2"), 1)


def test_a_holder_who_falls_below_the_target_is_not_freed_by_losing_the_devil():
    game = dealt("F1 F2 G1 DEVIL", "G2", "G3", "F3 G5", points=(13, 0, 0, 0), mixed_points=-1)
    assert after(game, "draw F3", "lay F1 F2 F3", "draw DEVIL").left == ()


def test_previous_and_next_skip_those_who_have_left():
    game = after(dealt("G1", "DEVIL", "G3", "G4 G5", "R1"), "draw R1", "roll devil")
    assert (game.to_move, asked(game).previous, asked(game).next) == (2, 0, 3)
    game = after(game, "draw G1", "roll trade")
    assert (offered(game), refused(game, "trade 1")) == (["trade 0", "trade 3"], "no such player")


def test_the_second_of_two_draws_skips_a_player_whom_the_first_emptied():
    game = after(dealt("G1", "DEVIL", "G2 G3", "G4 G5"), "draw G5", "roll draw two", "draw G4", "draw G3")
    assert (game.left, hand(game, 0)) == (((3, "empty"),), "G1 G3 G4 G5")


def test_of_two_players_freed_together_the_mover_leaves_first():
    # Set up directly, since in play only the Devil's holder is ever waiting at the target.
    game = after(dealt("G1", "G2 G3", "F1 F1 G4", "DEVIL", "G5", first=2), "draw G3", "roll pass")
    game = after(replace(game, points=(13, 0, 13, 0, 0)), "give G4")
    assert game.left == ((2, "points"), (0, "points"))


def test_the_game_ends_in_mid_turn_when_two_remain_and_the_devils_holder_loses():
    game = after(dealt("G1", "G2 DEVIL", "G3", "G4"), "draw G4", "roll draw two", "draw G3")
    view = house.view(game, None)
    assert (view.to_move, view.question, view.loser, house.is_mid_turn(game)) == (None, None, 1, False)
    assert refused(game, "draw 0") == "deal is over"


def test_places_go_by_order_of_leaving_not_points_and_a_match_is_one_game():
    game = dealt("G1", "G2 DEVIL", "G3", "G4", points=(1, 12, 5, 0))
    game = after(game, "draw G4")
    assert house.places(game) == (2, 2, 2, 1)
    game = after(game, "roll draw two", "draw G3")
    assert house.places(game) == house.match_places(game, house.scores(game), 1) == (3, 4, 2, 1)
