"""Finds the hands of Thirteen that win before a card is played."""

from collections import Counter
from collections.abc import Sequence

from engine.cards import Card
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import TWO, height


def instant_win(hand: Sequence[Card], rules: Rules) -> str | None:
    """The first of the rules' instant hands that this one is, if instant wins are on."""
    if not rules.instant_wins:
        return None
    held = Counter(map(height, hand))
    three_to_ace = all(held[rank] for rank in range(TWO))
    holds = {
        "four 2s": held[TWO] >= 4,
        "3 to A": three_to_ace,
        "3 to A and a 2": three_to_ace and held[TWO] >= 1,
        "six pairs": sum(count // 2 for count in held.values()) >= 6,
        "five pairs in a row": any(
            all(held[rank] >= 2 for rank in range(low, low + 5)) for low in range(TWO - 4)
        ),
        "three triples": sum(count // 3 for count in held.values()) >= 3,
    }
    return next((reason for reason in rules.instant_hands if holds[reason]), None)
