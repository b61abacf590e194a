"""The masks and play-outs restate the rules for speed, so they are held to the engine's own."""

from collections import Counter
from itertools import accumulate, pairwise
from random import Random

import pytest

from engine.cards import parse_cards
from engine.thirteen import PASS, Move
from engine.thirteen.players import normal
from engine.thirteen.players.easy import choose as easy
from engine.thirteen.players.masks import cards_in, mask_of, play_of
from engine.thirteen.players.playout import masked, play_out, points
from engine.thirteen.players.rivals import guesses, model_of
from engine.thirteen.players.tactics import Eager, tactics_for
from engine.thirteen.rules import cards_for
from tests.engine.thirteen.deals import IN_ANY_SUIT, after, bomb_rich, dealt, following, mover_view, thirteen

TABLES = [("classic", 2), ("classic", 4), ("classic", 8), ("party", 4), ("southern", 3), ("southern", 4)]


def played_by_easy(preset, seats, seed, scoring="places"):
    rules = thirteen.switched(thirteen.presets[preset], "scoring", scoring)
    states = [thirteen.deal(thirteen.switched(rules, "instant_wins", False), seats, bytes([seed]))]
    while (seat := states[-1].to_move) is not None:
        states.append(thirteen.apply(states[-1], seat, easy(mover_view(states[-1]), Random())))
    return states


def masks_of(state):
    """Twins in two hands get a bit each."""
    so_far = [mask_of(cards) for cards in accumulate(state.hands, initial=())]
    return [more ^ fewer for fewer, more in pairwise(so_far)]


def test_twin_cards_come_back_from_a_mask():
    cards = parse_cards("3S 3S 9D 2H 2H")
    assert cards_in(mask_of(cards)) == cards


@pytest.mark.parametrize("scoring", ["winner", "places"])
@pytest.mark.parametrize(("preset", "seats"), TABLES)
def test_a_play_out_from_any_turn_ends_as_the_engine_does(preset, seats, scoring):
    for seed in range(4):
        *states, end = played_by_easy(preset, seats, seed, scoring)
        for state in states:
            hands, turn = masks_of(state), masked(mover_view(state)).turn
            eager, hand = Eager(state.rules), hands[turn.seat]
            play = eager.answer(hand, turn.table) if turn.table else eager.open(hand)
            to_come = list(end.out[len(state.out) :])
            ending = play_out(state.rules, hands, 0, [eager] * seats, turn, play, until=turn.seat)
            assert ending.out == (
                to_come[: to_come.index(turn.seat) + 1] if turn.seat in to_come else to_come
            )


@pytest.mark.slow
def test_a_play_out_pays_what_the_engine_does_for_chops_leftovers_and_the_frozen():
    random, seen = Random("tienlen"), Counter()
    for number in range(90):
        states = [bomb_rich(("tienlen", "demla")[number % 2], 2 + number % 3, random)]
        while (seat := states[-1].to_move) is not None:
            # Chance at first, to reach the passes that `normal` would not make.
            view, is_early = mover_view(states[-1]), len(states) < 8
            move = (
                random.choice([PASS, *view.moves] if view.to_beat else view.moves)
                if is_early
                else normal.move(view)
            )
            states.append(thirteen.apply(states[-1], seat, move))
        end = states[-1]
        for state in states[7:-1:2]:
            view, players = mover_view(state), [tactics_for(end.rules, len(end.hands))] * len(end.hands)
            move, turn = normal.move(view), masked(view).turn
            hands, undealt = masks_of(state), masked(view).unseen & ~sum(masks_of(state))
            play = play_of(move.cards) if move.cards else None
            ending = play_out(end.rules, hands, undealt, players, turn, play, until=turn.seat)
            so_far = thirteen.scores(state)[turn.seat]
            assert so_far + points(ending, view.rules, turn.seat, view.out) == thirteen.scores(end)[turn.seat]
        seen.update(
            frozen=len(end.frozen),
            chains=sum(chop.relieves is not None for chop in end.chops),
            asked_again=sum(turn.had_passed for turn in list(end.turns())[7:]),
        )
    assert min(seen.values()) > 0, seen


@pytest.mark.parametrize("preset", IN_ANY_SUIT)
@pytest.mark.parametrize("table", ["AH", "2S", "2S 2C", "2S 2C 2D", "4S 4C 4D 4H", "4S 4C 5S 5C 6S 6C"])
@pytest.mark.parametrize(
    "hand",
    ["9S 9C 9D 9H", "7S 7C 8S 8C 9S 9C", "7S 7C 8S 8C 9S 9C 10S 10C", "7S 7C 8S 8C 9S 9C 10S 10C JS JC"],
)
def test_bombs_take_what_the_rules_say(preset, table, hand):
    view = following(hand, table, preset=preset, seats=range(2, 3), winner_opens=True)
    play = Eager(view.rules).answer(mask_of(view.hand), play_of(view.to_beat))
    assert (Move(cards_in(play.cards)) if play else PASS) == easy(view, Random())


@pytest.mark.parametrize(("preset", "seats"), TABLES)
def test_nothing_that_an_eager_player_holds_is_ruled_out(preset, seats):
    for state in played_by_easy(preset, seats, 0)[:-1:3]:
        for seat, hand in enumerate(state.hands):
            odds, ruled_out = model_of(mover_view(state), seat)
            assert odds > 0
            assert not ruled_out & mask_of(hand)


def test_a_pass_is_believed_until_the_player_shows_that_it_held_back():
    deal = after(dealt("3S 4S 5H 9S", "6S KS 2H"), "play 3S", "pass")
    assert model_of(mover_view(deal), 1).ruled_out & mask_of(parse_cards("KS"))
    assert model_of(mover_view(after(deal, "play 4S", "play 6S")), 1) == (0, 0)


@pytest.mark.parametrize(("preset", "seats"), TABLES)
def test_a_guess_deals_out_just_the_unseen_cards(preset, seats):
    for state in played_by_easy(preset, seats, 0)[:-1:5]:
        view = mover_view(state)
        hands, undealt, _ = next(guesses(view, masked(view), Random(0)))
        played = [card for _, move in view.history for card in move.cards]
        assert cards_in(hands[view.seat]) == view.hand
        assert tuple(hand.bit_count() for hand in hands) == view.counts
        assert sorted([*cards_in(sum(hands) + undealt), *played]) == sorted(cards_for(seats))
