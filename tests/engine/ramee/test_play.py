from collections import Counter

import pytest

from engine import IllegalMove
from engine.cards import JOKER, cards_text, parse_cards, parse_rank
from engine.chance import shuffled
from engine.game import Opening
from engine.ramee import DRAW_STOCK, Move, cards_for
from tests.engine.ramee.deals import COMPLETE, after, dealt, idled, mover_view, ramee, refused


def offered(deal):
    return [str(move) for move in ramee.moves(deal)]


@pytest.mark.parametrize(
    ("preset", "seats", "hand", "stock"),
    [
        ("ramee", 2, 13, 26),
        ("ramee", 3, 9, 25),
        ("ramee", 4, 21, 22),
        ("ramee", 5, 21, 55),
        ("ramee", 6, 21, 34),
        ("ramee", 7, 21, 67),
        ("ramee", 8, 21, 46),
        ("points", 2, 13, 78),
        ("points", 6, 13, 26),
    ],
)
def test_the_size_of_the_table_decides_the_hands_and_the_stock(preset, seats, hand, stock):
    view = ramee.view(ramee.deal(ramee.presets[preset], seats, b"seed"), None)
    assert (view.counts, view.stock) == ((hand,) * seats, stock)


def test_the_shuffle_gives_the_hands_the_cut_the_open_card_and_the_stock_in_that_order():
    rules = ramee.presets["ramee"]
    cards = shuffled(cards_for(rules, 2), b"seed", "deal")
    view = mover_view(after(ramee.deal(rules, 2, b"seed"), "draw stock"))
    assert Counter(view.hand) == Counter([*cards[:13], cards[28]])
    assert [view.cut, view.open_card, view.drawn] == cards[26:29]


@pytest.mark.parametrize(("cut", "wild"), [("7D", "7"), ("AS", "A"), ("JK", "A")])
def test_the_cut_names_the_wild_rank_and_a_printed_joker_names_aces(cut, wild):
    assert mover_view(dealt("3S", "4S", cut=cut)).wild == parse_rank(wild)


def test_the_cutter_plays_first_whoever_won_last_and_the_dealer_plays_last():
    deal = idled(ramee.deal(ramee.presets["ramee"], 3, b"seed", Opening(first=2, last_winner=0)), 4)
    assert [seat for seat, verb, _ in deal.history if verb == "discard"] == [2, 0, 1, 2]


def test_a_turn_is_one_draw_and_then_one_card_given_up():
    deal = dealt("3S 3S", "4S", stock="5H 6H")
    assert offered(deal) == ["draw stock", "draw open"]
    assert refused(deal, "discard 3S") == refused(deal, "declare 3S") == "draw first"
    deal = after(deal, "draw stock")
    assert offered(deal) == ["discard 3S", "discard 5H", "declare 3S", "declare 5H"]
    assert refused(deal, "draw stock") == refused(deal, "draw open") == "already drawn"
    assert refused(deal, "discard 4S") == refused(deal, "declare 4S") == "not your cards"
    deal = after(deal, "discard 3S")
    assert (deal.to_move, str(deal.open_card), cards_text(deal.hands[0])) == (1, "3S", "3S 5H")


def test_nobody_moves_out_of_turn_or_after_the_end():
    deal = dealt(COMPLETE, "4C")
    with pytest.raises(IllegalMove, match="not your turn"):
        ramee.apply(deal, 1, DRAW_STOCK)
    assert refused(after(deal, "draw open", "declare 10D"), "draw stock") == "deal is over"


def test_the_open_card_may_go_straight_back():
    deal = after(dealt("3S", "4S"), "draw open", "discard 10D")
    assert (deal.to_move, cards_text(deal.open_pile)) == (1, "10D")


def test_a_true_declaration_wins_the_deal():
    deal = after(dealt("KC", "3S 4S 5S KH KS 2C"), "draw stock", "discard KD", "draw open", "declare 2C")
    assert (deal.to_move, deal.winner, deal.is_void) == (None, 1, False)


@pytest.mark.parametrize(
    ("preset", "hand"),
    [
        ("ramee", "3S 4S 5S KH KS 2C"),
        ("ramee", "3S JK 5S KH KS KC"),
        ("points", "3S 4S 5S KH KS KC"),
    ],
    ids=["a stray", "no pure run", "no second run"],
)
def test_a_wrong_declarer_is_out_and_the_others_play_on(preset, hand):
    deal = after(dealt(hand, "4C", "5C", preset=preset), "draw stock", "declare KD")
    assert deal.out == ("wrong", None, None)
    assert [seat for seat, verb, _ in idled(deal, 3).history if verb == "discard"] == [1, 2, 1]


