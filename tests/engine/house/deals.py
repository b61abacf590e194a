"""Games written out by hand, so that a test reads like a game record."""

import json
import zlib
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

import pytest

from engine import GAMES, IllegalMove
from engine.cards import cards_text
from engine.chance import one_of
from engine.house import FACES, Move, Rules, parse_cards, state
from engine.house.play import face_down
from tests.engine.house.contract import MOST_MOVES, all_cards, random_move

house = GAMES["house"]


def dealt(*hands, deck="", points=None, first=0, **switches):
    """The deck is written from the top down."""
    game = state.start(Rules(**switches), [parse_cards(hand) for hand in hands], b"seed", first)
    return replace(game, deck=parse_cards(deck), points=points or game.points)


def after(game, *moves):
    """Besides real moves, `draw F1` finds that card face down, and `roll trade` loads the die."""
    for text in moves:
        verb, _, wish = text.partition(" ")
        if verb == "roll" and wish:
            game, text = replace(game, seed=seed_that_rolls(wish, game.turn)), "roll"
        elif verb == "draw" and not wish.isdecimal():
            place = game.hands[game.previous].index(*parse_cards(wish))
            text = str(Move("draw", face_down(game).index(place)))
        game = house.apply(game, game.to_move, house.parse_move(text))
    return game


def drawn(hand, **table):
    """Seat 0 with this hand, whose last card it has just drawn."""
    *held, last = hand.split()
    devil = "R5" if "DEVIL" in hand else "DEVIL"
    return after(dealt(" ".join(held), "F11 F12", devil, f"{last} F13 F13", **table), f"draw {last}")


def seed_that_rolls(face, turn):
    seeds = (str(number).encode() for number in count())
    return next(seed for seed in seeds if one_of(FACES, seed, f"roll {turn}") == face)


def refused(game, move):
    with pytest.raises(IllegalMove) as refusal:
        after(game, move)
    return refusal.value.reason


def hand(game, seat):
    return cards_text(house.view(game, seat).hand)


def offered(game):
    return [str(move) for move in house.moves(game)]


def asked(game):
    return house.view(game, game.to_move)


def at_random(game, random):
    return random_move(house.moves(game), random)


def as_level(level, game, random):
    return house.computers[level](asked(game), random)


as_easy = partial(as_level, "easy")


def played(player, seats, seed, **switches):
    """The game as dealt, and after each move to its end."""
    game, random = house.deal(Rules(**switches), seats, str(seed).encode()), Random(seed)
    yield game
    while game.to_move is not None:
        game = house.apply(game, game.to_move, player(game, random))
        yield game


def audited(games):
    """The last state, once every step is seen to hold 60 cards and the Devil's holder to come last."""
    pack = None
    for moves, game in enumerate(games):
        pack = pack or all_cards(game)
        assert moves <= MOST_MOVES, "the game does not end"
        assert all_cards(game) == pack
    assert pack.total() == 60
    assert sorted(house.places(game)) == list(range(1, len(game.hands) + 1))
    assert house.places(game)[game.holder] == len(game.hands)
    return game


def deflated_size(game):
    return len(zlib.compress(json.dumps(house.dump(game)).encode()))
