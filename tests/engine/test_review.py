"""The review of a deal, and the lessons, in every game."""

from random import Random

import pytest

from bot.words.games import WORDS
from engine import GAMES
from engine.computer import choose
from engine.review import MOST_JUDGED, review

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
def test_random_moves_are_found_out_and_each_gets_a_reason(game):
    found = review(game, *played_at_random(game, 3), 0, "seed")
    assert found.mistakes
    assert [each.margin for each in found.mistakes] == sorted(each.margin for each in found.mistakes)[::-1]
    for each in found.mistakes:
        assert each.view.seat == 0 and each.made != each.better and each.better in each.view.moves
        assert WORDS[game.name].why_better(each.view, each.made, each.better)


@pytest.mark.parametrize(
    ("name", "preset"), [(name, preset) for name, game in GAMES.items() for preset in game.presets]
)
def test_any_move_has_a_reason_against_any_other(name, preset):
    game = GAMES[name]
    random, rules = Random(preset), game.presets[preset]
    state, tried = game.deal(rules, game.seat_counts(rules)[0], preset.encode()), 0
    while (seat := game.to_move(state)) is not None and tried < 80:
        view = game.view(state, seat)
        better = choose(game, view, "normal", b"")
        moves = view.moves if WORDS[name].takes_thought(view) else ()
        for made in random.sample(moves, min(8, len(moves))):
            tried += 1
            assert made == better or WORDS[game.name].why_better(view, made, better)
        state = game.apply(state, seat, choose(game, view, "easy", bytes([tried])))
    assert tried >= 10


@each_game
def test_a_judgement_is_the_same_whatever_the_hidden_cards_were(game):
    dealt, moves = played_at_random(game, 3)
    (mistake, *_) = review(game, dealt, moves, 0, "seed").mistakes
    judgements = set()
    for seed in range(3):
        swapped = game.imagine(mistake.view, Random(seed))
        (again,) = review(game, swapped, [str(mistake.made)], 0, "seed").mistakes or [None]
        judgements.add(again)
    assert len(judgements) == 1


def test_only_the_last_choices_of_a_long_deal_are_judged(monkeypatch):
    game, judged = GAMES["ramee"], []
    monkeypatch.setattr("engine.review.choose", lambda game, view, *_: judged.append(view) or view.moves[0])
    monkeypatch.setattr(game, "margin", lambda *_: 0)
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
    lesson = game.lesson()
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
