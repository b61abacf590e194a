from itertools import pairwise

import pytest

from engine.cards import cards_text
from engine.ramee import arrange, suggested
from tests.engine.ramee.deals import COMPLETE, PRESETS, after, dealt, easy, mover_view, played_by_easy, ramee


def holding(hand, drawn, **rules):
    return mover_view(after(dealt(hand, "2C", stock=f"{drawn} 2D", **rules), "draw stock"))


def offered(hand, open_card, **rules):
    return mover_view(dealt(hand, "2C", open_card=open_card, **rules))


def test_the_safe_move_draws_from_the_stock_and_throws_that_card_unless_it_can_declare():
    assert str(ramee.safe_move(offered("3S 4S KH", "5S"))) == "draw stock"
    assert str(ramee.safe_move(holding("3S 7D KH", "JK"))) == "discard JK"
    assert str(ramee.safe_move(holding("3S 4S KH", "5S"))) == "declare KH"


def test_the_safe_move_finishes_a_turn_that_began_at_the_open_pile():
    assert str(ramee.safe_move(mover_view(after(dealt("3S", "4S"), "draw open")))) == "discard 10D"


def test_high_lone_strays_are_suggested_first_then_connected_ones_then_melded_cards():
    order = suggested(holding("3S 4S 5S QH JH 2D 7C", "KC"))
    assert cards_text(order[:3]) == "KC 7C 2D"
    assert {cards_text(sorted(order[3:5])), cards_text(sorted(order[5:]))} == {"JH QH", "3S 4S 5S"}


def test_a_joker_is_not_suggested_before_a_stray():
    assert cards_text(suggested(holding("JK 2D 3D 4D 6S KC", "8H"))[:3]) == "KC 8H 6S"


def test_a_card_that_its_meld_can_spare_is_suggested_before_one_that_it_cannot():
    assert cards_text(suggested(holding("3S 4S 5S 6S KH KD KC", "8D"))[:3]) == "8D 6S 3S"


@pytest.mark.parametrize(
    ("hand", "open_card", "move"),
    [
        ("3S 4S 5S KH KD 7C", "KC", "draw open"),
        ("3S 4S 5S KH 2D 7C", "6S", "draw open"),
        ("3S 4S 5S KH KD 7C", "JK", "draw open"),
        ("3S 4S 5S KH 2D 7C", "JC", "draw stock"),
        ("3S 4S 4H 4D 8C QD", "5S", "draw open"),
    ],
    ids=["makes a set", "extends a run", "a joker", "no use", "a pure run before a set"],
)
def test_easy_takes_the_open_card_when_it_helps(hand, open_card, move):
    assert str(easy(offered(hand, open_card))) == move


def test_easy_keeps_a_near_meld_of_high_cards_and_throws_a_low_lone_one():
    assert str(easy(holding("3S 4S 5S KH KD 2C", "QH"))) == "discard 2C"


def test_easy_gives_up_a_set_before_the_makings_of_its_pure_run():
    assert str(easy(holding("3S 4S KH KD KC", "KS"))).startswith("discard K")


@pytest.mark.parametrize("preset", PRESETS)
def test_easy_declares_when_it_can(preset):
    assert str(easy(holding(COMPLETE, "KD", preset=preset))) == "declare KD"


@pytest.mark.parametrize(("preset", "seats"), [("ramee", 2), ("ramee", 3), ("ramee", 8), ("points", 4)])
def test_easy_players_declare_truly_and_never_throw_back_the_open_card(preset, seats):
    for seed in range(5):
        *_, end = played_by_easy(ramee.deal(ramee.presets[preset], seats, bytes([seed])))
        assert end.history[-1] == (end.winner, "declare", None)
        assert not any(end.out)
        for move, next_move in pairwise(end.history):
            assert move.verb != "draw open" or move.card != next_move.card


@pytest.mark.parametrize("preset", PRESETS)
def test_every_card_is_suggested_once_and_the_strays_come_first(preset):
    deals = played_by_easy(ramee.deal(ramee.presets[preset], 4, b"seed"))
    for view in (mover_view(deal) for deal in deals if deal.has_drawn):
        order, strays = suggested(view), set(arrange(view.hand, view.wild, view.rules).strays)
        assert sorted(order) == sorted(set(view.hand))
        assert set(order[: len(strays)]) == strays
