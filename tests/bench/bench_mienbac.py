"""Northern Thirteen: its moves against a brute-force reading of the rule sheet, and its computer players."""

from random import Random
from statistics import median

from engine.thirteen import PASS
from engine.thirteen.state import price
from tests.bench.arena import DEALS, contest, wilson
from tests.bench.figures import Figure, on_all_cores
from tests.engine.thirteen.brute_force import play_and_compare
from tests.engine.thirteen.deals import thirteen


def cheapest(view, random):
    """Always makes the play with the lowest top card, and passes only when it must."""
    return min((move for move in view.moves if move.cards), key=price, default=PASS)


def turns_checked(number):
    random = Random(f"mienbac {number}")
    deal = thirteen.deal(thirteen.presets["mienbac"], 2 + number % 3, random.randbytes(8))
    return len(play_and_compare(deal, random).history)


def against(hero, foe, deals, target=None):
    wins, seconds = contest("thirteen", "mienbac", 4, hero, foe, deals)
    low, high = wilson(wins, deals)
    label, note = (
        f"{hero} against {getattr(foe, '__name__', foe)}",
        f"{low:.1%} to {high:.1%} over {deals} deals",
    )
    # Against the level below, the whole interval must clear chance.
    yield Figure(label, wins / deals, ".1%", at_least=target or wins / deals - low + 1 / 4, note=note)
    if hero == "hard":
        yield Figure(f"{label}, median CPU ms a choice", 1000 * median(seconds), ".1f", at_most=100)
        yield Figure(f"{label}, worst CPU ms a choice", 1000 * max(seconds), ".1f", at_most=400)


def run():
    yield from against("normal", cheapest, DEALS, 0.35)
    yield from against("normal", "easy", DEALS)
    yield from against("hard", cheapest, DEALS, 0.42)
    yield from against("hard", "normal", DEALS // 4)
    turns = sum(on_all_cores(turns_checked, range(DEALS)))
    yield Figure("turns whose moves are the rule sheet's", turns, ",", note=f"all of {DEALS} random deals")
