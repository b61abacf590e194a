from dataclasses import replace
from random import Random

import pytest

from engine.cards import cards_text
from engine.house import DEVIL, Rules
from engine.house.memory import known_cards, suspects
from tests.engine.house.contract import is_devil_exposed, random_move, with_hidden_cards_swapped
from tests.engine.house.deals import after, asked, at_random, dealt, hand, house, offered, played

TABLE = ("G1", "G2 G3", "G4 DEVIL", "G5 F1 F8")


def told(game, verb):
    """The cards in the last such event, as each seat and then an onlooker knows them."""
    views = [house.view(game, viewer) for viewer in (0, 1, 2, 3, None)]
    return [cards_text([event for event in view.history if event.verb == verb][-1].cards) for view in views]


def test_a_moved_card_is_known_only_to_the_two_concerned():
    game = after(dealt(*TABLE), "draw G5", "roll pass", "give G1")
    assert told(game, "draw") == ["G5", "", "", "G5", ""]
    assert told(game, "give") == ["G1", "G1", "", "", ""]


def test_a_card_from_the_deck_is_known_only_to_its_taker():
    assert told(after(dealt(*TABLE, deck="R1"), "draw G5", "take"), "take") == ["R1", "", "", "", ""]


def test_each_trader_is_told_what_they_received():
    game = after(dealt(*TABLE), "draw G5", "roll trade", "trade 2")
    assert told(game, "trade") == ["G4 DEVIL", "", "G1 G5", "", ""]
    assert [bool(house.view(game, seat).gained) for seat in range(4)] == [True, False, False, False]


def test_everyone_sees_a_laid_set_and_where_the_devil_face_sent_the_devil():
    game = after(dealt("G1 F2 F3", *TABLE[1:]), "draw F1", "lay F1 F2 F3", "draw G1", "roll devil")
    assert (told(game, "lay"), told(game, "devil")) == (["F1 F2 F3"] * 5, ["DEVIL"] * 5)
    assert [(e.turn, e.seat, e.verb, e.other, e.face, e.points) for e in house.view(game, None).history] == [
        (1, 0, "draw", 3, None, 0),
        (1, 0, "lay", None, None, 1),
        (2, 1, "draw", 0, None, 0),
        (2, 0, "leave", None, None, 0),
        (2, 1, "roll", None, "devil", 0),
        (2, 2, "devil", 1, None, 0),
    ]


def test_sets_are_asked_for_after_a_gain_even_if_there_are_none():
    game = after(dealt(*TABLE), "draw G5", "roll draw two", "draw F1", "draw F8")
    assert (game.question, offered(game), asked(game).is_forced) == ("lay", ["done"], False)


def test_a_move_is_forced_only_when_the_hand_sizes_show_it():
    one_card = dealt("G1", "G2", "G3 DEVIL", "G1")
    assert asked(one_card).is_forced
    two_cards = after(one_card, "draw G1")
    assert asked(two_cards).is_forced
    assert asked(after(two_cards, "roll trade", "trade 2")).is_forced
    like_cards = after(two_cards, "roll pass")
    assert (offered(like_cards), asked(like_cards).is_forced) == (["give G1"], False)
    no_set = after(dealt("G1 G2", *TABLE[1:]), "draw G5")
    assert (offered(no_set), asked(no_set).is_forced) == (["roll"], False)
    assert not asked(after(dealt(*TABLE, deck="R1"), "draw G5")).is_forced


def test_the_seed_is_in_no_view_and_no_repr():
    game = house.deal(Rules(), 4, b"a secret seed")
    shown = repr(game) + repr(asked(game))
    assert "secret" not in shown
    assert b"a secret seed".hex() not in shown


def one_move_for_both(game, twin, random):
    """The same answer in two worlds. The card given may differ, since that is a secret too."""
    if game.question == "give":
        return random.choice(house.moves(game)), random.choice(house.moves(twin))
    return (random_move([move for move in house.moves(game) if move in house.moves(twin)], random),) * 2


def is_given_away(game):
    """Whether the last turns showed the Devil in one of the two ways allowed, or the end has."""
    recent = [event for event in game.history if event.turn >= game.turn - 1]
    at_the_target = max(game.points) >= game.rules.target
    return is_devil_exposed(game) or at_the_target or any(event.face == "devil" for event in recent)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [4, 5, 6])
def test_the_same_moves_look_the_same_wherever_the_devil_and_the_other_cards_are(seats):
    compared, devils_moved, questions = 0, 0, set()
    for seed in range(12):
        random = Random(seed)
        for game in random.sample(list(played(at_random, seats, seed))[:-1], 8):
            third = random.choice([None, *game.rivals])
            twin = with_hidden_cards_swapped(game, third, random)
            twin = replace(twin, seed=game.seed)
            devils_moved += twin.holder != game.holder
            viewers = {None, third}
            while not is_given_away(game):
                for viewer in viewers:
                    assert house.view(game, viewer) == house.view(twin, viewer)
                assert house.places(game) == house.places(twin)
                assert not asked(game).is_forced or len(house.moves(game)) == 1
                compared += 1
                questions.add(game.question)
                move, twins_move = one_move_for_both(game, twin, random)
                seen = len(game.history)
                game, twin = after(game, str(move)), after(twin, str(twins_move))
                viewers -= {seat for e in game.history[seen:] for seat in (e.seat, e.other)} - {None}
                viewers -= {game.to_move} - {None}
    assert compared > 500
    assert devils_moved > 30
    assert questions == {"draw", "act", "lay", "give", "trade"}


def test_an_imagined_game_keeps_the_cards_that_the_viewer_handed_over():
    game = house.deal(Rules(), 4, b"seed")
    game = after(game, "draw 0", "roll trade")
    given, view = hand(game, 0), house.view(after(game, "trade 2"), 0)
    assert {hand(house.imagine(view, Random(seed)), 2) for seed in range(10)} == {given}


def test_the_devil_is_suspected_wherever_it_may_have_gone_since_it_was_seen():
    game = after(dealt(*TABLE), "draw G5", "roll devil")
    assert suspects(house.view(game, None)) == [0]
    game = after(game, "draw G1", "roll trade", "trade 3")
    assert [suspects(house.view(game, viewer)) for viewer in (None, 1, 3)] == [[3, 0], [0], [0]]


@pytest.mark.parametrize("seats", [4, 6])
def test_what_a_player_is_sure_of_is_true(seats):
    for seed in range(6):
        for game in played(at_random, seats, seed, target=8):
            view = house.view(game, game.to_move)
            assert game.holder in suspects(view)
            for cards, held in zip(known_cards(view), game.hands, strict=True):
                assert all(cards.count(card) <= held.count(card) for card in cards)


def test_an_imagined_game_can_be_played_on_and_imagined_again():
    for seed in range(6):
        game, random = house.deal(Rules(target=8), 5, bytes([seed])), Random(seed)
        while game.to_move is not None:
            game = house.imagine(house.view(game, random.choice(game.still_in)), random)
            assert DEVIL not in game.deck
            game = after(game, str(at_random(game, random)))
        assert len(game.left) == 3
