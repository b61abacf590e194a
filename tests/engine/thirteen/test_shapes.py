import json

import pytest

from engine.cards import PACK, cards_text, parse_cards
from engine.thirteen import beats, classify, instant_win, strength
from tests.engine.thirteen.deals import IN_ANY_SUIT, PRESETS, thirteen
from tests.shared_data import shared_text

QUAD = "9S 9C 9D 9H"
THREE_PAIRS = "3S 3C 4S 4C 5S 5C"
FOUR_PAIRS = f"{THREE_PAIRS} 6S 6C"
FIVE_PAIRS = f"{FOUR_PAIRS} 7S 7C"
SIX_PAIRS = f"{FIVE_PAIRS} 8S 8C"
HIGH_PAIRS = "QD QH KD KH AD AH"
ALL = "classic party southern"
AS_SOUTHERN = ["tienlen", "demla"]


def test_ranks_rise_from_3_to_2_and_suits_from_spades_to_hearts():
    order = sorted(PACK, key=strength)
    assert cards_text(order[:5]) == "3S 3C 3D 3H 4S"
    assert cards_text(card.rank for card in order[::4]) == "3 4 5 6 7 8 9 10 J Q K A 2"


@pytest.mark.parametrize("preset", IN_ANY_SUIT)
@pytest.mark.parametrize(
    ("cards", "kind", "top"),
    [
        ("2S", "single", "2S"),
        ("7H 7S", "pair", "7H"),
        ("7S 7S", "pair", "7S"),
        ("2S 2D 2C", "triple", "2D"),
        ("7S 7S 7C", "triple", "7C"),
        (QUAD, "quad", "9H"),
        ("7S 7S 7H 7H", "quad", "7H"),
        ("AS QH KD", "straight", "AS"),
        ("3S 4C 5D 6H 7S 8C 9D 10H JS QC KD AH", "straight", "AH"),
        (HIGH_PAIRS, "pair run", "AH"),
    ],
)
def test_a_shape_has_a_kind_a_size_and_a_top_card(preset, cards, kind, top):
    shape = classify(parse_cards(cards), thirteen.presets[preset])
    assert (shape.kind, shape.size, str(shape.top)) == (kind, len(cards.split()), top)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    "cards",
    [
        "",
        "JK",
        "2S JK",
        "3S 4S",
        "3S 4S 6S",
        "KS AS 2S",
        "2S 3S 4S",
        "AS 2S 3S",
        "3S 3C 4S 4C",
        "3S 3C 4S 5S",
        "3S 3C 4S 4C 6S 6C",
        "KS KC AS AC 2S 2C",
        "3S 3C 3D 4S 4C 4D 5S 5C 5D",
        "7S 7S 7C 7D 7H",
    ],
)
def test_other_cards_are_no_shape(preset, cards):
    assert classify(parse_cards(cards), thirteen.presets[preset]) is None


def test_party_has_no_run_of_four_pairs():
    allowing = [name for name, rules in thirteen.presets.items() if classify(parse_cards(FOUR_PAIRS), rules)]
    assert allowing == ["classic", "southern", *AS_SOUTHERN]


