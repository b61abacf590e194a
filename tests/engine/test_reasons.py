"""Every reason that a review or a hint gives is a fact about the cards, and is so in the position."""

from collections import Counter
from itertools import count
from math import ceil
from random import Random

import pytest

from bot.games import WORDS
from engine import GAMES
from engine.computer import choose
from engine.game import Reason
from engine.review import mistakes, review
from tests.engine.house import deals as house_deals
from tests.engine.house import reasons as house
from tests.engine.ramee import reasons as ramee
from tests.engine.thirteen import deals
from tests.engine.thirteen import reasons as thirteen
from tests.sampling import sample_size

REASONS = 500
LONGEST_DEAL = 120
each_preset = pytest.mark.parametrize(
    ("name", "preset"), [(name, preset) for name, game in GAMES.items() for preset in game.presets]
)


def is_true(game, reason, state, move, made=None):
    """A checker knows no reason that is not about the cards, and so turns any such down."""
    if game.name == "house":
        return house.is_true(reason, state, move, made)
    checker = {"thirteen": thirteen, "ramee": ramee}[game.name]
    return checker.is_true(reason, game.view(state, state.to_move), move, made)


def badly_played(game, preset, number):
    """Seat 0 moves as `easy` does, or at random. Gives the deal, its moves, and the states that it met."""
    rules, random = game.presets[preset], Random(f"{preset} {number}")
    dealt = state = game.deal(rules, random.choice(game.seat_counts(rules)[:4]), random.randbytes(8))
    moves, faced = [], []
    while (seat := game.to_move(state)) is not None and len(moves) < LONGEST_DEAL:
        view = game.view(state, seat)
        move = choose(game, view, "normal" if seat else "easy", random.randbytes(4))
        if not seat:
            faced.append(state)
            # Half of Ramee's moves are wrong declarations, which would end most deals at once.
            sane = [each for each in view.moves if not str(each).startswith(("declare", "drop"))]
            move = random.choices([move, random.choice(sane), random.choice(view.moves)], [12, 7, 1])[0]
        state = game.apply(state, seat, move)
        moves.append(str(move))
    return dealt, moves, faced


@pytest.mark.slow
@each_preset
def test_the_reasons_of_reviews_and_of_hints_are_true(name, preset):
    game, words, seen = GAMES[name], WORDS[name], Counter()
    wanted = sample_size(2, full=ceil(REASONS / len(GAMES) / len(game.presets)))
    for number in count():
        dealt, moves, faced = badly_played(game, preset, number)
        found = review(game, dealt, moves, 0, str(number))
        seen["found"] += len(found.better)
        for each in mistakes(game, dealt, moves, 0, found):
            state, hint = faced[each.number - 1], game.coach.why(each.view, each.better)
            assert is_true(game, each.reason, state, each.better, each.made), each
            assert is_true(game, hint, state, each.better), (hint, each)
            assert words.worded(each.reason) and words.worded(hint)
            seen["given"] += 1
        assert seen["found"] <= 2 * seen["given"] + 3, "most mistakes have a reason"
        if seen["given"] >= wanted:
            break


@pytest.mark.slow
@each_preset
def test_a_reason_against_any_other_move_is_true(name, preset):
    """This skips the search, and so reaches reasons that few reviews give."""
    game, random, given = GAMES[name], Random(preset), 0
    for state in (state for number in count(1000) for state in badly_played(game, preset, number)[2]):
        view = game.view(state, 0)
        better = choose(game, view, "normal", b"")
        for made in random.sample(view.moves, min(3, len(view.moves))):
            if made != better and (reason := game.coach.why_better(view, made, better)):
                assert is_true(game, reason, state, better, made), (view, made, better, reason)
                assert WORDS[name].worded(reason)
                given += 1
        if given >= sample_size(60, full=600) / len(game.presets):
            break


def test_a_play_is_not_called_harder_to_beat_where_neither_could_be_beaten():
    game = GAMES["thirteen"]
    deal = deals.dealt("3S 9S 9C 2S 2C 2D 2H", "4S 5S", last_winner=0, instant_wins=False)
    view = deals.mover_view(deals.after(deal, "play 3S", "play 4S"))
    made, better = map(game.parse_move, ("play 2S", "play 2H"))
    assert game.coach.why_better(view, made, better) is None
    assert not thirteen.is_true(Reason("harder to beat", made.cards), view, better, made)


def test_a_swap_that_lets_the_devils_holder_out_is_told_so():
    game = GAMES["house"]
    state = house_deals.dealt("G1 G2", "G3 G3 G4", "DEVIL F1", "R2 R3 R4 R5", points=(0, 0, 13, 0))
    state = house_deals.after(state, "draw R5", "roll trade")
    made, better = map(game.parse_move, ("trade 2", "trade 1"))
    reason = game.coach.why_better(game.view(state, 0), made, better)
    assert reason == Reason("frees a rival", points=13) and house.is_true(reason, state, better, made)
