"""Prices the 2s and bombs of Thirteen, for a play that is chopped and for a hand that is left over."""

from collections.abc import Iterable
from functools import lru_cache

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
    return twos + _dearest_bombs(
        tuple(count // 2 for count in counts), rules.quad_price, rules.pair_run_prices
    )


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
    for length, price in zip(PAIR_RUNS, run_prices, strict=True):
        if length <= len(pairs) and all(pairs[:length]):
            splits.append((price, (*(count - 1 for count in pairs[:length]), *pairs[length:])))
    return max(price + _dearest_bombs(rest, quad_price, run_prices) for price, rest in splits)