def test_the_face_down_card_of_a_wrong_declaration_stays_out_of_play():
    deal = after(dealt("3S", "4S", "5S"), "draw open", "declare 3S")
    assert (deal.open_card, offered(deal)) == (None, ["draw stock"])
    assert refused(deal, "draw open") == "no open card"
    deal = idled(deal, 7)
    assert not {*deal.stock, *deal.open_pile} & set(parse_cards("3S 10D 9C"))


@pytest.mark.parametrize("assist", [True, False])
def test_a_wrong_declaration_is_legal_whatever_the_assistance(assist):
    assert "declare KD" in offered(after(dealt("3S", "4S", assist=assist), "draw stock"))


def test_an_empty_stock_is_rebuilt_from_all_but_the_top_of_the_open_pile():
    deal = idled(dealt("3S", "4S", stock="2H 3H 4H"), 3)
    buried = parse_cards("10D 2H 3H")
    assert (cards_text(deal.open_pile), list(deal.stock)) == ("4H", shuffled(buried, b"seed", "stock 1"))
    assert (deal.rebuilt_at, deal.rebuilt_from) == ((6,), buried)


def test_each_rebuilding_of_the_stock_has_a_shuffle_of_its_own():
    deal = idled(dealt("3S", "4S"), 12)
    assert deal.rebuilt_at == (12, 24)
    assert list(deal.stock) == shuffled(deal.rebuilt_from, b"seed", "stock 2")


@pytest.mark.parametrize("first", [0, 2])
def test_after_sixty_turns_each_the_deal_is_void(first):
    deal = idled(dealt("3S", "4S", "5S", first=first), 3 * 60 - 1)
    assert not deal.is_void
    deal = idled(deal, 1)
    assert (deal.to_move, deal.winner, deal.is_void) == (None, None, True)


def test_the_very_last_turn_can_still_win():
    deal = after(idled(dealt("KC", COMPLETE), 2 * 60 - 1), "draw stock")
    assert after(deal, f"declare {deal.drawn}").winner == 1


def test_only_points_lets_a_player_drop_and_only_before_drawing():
    assert refused(dealt("3S", "4S"), "drop") == "no dropping"
    deal = dealt("3S", "4S", "5S", preset="points")
    assert refused(after(deal, "draw stock"), "drop") == "already drawn"
    assert after(deal, "drop").out == ("dropped", None, None)


@pytest.mark.parametrize("joker", ["JK", "9H"])
def test_only_points_forbids_taking_a_discarded_joker(joker):
    throw = ("draw stock", f"discard {joker}")
    assert "draw open" in offered(after(dealt(joker, "4S"), *throw))
    assert refused(after(dealt(joker, "4S", preset="points"), *throw), "draw open") == "joker on the pile"


def test_a_joker_that_began_the_pile_may_be_taken_until_it_has_been_discarded():
    deal = dealt("3S", "4S", "5S", open_card="JK", preset="points")
    assert mover_view(after(deal, "drop", "draw open")).drawn == JOKER
    assert refused(after(deal, "draw open", "discard JK"), "draw open") == "joker on the pile"


def test_a_joker_that_a_rebuilt_stock_leaves_alone_on_the_pile_is_not_its_first_card():
    deal = idled(dealt("3S", "4S", stock="2H JK", preset="points"), 2)
    assert (deal.open_pile, refused(deal, "draw open")) == ((JOKER,), "joker on the pile")


@pytest.mark.parametrize(
    ("typed", "text"),
    [(" Draw  OPEN ", "draw open"), ("declare 10♥", "declare 10H"), ("discard jk", "discard JK")],
)
def test_a_move_is_read_as_a_person_might_type_it(typed, text):
    assert str(ramee.parse_move(typed)) == text


@pytest.mark.parametrize("text", ["", "draw", "draw 4C", "discard", "discard ,", "discard 4C 5C", "drop 4C"])
def test_other_text_is_no_move(text):
    with pytest.raises(ValueError, match="is not a move"):
        ramee.parse_move(text)


@pytest.mark.parametrize(("verb", "card"), [("discard", None), ("drop", JOKER), ("pass", None)])
def test_a_move_cannot_be_made_of_the_wrong_parts(verb, card):
    with pytest.raises(ValueError, match="is not a move"):
        Move(verb, card)
