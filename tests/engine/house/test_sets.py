from collections import Counter
from itertools import combinations

import pytest

from engine.cards import cards_text
from engine.house import DEVIL, PACK, Move, Rules, in_order, one_short, parse_cards, set_kind, set_points
from engine.house.cards import sets_in
from tests.engine.house.deals import house


def test_the_pack_has_two_of_each_ghost_and_resource_three_of_each_fragment_and_one_devil():
    copies = Counter((card.kind, count) for card, count in Counter(PACK).items())
    assert copies == {("ghost", 2): 5, ("resource", 2): 5, ("fragment", 3): 13, ("devil", 1): 1}


def test_a_hand_goes_colour_by_colour_then_by_object_with_the_devil_last():
    assert cards_text(in_order(parse_cards("devil F10 R2 F2 G2 R1"))) == "R1 G2 R2 F2 F10 DEVIL"


@pytest.mark.parametrize(
    ("cards", "kind", "points"),
    [
        ("R3 G3 R3", "haunting", 3),
        ("F7 F7 F7", "object", 4),
        ("G1 G2 G3 G4 G5", "ghosts", 5),
        ("F1 F5 F13", "mixed", 1),
        ("R1 R2 R3 R4 R5", "resources", 5),
    ],
)
def test_the_five_sets_and_their_points(cards, kind, points):
    assert set_kind(parse_cards(cards)) == kind
    assert set_points(parse_cards(cards), Rules()) == points
    assert set_points(parse_cards(cards), Rules(mixed_points=-1)) == (-1 if kind == "mixed" else points)


@pytest.mark.parametrize(
    "cards",
    [
        "",
        "F1 F1 F2",
        "F1 F2 F3 F4",
        "F1 F2 DEVIL",
        "G1 R1 R2",
        "G1 G1 R1",
        "G1 G1 G2 G3 G4",
        "G1 G2 G3 G4 R5",
    ],
)
def test_anything_else_is_no_set(cards):
    assert set_kind(parse_cards(cards)) is None
    with pytest.raises(ValueError, match="not a set"):
        set_points(parse_cards(cards), Rules())


def test_the_whole_pack_holds_306_sets():
    assert Counter(map(set_kind, sets_in(PACK))) == {
        "haunting": 5,
        "object": 13,
        "ghosts": 1,
        "resources": 1,
        "mixed": 286,
    }


def test_the_sets_in_a_hand_are_those_found_by_trying_every_handful():
    for seed in range(3):
        for hand in house.deal(Rules(), 4, bytes([seed])).hands:
            tried = {cards for size in (3, 5) for cards in combinations(hand, size) if set_kind(cards)}
            assert sorted(sets_in(hand)) == sorted(tried)


def test_one_short_names_what_each_near_set_holds_and_lacks():
    hand = parse_cards("G1 R1 G2 G3 G4 R5 R5 F1 F1 F2 F2 F2 F3 DEVIL")
    assert [(kind, cards_text(held), str(missing)) for kind, held, missing in one_short(hand)] == [
        ("ghosts", "G1 G2 G3 G4", "G5"),
        ("object", "F1 F1", "F1"),
        ("haunting", "G1 R1", "R1"),
        ("haunting", "R5 R5", "G5"),
    ]


def test_a_move_is_read_in_any_case_and_any_order_of_cards():
    assert str(house.parse_move("LAY More r1 g1 r1")) == "lay more G1 R1 R1"
    assert house.parse_move("give devil") == Move("give", cards=(DEVIL,))


@pytest.mark.parametrize(
    "text", ["", "draw", "draw -1", "draw F1", "lay", "lay more", "give G1 G2", "give G6", "roll 2", "pass"]
)
def test_other_text_is_no_move(text):
    with pytest.raises(ValueError, match=r"is not a (move|card)"):
        house.parse_move(text)


@pytest.mark.parametrize(
    ("switch", "value"),
    [("target", 0), ("target", True), ("mixed_points", 0), ("mixed_points", True), ("die", 6)],
)
def test_a_switch_refuses_what_it_cannot_be(switch, value):
    with pytest.raises(ValueError, match=switch):
        house.switched(Rules(), switch, value)
