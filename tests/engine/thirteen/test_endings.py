"""The solver of small endings, held to a search of every legal move by the engine's own rules."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from engine.cards import PACK, parse_cards, without
from engine.thirteen import PASS, Move
from engine.thirteen.players import expert
from engine.thirteen.players.endings import sure_moves
from engine.thirteen.players.masks import cards_in
from engine.thirteen.players.playout import masked
from engine.thirteen.shapes import lowest_first
from tests.engine.thirteen.deals import after, dealt, mover_view, thirteen


def last_two(hand, rival, preset="southern"):
    """Seat 0 leads against seat 1. Two others are out, and every other card has been played."""
    deal = dealt("3S", "3C", "3D", "3H", preset=preset, last_winner=0, scoring="places")
    history = ((2, Move(without(PACK, [*hand, *rival]))),)
    hands = lowest_first(hand), lowest_first(rival), (), ()
    return replace(deal, hands=hands, history=history, round_starts=(1,), out=(2, 3))


def wins_by(state, move):
    seat, state = state.to_move, thirteen.apply(state, state.to_move, move)
    if state.to_move is None:
        return True
    return any(wins_by(state, reply) for reply in thirteen.moves(state)) == (state.to_move == seat)


def sure(state):
    view = mover_view(state)
    return {Move(cards_in(play.cards)) if play else PASS for play in sure_moves(view, masked(view))}


@pytest.mark.parametrize("preset", ["classic", "tienlen"])
def test_a_duel_is_called_won_just_when_it_can_be_forced(preset):
    random, seen = Random(preset), Counter()
    close_ranks = [card for card in lowest_first(PACK)[16:] if card not in lowest_first(PACK)[32:48]]
    for _ in range(25):
        cards = random.sample(close_ranks, 7)
        state = last_two(cards[:4], cards[4:], preset)
        while state.to_move is not None:
            winning = {move for move in thirteen.moves(state) if wins_by(state, move)}
            assert sure(state) <= winning and bool(sure(state)) == bool(winning)
            seen[bool(winning)] += 1
            state = thirteen.apply(state, state.to_move, random.choice(thirteen.moves(state)))
    assert min(seen[True], seen[False]) > 20


def test_a_duel_allows_for_a_chop():
    state = last_two(parse_cards("4S 2H"), parse_cards("5S 5C 5D 5H"))
    assert sure(state) == {thirteen.parse_move("play 4S")}


def test_expert_forces_a_duel_that_the_obvious_lead_loses():
    state = last_two(parse_cards("4S 4C KS AS"), parse_cards("5S 5C QD"))
    assert not wins_by(state, thirteen.parse_move("play 4S 4C"))
    assert wins_by(state, expert.choose(mover_view(state), Random(0)))


@pytest.mark.parametrize(
    ("rival", "moves"),
    [
        ("9C", {"play 5S 5C", "play 2H"}),
        ("9C 9D", {"play 2H"}),
        ("9C 9D JC QC", set()),
    ],
)
def test_a_run_against_hidden_cards_is_sure_only_if_no_rival_has_enough_to_stop_it(rival, moves):
    deal = dealt("5S 5C 2H", rival, "KD", last_winner=0, instant_wins=False)
    assert set(map(str, sure(deal))) == moves


def test_a_rival_who_has_passed_cannot_stop_a_run():
    deal = dealt("3S 4S", "5S 6S 7S 8S 10S", "9S 2H", last_winner=0, instant_wins=False)
    assert set(map(str, sure(after(deal, "play 3S", "pass")))) == {"play 2H"}
    assert not sure(after(deal, "play 3S", "play 5S"))
