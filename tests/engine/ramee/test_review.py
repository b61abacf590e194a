from random import Random

import pytest

from engine.ramee.players import chances
from engine.ramee.players.margin import DECISIVE, margin
from tests.engine.ramee.deals import COMPLETE, PRESETS, after, dealt, mover_view, ramee
from tests.engine.ramee.twentyone import deals as twentyone

NO_RUNS = "2S 5S 8S JS 3C 6C QC 4D 7D KD 2H 5H JH"


def gain(deal, made, better):
    return margin(mover_view(deal), ramee.parse_move(made), ramee.parse_move(better), Random(1))


def holding(hand, drawn, **rules):
    return after(dealt(hand, "2C", stock=f"{drawn} 2D", **rules), "draw stock")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_win_thrown_away_and_a_wrong_declaration_are_the_worst_slips(preset):
    won = holding(COMPLETE, "KD", preset=preset)
    assert gain(won, "discard KD", "declare KD") == gain(won, "declare 4S", "declare KD") == DECISIVE
    assert gain(holding("3S 4S 5S 6H 7H QC", "KD", preset=preset), "declare KD", "discard KD") == DECISIVE
    offered = dealt("3S 4S 5S 6H 7H KD", "2C", open_card="8H", preset=preset)
    assert gain(offered, "draw stock", "draw open") == DECISIVE


def test_one_true_declaration_is_as_good_as_another():
    assert gain(holding(COMPLETE, "6S"), "declare 3S", "declare 6S") == 0


@pytest.mark.parametrize("most_work", [chances.MOST_WORK, 0])
def test_breaking_a_run_is_clearly_worse_and_one_lone_card_is_much_like_another(most_work, monkeypatch):
    monkeypatch.setattr(chances, "MOST_WORK", most_work)
    deal = holding("3S 4S 5S 6H 7H QC", "KD")
    assert gain(deal, "discard 4S", "discard KD") >= 1
    assert gain(deal, "discard KD", "discard 4S") < 0
    assert gain(deal, "discard QC", "discard KD") < 1


def test_leaving_the_card_for_a_pure_run_is_clearly_worse_and_so_is_taking_a_useless_one():
    assert gain(dealt("3S 4S 7H 7D QC KH", "2C", open_card="5S"), "draw stock", "draw open") >= 1
    assert gain(dealt("3S 4S 5S 6H 7H KD", "2C", open_card="2D"), "draw open", "draw stock") >= 1


def test_a_drop_is_judged_by_the_points_that_it_saves():
    assert gain(dealt(NO_RUNS, "2C", "3D", preset="pool101"), "draw stock", "drop") >= 1
    assert gain(dealt(f"{COMPLETE} KD QC 2H", "2C", "3D", preset="pool101"), "drop", "draw stock") >= 1
    hopeless = twentyone.dealt(twentyone.SCATTERED, *[twentyone.COMPLETE] * 3)
    assert gain(hopeless, "draw stock", "drop") >= 1


def test_with_21_cards_a_card_for_a_pure_run_should_be_taken_and_a_joker_kept():
    hand = "AS 2S 3S 4D 5D 6D JC QC JS JD QS QD KS KD KH 2H 2C 2D 5S 10H JK"
    deal = twentyone.dealt(hand, twentyone.SCATTERED)
    assert gain(after(deal, "draw stock"), "discard JK", "discard 10H") >= 1
    hand = " ".join(["2S 3S", *twentyone.SCATTERED.split()[2:]])
    assert gain(twentyone.dealt(hand, twentyone.SCATTERED, open_card="AS"), "draw stock", "draw open") > 0
