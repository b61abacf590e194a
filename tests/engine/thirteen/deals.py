"""Deals written out by hand, so that a test reads like a game record."""

from dataclasses import replace
from random import Random

import pytest

from engine import GAMES, IllegalMove
from engine.cards import PACK, parse_cards
from engine.game import Opening
from engine.thirteen import play, state
from engine.thirteen.shapes import TWO, height, lowest_first
from tests.engine.thirteen.contract import MOST_MOVES

thirteen = GAMES["thirteen"]
PRESETS = list(thirteen.presets)
IN_ANY_SUIT = [name for name, rules in thirteen.presets.items() if not rules.northern]


def dealt(*hands, preset="classic", first=0, last_winner=None, **switches):
    rules = replace(thirteen.presets[preset], **switches)
    return state.start(rules, [parse_cards(hand) for hand in hands], Opening(first, last_winner))


def bomb_rich(preset, seats, random):
    """A deal in which most hands hold a pair run or a quad, and the 2s are all out."""
    pack, hands = list(lowest_first(PACK)), [[] for _ in range(seats)]
    for hand in hands:
        ranks, each = random.choice([(3, 2), (4, 2), (4, 2), (1, 4)])
        low = random.randrange(13 - ranks)
        for rank in range(low, low + ranks):
            hand += [card for card in pack if height(card) == rank][:each]
        pack = [card for card in pack if card not in hand]
    random.shuffle(pack)
    pack.sort(key=lambda card: height(card) == TWO)
    while short := [hand for hand in hands if len(hand) < 13]:
        random.choice(short).append(pack.pop())
    return state.start(replace(thirteen.presets[preset], instant_wins=False), hands)


def after(deal, *moves):
    return play.after(deal, map(thirteen.parse_move, moves))


def refused(deal, move):
    with pytest.raises(IllegalMove) as refusal:
        after(deal, move)
    return refusal.value.reason


def mover_view(deal):
    return thirteen.view(deal, thirteen.to_move(deal))


def leading(hand, **rules):
    """The view of a player who is free to lead anything."""
    return mover_view(dealt(hand, "3S", last_winner=0, instant_wins=False, **rules))


def following(hand, table, **rules):
    deal = dealt(f"{table} 3S", hand, last_winner=0, instant_wins=False, **rules)
    return mover_view(after(deal, f"play {table}"))


def ends_and_adds_up(preset, number):
    """Whether a deal of random moves ends, and sums to zero."""
    random = Random(f"{preset} {number}")
    deal = thirteen.deal(thirteen.presets[preset], 2 + number % 3, random.randbytes(8))
    while deal.to_move is not None and len(deal.history) < MOST_MOVES:
        deal = thirteen.apply(deal, deal.to_move, random.choice(thirteen.moves(deal)))
    return deal.to_move is None and sum(thirteen.scores(deal)) == 0
