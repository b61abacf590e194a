"""Deals of 21-card rummy that are written out by hand, or played at random."""

from functools import partial
from random import Random

from engine.ramee.plan import declaration
from tests.engine.ramee import deals
from tests.engine.ramee.deals import after, mover_view, ramee
from tests.engine.ramee.twentyone.hands import RULES

COMPLETE = "AS 2S 3S 4D 5D 6D 9C 10C JC 2H 3H 4H KS KD KH QS QD QH 5S 5C 5H"
COUNTS_36 = "AS 2S 3S 4D 5D 6D KC KC KC QS QD QH 10C JC JK 2H 4C 5S 6S 9D JD"
"""The rule book's example."""
SCATTERED = "2S 4S 6S 10S QS 3C 5C 7C JC KC 2D 4D 6D 10D QD 3H 5H JH KH 9S 9C"
WORTH_10 = COMPLETE.replace("4H", "9H")
CAPPED_WORTH_110 = " ".join([*SCATTERED.split()[4:], "7H 8H 9H 9H"])

dealt = partial(deals.dealt, cut="8H", preset="twentyone")

WEIGHTS = {"draw stock": 4, "draw open": 1, "drop": 0.2, "discard": 1, "declare": 0.04}


def declared(deal):
    deal = after(deal, "draw stock")
    return after(deal, f"declare {mover_view(deal).drawn}")


def random_deal(number, declares=True):
    """Its end. Unless every true declaration is made, few deals end with hands to count."""
    random = Random(number)
    deal = ramee.deal(RULES, RULES.seats[number % len(RULES.seats)], random.randbytes(8))
    while deal.to_move is not None:
        view = mover_view(deal)
        (move,) = random.choices(view.moves, [WEIGHTS[move.verb] for move in view.moves])
        deal = ramee.apply(deal, deal.to_move, (declares and view.has_drawn and declaration(view)) or move)
    return deal


def ends_and_adds_up(number):
    """In a void deal, nobody collects the penalties."""
    end = random_deal(number, declares=number % 7 == 0)  # looking for one is slow
    return sum(ramee.scores(end)) == (-sum(end.penalties) if end.is_void else 0)
