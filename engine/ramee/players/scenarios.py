"""Samples a few thousand ways in which the next draws of Ramee could go, each one bit of an integer.

A scenario is the cards that a player gets a chance at before somebody else declares. With the scenarios as
bits, "this card comes and so does either of those" is answered for all of them by one `&` and one `|`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from engine.cards import Card
from engine.ramee.melds import Wild, is_joker

Scenarios: TypeAlias = int

TURNS_LEFT = (1, 2, 3, 4)
"""Taken as equally likely. Deals last longer, but no player uses the cards as well as hindsight does."""
SPINS = 12
SLOTS_A_CARD = 6
MOST_JOKERS_DRAWN = 3


@dataclass(frozen=True)
class Forecast:
    """The sampled scenarios of a player's next draws, by the cards that they bring."""

    every: Scenarios
    bringing: dict[Card, list[Scenarios]]
    """For each unseen copy of a card, the scenarios in which it comes."""
    jokers: list[Scenarios]
    """The scenarios that bring at least no joker, at least one, and so on."""

    def any_copy(self, card: Card) -> Scenarios:
        scenarios = 0
        for copy in self.bringing.get(card, ()):
            scenarios |= copy
        return scenarios


def forecasts(free: Sequence[tuple[Card, float]], wild: Wild, random: Random) -> tuple[Forecast, Forecast]:
    """The scenarios from the next turn on, and the same ones with a card from the stock now.

    `free` is each unseen copy of a card, with the chance that nobody holds it. The copies take slots on
    a wheel in that proportion. A spin marks two slots a turn: a card from the stock, and a thrown one,
    which is never a joker. Turning the wheel under the marks makes as many scenarios of one spin as there
    are slots, which is cheap, and brings every slot equally often.
    """
    average = sum(chance for _, chance in free) / max(1, len(free))
    shares = [max(1, round(SLOTS_A_CARD * chance / average)) for _, chance in free]
    wheel = [copy for copy, slots in enumerate(shares) for _ in range(slots)]
    random.shuffle(wheel)
    slots = len(wheel)
    now = later = thrown = starts = 0
    for spin in range(SPINS if wheel else 0):
        turns, start = TURNS_LEFT[spin % len(TURNS_LEFT)], 1 << spin * slots
        first, *others = (start << at for at in random.sample(range(slots), min(slots, 1 + 2 * turns)))
        starts |= start
        now |= first
        later |= sum(others[::2])
        thrown |= sum(others[1::2])

    def forecast(from_stock: Scenarios) -> Forecast:
        by_copy = [0] * len(free)
        for at, copy in enumerate(wheel):
            marks = from_stock if is_joker(free[copy][0], wild) else from_stock | thrown
            wrapping = marks & ((starts << at) - starts)
            by_copy[copy] |= (marks ^ wrapping) >> at | wrapping << (slots - at)
        bringing: dict[Card, list[Scenarios]] = {}
        for (card, _), scenarios in zip(free, by_copy, strict=True):
            bringing.setdefault(card, []).append(scenarios)
        every = (1 << max(1, SPINS * slots)) - 1
        jokers = (copy for card, copies in bringing.items() if is_joker(card, wild) for copy in copies)
        return Forecast(every, bringing, at_least(MOST_JOKERS_DRAWN, jokers, every))

    return forecast(later), forecast(later | now)


def at_least(most: int, arrivals: Iterable[Scenarios], every: Scenarios) -> list[Scenarios]:
    """The scenarios with at least none of these arrivals, at least one, and so on up to `most`."""
    scenarios = [every] + [0] * most
    for arrival in arrivals:
        for count in range(most, 0, -1):
            scenarios[count] |= scenarios[count - 1] & arrival
    return scenarios
