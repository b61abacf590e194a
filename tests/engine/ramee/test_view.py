from collections import Counter
from random import Random

import pytest

from engine.cards import cards_text, parse_cards
from tests.engine.ramee.deals import COMPLETE, after, dealt, idled, mover_view, played_by_easy, ramee


def shown(deal):
    return [cards_text(cards) for cards in ramee.view(deal, None).shown]


def test_a_hand_is_sorted_by_suit_and_then_by_rank():
    assert cards_text(mover_view(dealt("JK 2H AS 3C 10S", "4S")).hand) == "10S AS 3C 2H JK"


def test_all_see_that_a_card_was_drawn_and_only_the_mover_sees_which():
    deal = after(dealt("3S", "4S"), "draw stock")
    views = [ramee.view(deal, seat) for seat in (0, 1, None)]
    assert [(view.has_drawn, view.counts, view.stock) for view in views] == [(True, (2, 1), 5)] * 3
    assert ["KD" in repr(view) for view in views] == [True, False, False]
    assert str(views[0].drawn) == "KD"


def test_the_history_names_only_the_cards_that_touched_the_open_pile():
    deal = after(dealt("3S", "4S", "5S"), "draw stock", "discard 3S", "draw open", "declare 4S")
    (three,) = parse_cards("3S")
    assert ramee.view(deal, 0).history == (
        (0, "draw stock", None),
        (0, "discard", three),
        (1, "draw open", three),
        (1, "declare", None),
    )


def test_a_card_picked_up_is_remembered_until_it_is_discarded():
    deal = after(dealt("3S", "4S"), "draw open", "discard 3S", "draw open", "discard 4S")
    assert [cards_text(mover_view(deal).picked_up(seat)) for seat in (0, 1)] == ["10D", "3S"]
    assert mover_view(after(deal, "draw stock", "discard 10D")).picked_up(0) == ()


def test_a_wrong_hand_is_shown_at_once_a_dropped_one_never_and_the_rest_at_the_end():
    deal = after(dealt("2C", "3C", COMPLETE, "4C", preset="points"), "drop", "draw stock", "declare KD")
    assert shown(deal) == ["", "3C", "", ""]
    assert shown(after(deal, "draw open", "declare 10D")) == ["", "3C", COMPLETE, "4C"]


def test_only_a_seat_that_may_drop_now_is_told_the_cost():
    deal = dealt("3S", "4S", preset="points")
    assert [ramee.view(deal, seat).drop_cost for seat in (0, 1, None)] == [20, None, None]
    assert mover_view(after(deal, "draw stock")).drop_cost is None
    assert mover_view(dealt("3S", "4S")).drop_cost is None


def test_the_seed_is_in_no_view_and_is_not_printed_with_a_state():
    deal = ramee.deal(ramee.presets["ramee"], 2, b"top secret")
    assert "secret" not in repr(deal) + repr(mover_view(deal))


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_is_not_at_the_table_has_no_view(seat):
    with pytest.raises(ValueError, match=f"no seat {seat}"):
        ramee.view(dealt("3S", "4S"), seat)


def test_a_guess_at_the_hidden_cards_keeps_what_the_table_has_seen():
    deal = idled(ramee.deal(ramee.presets["ramee"], 2, b"seed"), 26)
    taken = deal.open_card
    deal = after(deal, "draw open", f"discard {deal.hands[0][0]}")
    guesses = [ramee.imagine(ramee.view(deal, 1), Random(seed)) for seed in range(10)]
    assert len({guess.stock for guess in guesses}) == 10
    for guess in guesses:
        assert taken in guess.hands[0]
        assert Counter(guess.stock) == Counter(deal.rebuilt_from)


def test_a_deal_won_by_a_declaration_can_be_imagined_and_stored():
    *_, end = played_by_easy(ramee.deal(ramee.presets["ramee"], 3, b"seed"))
    for seat in (None, 0, 1, 2):
        guess = ramee.imagine(ramee.view(end, seat), Random(seat or 0))
        assert ramee.view(guess, seat) == ramee.view(end, seat)
        assert ramee.scores(ramee.load(ramee.dump(guess))) == ramee.scores(end)
