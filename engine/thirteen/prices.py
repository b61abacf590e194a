"""Prices Thirteen's 2s and bombs, and keeps account of chops: bombs played on 2s or on other bombs."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Card, Suit
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import TWO, Cards, height

PAIR_RUNS = range(3, 7)
"""The lengths that have a price, in pairs."""


def chop_price(cards: Cards, rules: Rules) -> int:
    """What it costs to have these 2s, or this bomb, chopped."""
    if height(cards[0]) == TWO:
        return sum(_two_price(card, rules) for card in cards)
    return rules.quad_price if len(cards) == 4 else rules.pair_run_prices[PAIR_RUNS.index(len(cards) // 2)]


def leftovers(cards: Iterable[Card], rules: Rules) -> int:
    """The price of the 2s and bombs among these cards. Each card counts once, in the dearest split."""
    counts, twos = [0] * TWO, 0
    for card in cards:
        if height(card) == TWO:
            twos += _two_price(card, rules)
        else:
            counts[height(card)] += 1
    run_prices = () if rules.longest_pair_run == 0 else rules.pair_run_prices
    return twos + _dearest_bombs(tuple(count // 2 for count in counts), rules.quad_price, run_prices)


def _two_price(two: Card, rules: Rules) -> int:
    black, red = rules.two_prices
    return red if two.suit in (Suit.DIAMONDS, Suit.HEARTS) else black


@lru_cache(maxsize=4096)
def _dearest_bombs(pairs: tuple[int, ...], quad_price: int, run_prices: tuple[int, ...]) -> int:
    """`pairs` is how many pairs there are of each rank in turn."""
    if not any(pairs):
        return 0
    splits = [(0, pairs[1:])]
    if pairs[0] >= 2:
        splits.append((quad_price, (pairs[0] - 2, *pairs[1:])))
    for length, price in zip(PAIR_RUNS, run_prices, strict=False):
        if length <= len(pairs) and all(pairs[:length]):
            splits.append((price, (*(count - 1 for count in pairs[:length]), *pairs[length:])))
    return max(price + _dearest_bombs(rest, quad_price, run_prices) for price, rest in splits)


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