@pytest.mark.parametrize(
    ("play", "table", "presets"),
    [
        ("3H 4C 5H 6H", "3S 4D 5D 6S", ALL),
        ("4H 4S", "4D 4C", ALL),
        ("4D 4C", "4H 4S", ""),
        ("2S", "AH", ALL),
        ("9H", "9H", ""),
        ("9D 9H", "9S 9H", ""),
        ("5S 6S 7S 8S", "3S 4C 5D", ""),
        ("9S 9C 9D", "3S 4C 5D", ""),
        ("9S 10S", "3S 3C", ""),
        ("4S 4C 4D 4H", "2H", ALL),
        ("4S 4C 4D 4H", "AH", ""),
        (THREE_PAIRS, "2H", ALL),
        (THREE_PAIRS, "AH", ""),
        (FOUR_PAIRS, "2H", "classic southern"),
        (THREE_PAIRS, "2S 2C", ""),
        (QUAD, "2S 2C", "southern"),
        (FOUR_PAIRS, "2S 2C", "classic southern"),
        (FOUR_PAIRS, "AS AC", ""),
        (QUAD, "2S 2C 2D", ""),
        (FOUR_PAIRS, "2S 2C 2D", ""),
        (FIVE_PAIRS, "2S 2C 2D", "classic southern"),
        (SIX_PAIRS, "2S 2C 2D", "classic southern"),
        (SIX_PAIRS, "2S 2C 2D 2H", "southern"),
        ("10S 10C 10D 10H", QUAD, ALL),
        (HIGH_PAIRS, THREE_PAIRS, ALL),
        (QUAD, HIGH_PAIRS, "southern"),
        (HIGH_PAIRS, QUAD, ""),
        (FOUR_PAIRS, HIGH_PAIRS, "southern"),
        (FOUR_PAIRS, QUAD, "southern"),
        (QUAD, FOUR_PAIRS, ""),
        (FIVE_PAIRS, f"JD JH {HIGH_PAIRS}", "southern"),
        (SIX_PAIRS, f"10D 10H JD JH {HIGH_PAIRS}", "southern"),
        ("2H", THREE_PAIRS, ""),
    ],
)
def test_the_presets_in_which_a_play_beats_the_table(play, table, presets):
    cards = parse_cards(play), parse_cards(table)
    expected = presets.split() + AS_SOUTHERN * ("southern" in presets)
    assert [name for name in IN_ANY_SUIT if beats(*cards, thirteen.presets[name])] == expected


@pytest.mark.parametrize(
    ("hand", "classic", "party", "southern"),
    [
        ("2S 2C 2D 2H 3S 4S 5S 7S 8S 9S JS QS KS", "four 2s", "four 2s", "four 2s"),
        ("3S 4C 5D 6H 7S 8C 9D 10H JS QC KD AH AS", "3 to A", None, "3 to A"),
        ("3S 4C 5D 6H 7S 8C 9D 10H JS QC KD AH 2S", "3 to A", "3 to A and a 2", "3 to A"),
        ("3S 3C 5S 5C 7S 7C 9S 9C JS JC 2S 2C AH", None, "six pairs", "six pairs"),
        ("3S 3C 3D 3H 7S 7C 9S 9C JS JC KS KC AH", None, "six pairs", "six pairs"),
        ("3S 3C 3D 7S 7C 7D 9S 9C 9D JS QC KC AH", None, "three triples", None),
        ("3S 3C 3D 3H 7S 7C 7D 9S 9C 9D QC KC AH", None, "three triples", None),
        ("3S 3C 3D 7S 7C 7D 9S 9C JS JC KS KC AH", None, None, None),
        ("4C 5D 6H 7S 8C 9D 10H JS QC KD AH 2S 2C", None, None, None),
    ],
)
def test_the_hands_that_win_at_once(hand, classic, party, southern):
    reasons = {name: instant_win(parse_cards(hand), thirteen.presets[name]) for name in IN_ANY_SUIT}
    assert reasons == {"classic": classic, "party": party} | dict.fromkeys(
        ["southern", *AS_SOUTHERN], southern
    )


def test_the_cases_that_other_projects_assert():
    asks = {
        "shape": lambda case, cards, rules: classify(cards, rules),
        "beats": lambda case, cards, rules: beats(cards, parse_cards(case["table"]), rules),
        "instant_win": lambda case, cards, rules: instant_win(cards, rules),
    }

    def answer(case):
        return bool(asks[case["ask"]](case, parse_cards(case["cards"]), thirteen.presets[case["preset"]]))

    every_game = map(json.loads, shared_text("peer_cases.jsonl").splitlines())
    cases = [case for case in every_game if case["game"] == "thirteen"]
    assert {case["ask"] for case in cases} == set(asks)
    assert [case for case in cases if answer(case) != case["expect"]] == []
