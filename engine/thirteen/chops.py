"""Keeps account of the chops in a deal of Thirteen: bombs played on 2s or on other bombs."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.thirteen.prices import chop_price
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import Cards


class Chop(NamedTuple):
    """One chop, and what hung on it once it was made."""

    at: int
    """The index of the chopper's move in the deal's history."""
    chopper: int
    victim: int
    cards: Cards
    """The play that was chopped."""
    debt: int
    """What the victim owes the chopper, unless the chopper is chopped in turn."""
    is_free: bool = False
    """Whether the chopped play had emptied its hand."""
    relieves: int | None = None
    """The seat whose debt has passed to this victim."""


def next_chop(
    standing: Chop | None, at: int, chopper: int, victim: int, cards: Cards, is_free: bool, rules: Rules
) -> Chop:
    """The chop of the victim's cards, where `standing` is the chop that they made, if they made one."""
    if is_free:
        return Chop(at, chopper, victim, cards, 0, is_free=True)
    price = chop_price(cards, rules)
    if standing and not standing.is_free:
        return Chop(at, chopper, victim, cards, standing.debt + price, relieves=standing.victim)
    return Chop(at, chopper, victim, cards, price)


def paid(chops: Sequence[Chop]) -> list[Chop]:
    """The last chop of each chain, which is the one that is paid."""
    followers = [*chops[1:], None]
    return [
        chop
        for chop, following in zip(chops, followers, strict=False)
        if not chop.is_free and (following is None or following.relieves is None)
    ]
