"""Positions with one plainly right move, and the facts that a hint gives for it."""

import subprocess
import sys

import pytest

from engine.cards import parse_cards
from engine.computer import choose
from engine.thirteen import PASS, Rules, fewest_plays, is_unbeatable
from tests.engine.thirteen.deals import after, dealt, following, leading, mover_view, thirteen

better_levels = pytest.mark.parametrize("level", ["normal", "hard", "expert"])
FULL_HAND = "4C 4D 5D 6H 7C 8H 10C 10D JH QC KD AC 2C"


def chosen(view, level):
    return str(choose(thirteen, view, level, b"seed"))


def ahead(hand, *rivals, **rules):
    """A deal in which this hand is free to lead anything."""
    return dealt(hand, *rivals, last_winner=0, instant_wins=False, **rules)


@better_levels
def test_a_straight_is_not_broken_to_answer_a_single(level):
    view = mover_view(after(ahead(FULL_HAND, "5S 6S 7S 2H"), "play 4C"))
    assert (chosen(view, "easy"), chosen(view, level)) == ("play 5S", "play 2H")


@better_levels
def test_the_sure_card_goes_before_the_last_one(level):
    view = mover_view(ahead("4S 2H", "9C 10D"))
    assert (chosen(view, "easy"), chosen(view, level)) == ("play 4S", "play 2H")


@better_levels
def test_a_player_with_one_card_is_not_led_a_single(level):
    view = mover_view(ahead("4S 6C 6D 9S 9H", "KC"))
    assert chosen(view, "easy") == "play 4S"
    assert chosen(view, level) in ("play 6C 6D", "play 9S 9H")


@better_levels
@pytest.mark.parametrize("scoring", ["winner", "places", "cards"])
def test_a_play_that_goes_out_is_made(level, scoring):
    assert chosen(leading("2S 2C", scoring=scoring), level) == "play 2S 2C"
    assert chosen(following("5S 5C 5D 5H", "2H", scoring=scoring), level) == "play 5S 5C 5D 5H"


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_pair_of_twos_is_broken_for_the_one_that_cannot_be_beaten(level):
    deal = after(ahead("9C KD", "3C 4C 5C 6C 7C 2S 2H", "QD"), "play 9C")
    assert chosen(mover_view(deal), level) == "play 2H"


def test_the_thinking_is_not_imported_at_start_up():
    code = "import sys, engine; print([name for name in sys.modules if 'thirteen.players' in name])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("cards", "rules", "plays"),
    [
        ("", Rules(), 0),
        ("3S 4S 5S 5C 6S 7S", Rules(), 2),
        ("KS AS 2S", Rules(), 3),
        ("3S 3C 4S 4C 5S 5C 6S 6C", Rules(), 1),
        ("3S 3C 4S 4C 5S 5C 6S 6C", Rules(longest_pair_run=3), 2),
    ],
)
def test_fewest_plays(cards, rules, plays):
    assert fewest_plays(parse_cards(cards), rules) == plays


@pytest.mark.parametrize(
    ("hand", "move", "preset", "is_safe"),
    [
        ("QS KS AH", "play QS KS AH", "classic", True),
        ("QS KS AD", "play QS KS AD", "classic", False),
        ("2H", "play 2H", "classic", False),
        ("2D 2H", "play 2D 2H", "classic", False),
        ("2D 2H", "play 2D 2H", "party", True),
        ("AH 2S 2C 2D 2H", "play AH", "classic", True),
    ],
)
def test_a_play_is_unbeatable_only_if_no_unseen_cards_beat_it(hand, move, preset, is_safe):
    view = leading(hand, preset=preset, seats=range(2, 3))
    assert is_unbeatable(view, thirteen.parse_move(move)) == is_safe


def test_cards_that_have_been_played_beat_nothing():
    deal = ahead("AD 2S 2C 2D 2H 4S", "3S 5S")
    ace = thirteen.parse_move("play AD")
    assert not is_unbeatable(mover_view(deal), ace)
    assert is_unbeatable(mover_view(after(ahead("AD AH 2S 2C 2D 2H", "3S"), "play AH", "pass")), ace)


def test_a_pass_is_not_unbeatable():
    assert not is_unbeatable(following("2H", "4S"), PASS)
