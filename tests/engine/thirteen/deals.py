"""Deals written out by hand, so that a test reads like a game record."""

from dataclasses import replace

import pytest

from engine import GAMES, IllegalMove
from engine.cards import parse_cards
from engine.game import Opening
from engine.thirteen import play, state

thirteen = GAMES["thirteen"]
PRESETS = list(thirteen.presets)


def dealt(*hands, preset="classic", first=0, last_winner=None, **switches):
    rules = replace(thirteen.presets[preset], **switches)
    return state.start(rules, [parse_cards(hand) for hand in hands], Opening(first, last_winner))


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
