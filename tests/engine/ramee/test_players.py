from functools import partial
from itertools import pairwise

import pytest

from engine.cards import cards_text
from engine.ramee import assist, suggested
from engine.ramee.players import chances
from tests.engine.ramee.deals import (
    COMPLETE,
    PRESETS,
    after,
    chosen,
    dealt,
    idled,
    mover_view,
    played_by,
    played_by_easy,
    ramee,
)
from tests.sampling import only_in_full

LEVELS = list(ramee.computers)


def holding(hand, drawn, **rules):
    return mover_view(after(dealt(hand, "2C", stock=f"{drawn} 2D", **rules), "draw stock"))


def offered(hand, open_card, **rules):
    return mover_view(dealt(hand, "2C", open_card=open_card, **rules))


def choices(level, view):
    return {str(chosen(level, view, bytes([seed]))) for seed in range(12)}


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
def test_normal_takes_the_open_card_when_it_helps(hand, open_card, move):
    assert str(chosen("normal", offered(hand, open_card))) == move


def test_normal_keeps_a_near_meld_of_high_cards_and_throws_a_low_lone_one():
    assert str(chosen("normal", holding("3S 4S 5S KH KD 2C", "QH"))) == "discard 2C"


def test_normal_gives_up_a_set_before_the_makings_of_its_pure_run():
    assert str(chosen("normal", holding("3S 4S KH KD KC", "KS"))).startswith("discard K")


def test_easy_throws_any_of_its_worst_strays_but_no_joker_or_melded_card():
    assert choices("easy", holding("3S 4S 5S 6H 7H JK KH 2C", "QD")) == {
        "discard KH",
        "discard QD",
        "discard 2C",
    }


def test_easy_may_overlook_a_useful_open_card_but_takes_no_useless_one():
    assert choices("easy", offered("3S 4S 5S KH 2D 7C", "6S")) == {"draw open", "draw stock"}
    assert choices("easy", offered("3S 4S 5S KH 2D 7C", "JC")) == {"draw stock"}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_winning_card_and_declares(level, preset):
    assert choices(level, offered("3S 4S 5S 6H 7H KD", "8H", preset=preset)) == {"draw open"}
    assert choices(level, holding(COMPLETE, "KD", preset=preset)) == {"declare KD"}


@pytest.mark.parametrize(
    ("preset", "seats"), [("ramee", 2), ("ramee", 3), *only_in_full(("ramee", 8), ("points", 4))]
)
@pytest.mark.parametrize(("level", "deals"), [("easy", 3), ("normal", 3), ("hard", 1), ("expert", 1)])
def test_computers_declare_truly_and_never_throw_back_the_open_card(level, deals, preset, seats):
    for seed in range(deals):
        deal = ramee.deal(ramee.presets[preset], seats, bytes([seed]))
        *_, end = played_by(partial(chosen, level), deal)
        assert end.history[-1] == (end.winner, "declare", None)
        assert not any(end.out)
        for move, next_move in pairwise(end.history):
            assert move.verb != "draw open" or move.card != next_move.card


def test_hard_gives_up_a_pair_whose_other_cards_are_gone():
    deal = dealt("3S 4S 5S 7H 7D QC", "2C", cut="9C", open_card="7S", stock="2H 7C QD 2D")
    view = mover_view(after(idled(deal, 2), "draw stock"))
    assert choices("normal", view) <= {"discard QC", "discard QD"}
    assert choices("hard", view) <= {"discard 7H", "discard 7D"}


def test_hard_keeps_the_pair_with_two_ends_open():
    assert choices("hard", holding("3S 4S 5S 6H 7H JD", "KD")) <= {"discard JD", "discard KD"}


@pytest.mark.parametrize(("collected", "safe"), [("K", "discard JD"), ("J", "discard KC")])
@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_top_levels_do_not_feed_the_set_that_the_next_player_collects(level, collected, safe):
    hands = ("3S 4S 5S 6S 7H 7C 7D 2H 3H KC", "2C 4C 8C 4D 5D 6D 8D 8S 10S AS")
    deal = dealt(*hands, open_card=f"{collected}H", stock=f"{collected}S JD 2D", first=1)
    turns = ("draw open", "discard 2C", "draw stock", f"discard {collected}S", "draw open", "discard AS")
    assert choices(level, mover_view(after(deal, *turns, "draw stock"))) == {safe}


def test_hard_takes_a_card_for_its_pure_run_and_leaves_one_that_is_no_use():
    assert choices("hard", offered("3S 4S 7H 7D QC KH", "5S")) == {"draw open"}
    assert choices("hard", offered("3S 4S 7H 7D QC KH", "10D")) == {"draw stock"}


def test_hard_plays_as_normal_when_a_hand_is_too_much_work(monkeypatch):
    monkeypatch.setattr(chances, "MOST_WORK", 0)
    view = holding("3S 4S 5S KH KD 2C", "QH")
    assert chosen("hard", view) == chosen("normal", view)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_card_is_suggested_once_and_the_strays_come_first(preset):
    deals = played_by_easy(ramee.deal(ramee.presets[preset], 4, b"seed"))
    for view in (mover_view(deal) for deal in deals if deal.has_drawn):
        order, strays = suggested(view), set(assist.layout(view, view.hand).strays)
        assert sorted(order) == sorted(set(view.hand))
        assert set(order[: len(strays)]) == strays
