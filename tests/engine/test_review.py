"""The review of a deal, and the lessons, in every game."""

from random import Random

import pytest

from bot.games import WORDS
from engine import GAMES
from engine.computer import choice_seed, choose
from engine.review import MOST_JUDGED, _views, mistakes, review

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def played_at_random(game, seed):
    """Seat 0 moves at random, but never declares or drops. Gives the deal as dealt, and its moves."""
    rules, random = next(iter(game.presets.values())), Random(seed)
    dealt = state = game.deal(rules, game.seat_counts(rules)[0], bytes([seed]))
    moves = []
    while (seat := game.to_move(state)) is not None:
        view = game.view(state, seat)
        sane = [move for move in view.moves if not str(move).startswith(("declare", "drop"))]
        move = choose(game, view, "normal", b"") if seat else random.choice(sane)
        state = game.apply(state, seat, move)
        moves.append(str(move))
    return dealt, moves


@each_game
def test_random_moves_are_found_out_and_the_worst_comes_first(game):
    dealt, moves = played_at_random(game, 3)
    found, margins = review(game, dealt, moves, 0, "seed"), {}
    for each in mistakes(game, dealt, moves, 0, found):
        assert each.view.seat == 0 and each.made != each.better and each.better in each.view.moves
        index = list(_views(game, dealt, moves, 0))[each.number - 1]
        chance = Random(choice_seed("seed", index) + b"again")
        margins[index] = game.coach.margin(each.view, each.made, each.better, chance)
    assert margins and list(margins.values()) == sorted(margins.values(), reverse=True)


@each_game
def test_a_judgement_is_the_same_whatever_the_hidden_cards_were(game):
    dealt, moves = played_at_random(game, 3)
    (mistake, *_) = mistakes(game, dealt, moves, 0, review(game, dealt, moves, 0, "seed"))
    judgements = set()
    for seed in range(3):
        swapped = game.imagine(mistake.view, Random(seed))
        judgements.add(review(game, swapped, [str(mistake.made)], 0, "seed"))
    assert len(judgements) == 1


def test_only_the_last_choices_of_a_long_deal_are_judged(monkeypatch):
    game, judged = GAMES["ramee"], []
    monkeypatch.setattr("engine.review.choose", lambda game, view, *_: judged.append(view) or view.moves[0])
    monkeypatch.setattr(game.coach, "margin", lambda *_: 0)
    state = dealt = game.deal(game.presets["ramee"], 2, b"seed")
    moves = []
    while (seat := game.to_move(state)) is not None:
        view = game.view(state, seat)
        moves.append(f"discard {view.drawn}" if view.drawn else "draw stock")
        state = game.apply(state, seat, game.parse_move(moves[-1]))
    assert review(game, dealt, moves, 0, "seed").choices > 100
    assert len(judged) == MOST_JUDGED and len(judged[-1].history) > len(moves) - 5


@each_game
def test_a_lesson_is_a_legal_deal_that_the_learner_wins_with_a_rule_at_each_of_their_moves(game):
    lesson = game.coach.lesson()
    state = lesson.state
    assert state.rules == game.presets[lesson.preset]
    for step in lesson.steps:
        assert game.load(game.dump(state)) == state
        seat = game.to_move(state)
        assert bool(step.rule) == (seat == 0)
        assert not step.rule or WORDS[game.name].lesson(step.rule)
        state = game.apply(state, seat, game.parse_move(step.move))
    assert game.to_move(state) is None
    assert game.places(state)[0] == 1 == list(game.places(state)).count(1)
