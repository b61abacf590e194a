from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.cards import PACK, cards_text, parse_cards
from engine.thirteen import PASS, beats, classify, objection, strength
from tests.engine.thirteen.deals import PRESETS, dealt, following, leading, mover_view, thirteen
from tests.sampling import sample_size

RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
TABLES = ["3C", "9H", "2S", "4S 4H", "2S 2C", "5S 5C 5D", "2S 2C 2D", "3C 4C 5C", "4S 5S 6S 7S 8S"]
BOMBS = ["3S 3C 3D 3H", "3C 3D 4C 4D 5C 5D"]


def is_play(cards, rules):
    """The shapes as the rule sheet words them, sharing nothing with the engine."""
    ranks = sorted(RANKS.index(str(card.rank)) for card in cards)
    if ranks[0] == ranks[-1]:
        return len(ranks) <= 4
    row = list(range(ranks[0], ranks[-1] + 1))
    if len(row) < 3 or RANKS[row[-1]] == "2":
        return False
    return ranks == row or (ranks == sorted(row * 2) and len(row) <= (rules.longest_pair_run or 6))


def subsets(hand):
    return {cards for size in range(1, len(hand) + 1) for cards in combinations(hand, size)}


def random_hand(seed):
    """From one pack or two, and often from few ranks, where bombs and twins are thick."""
    random = Random(seed)
    ranks = RANKS[-random.choice([5, 7, 13]) :] if seed % 2 else RANKS[: random.choice([4, 6, 12])]
    cards = [card for card in PACK if str(card.rank) in ranks] * random.choice([1, 2])
    return cards_text(random.sample(cards, 13))


@pytest.mark.parametrize("seed", range(sample_size(6, full=24)))
def test_the_moves_are_those_found_by_trying_every_subset(seed):
    preset = PRESETS[seed % 3]
    rules = thirteen.presets[preset]
    table_for_two = {"preset": preset, "seats": range(2, 3), "winner_opens": True}
    hand = random_hand(seed)
    lead = leading(hand, **table_for_two)
    candidates = subsets(lead.hand)
    plays = {cards for cards in candidates if is_play(cards, rules)}

    assert {cards for cards in candidates if classify(cards, rules)} == plays
    assert Counter(move.cards for move in lead.moves) == Counter(plays)

    opening = mover_view(dealt(hand, "2H", instant_wins=False, **table_for_two))
    lowest = min(lead.hand, key=strength)
    assert Counter(move.cards for move in opening.moves) == Counter(
        cards for cards in plays if lowest in cards
    )

    for table in TABLES + BOMBS:
        view = following(hand, table, **table_for_two)
        answers = {cards for cards in plays if beats(cards, parse_cards(table), rules)}
        assert Counter(move.cards for move in view.moves) == Counter([*answers, ()])
        assert {cards for cards in plays if objection(view, cards) is None} == answers


def test_one_of_every_rank_leads_13_singles_and_55_straights():
    view = leading(" ".join(f"{rank}S" for rank in RANKS))
    assert Counter(classify(move.cards, view.rules).kind for move in view.moves) == {
        "single": 13,
        "straight": 55,
    }


def test_twin_cards_give_each_move_once():
    assert sorted(map(str, leading("7S 7S 7H").moves)) == [
        "play 7H",
        "play 7S",
        "play 7S 7H",
        "play 7S 7S",
        "play 7S 7S 7H",
    ]


def test_a_move_is_read_in_any_order_and_letter_case():
    assert str(thirteen.parse_move(" Play 2s 10♥  3h 3S")) == "play 3S 3H 10H 2S"
    assert thirteen.parse_move("PASS") == PASS


@pytest.mark.parametrize("text", ["", "play", "play ,", "3S", "pass 3S", "play 1S", "discard 3S"])
def test_other_text_is_no_move(text):
    with pytest.raises(ValueError, match=r"is not a (move|card)"):
        thirteen.parse_move(text)
