"""Deals written out by hand, so that a test reads like a game record."""

from dataclasses import replace
from random import Random

import pytest

from engine import GAMES, IllegalMove
from engine.cards import parse_cards
from engine.computer import choose
from engine.ramee import state

ramee = GAMES["ramee"]
PRESETS = [preset for preset, rules in ramee.presets.items() if not rules.twenty_one]
"""The 21-card game has its own tests, in twentyone/."""
MATCH_PRESETS = ("pool101", "pool201", "deals")

COMPLETE = "3S 4S 5S 6H 7H 8H"
"""Two pure runs, which either preset lets a player declare."""
PLAIN_STOCK = "KD 2D QC 4D JD 7C"


def dealt(*hands, cut="9C", open_card="10D", stock=PLAIN_STOCK, preset="ramee", first=0, **switches):
    """Nines are wild unless another card is cut. The stock is written from the top down."""
    rules = replace(ramee.presets[preset], **switches)
    undealt = parse_cards(f"{cut} {open_card} {stock}")
    return state.start(rules, [parse_cards(hand) for hand in hands], undealt, b"seed", first)


def after(deal, *moves):
    for move in moves:
        deal = ramee.apply(deal, ramee.to_move(deal), ramee.parse_move(move))
    return deal


def refused(deal, move):
    with pytest.raises(IllegalMove) as refusal:
        after(deal, move)
    return refusal.value.reason


def mover_view(deal):
    return ramee.view(deal, ramee.to_move(deal))


def idled(deal, turns):
    """After so many turns in which the card from the stock is thrown straight away."""
    for _ in range(turns):
        deal = after(deal, "draw stock")
        deal = after(deal, f"discard {mover_view(deal).drawn}")
    return deal


def chosen(level, view, seed=b"seed"):
    return choose(ramee, view, level, seed)


def easy(view):
    # With one seed throughout, it would notice every open card or none.
    return chosen("easy", view, str(view.history).encode())


def played_by_easy(deal):
    return played_by(easy, deal)


def played_by(player, deal):
    """The deal as it is, and after each move to its end."""
    yield deal
    while (seat := ramee.to_move(deal)) is not None:
        deal = ramee.apply(deal, seat, player(ramee.view(deal, seat)))
        yield deal


def ends_and_adds_up(preset, number):
    """Random moves hardly ever complete a hand, so `easy` plays one deal in 49."""
    random, rules = Random(f"{preset} {number}"), ramee.presets[preset]
    player = easy if number % 49 == 0 else lambda view: random.choice(view.moves)
    *_, end = played_by(player, ramee.deal(rules, 2 + number % 5, random.randbytes(8)))
    scores = ramee.scores(end)
    if end.is_void:
        return scores == tuple(-penalty for penalty in end.penalties)
    losses = [score for seat, score in enumerate(scores) if seat != end.winner]
    collected = 0 if rules.limit else -sum(losses)
    return scores[end.winner] == collected and all(-rules.cap <= loss <= 0 for loss in losses)
