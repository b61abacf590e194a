"""Works out how likely a hand of Ramee is to reach one of its goals before a rival declares.

Each turn the player is offered an open card, takes it or draws from the stock, and keeps only a card that
some goal wants. Every order in which the wanted cards could come is followed, so nothing is sampled.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from engine.cards import JOKER, Card
from engine.ramee.melds import Wild, is_joker
from engine.ramee.players.chances import TooMuchWork
from engine.ramee.players.goals import FULL_DIGIT, WANTED, Tally, cards_in

MOST_WORK = 80_000
"""Goals looked at in one race, over all the positions that it may pass through."""
WORK_A_POSITION = 4


class Arrival(NamedTuple):
    """The chances in one turn that a card tops the stock, and that it is offered on the open pile."""

    stock: float
    offered: float


class Outlook(NamedTuple):
    """A hand's chance of declaring first."""

    waiting: float
    """While the others have their turns."""
    drawing: float
    """As its player draws from the stock."""


class Race:
    """Weighs hands against the same cards to come, and the same chance that the deal lasts another round."""

    def __init__(
        self, arrivals: Mapping[Card, Arrival], wild: Wild, survival: float, wants: Iterable[Tally]
    ) -> None:
        """`wants` is of all the goals that will be weighed."""
        named = set(cards_in(reduce(or_, wants, 0)))
        self._survival = survival
        self._arrivals: dict[Tally, Arrival] = defaultdict(lambda: Arrival(0, 0))
        self._wilds = []
        for card, arrival in arrivals.items():
            unit = WANTED[card]
            # A wild card is told from the other jokers only if some run wants it as itself.
            if is_joker(card, wild) and card != JOKER and unit in named:
                self._wilds.append(unit)
            elif is_joker(card, wild):
                unit = WANTED[JOKER]
            so_far = self._arrivals[unit]
            self._arrivals[unit] = Arrival(so_far.stock + arrival.stock, so_far.offered + arrival.offered)
        self._work_left = MOST_WORK
        self._outlooks: dict[frozenset[Tally], Outlook] = {}
        self._steps: dict[Tally, list[tuple[Tally, Tally]]] = {}

    def outlook(self, wants: Collection[Tally]) -> Outlook:
        """Of a hand whose goals want these cards."""
        if (key := frozenset(wants)) not in self._outlooks:
            self._outlooks[key] = Outlook(*self._outlook(key, 0, {}))
        return self._outlooks[key]

    def _outlook(
        self, wants: Collection[Tally], drawn: Tally, known: dict[Tally, float]
    ) -> tuple[float, float]:
        self._work_left -= len(wants) + WORK_A_POSITION
        if self._work_left < 0:
            raise TooMuchWork
        after: dict[Tally, set[Tally]] = defaultdict(set)
        for wanted in wants:
            for card, rest in self._steps.get(wanted) or self._steps_from(wanted):
                after[card].add(rest)
        prospects = []
        for card, rests in after.items():
            if 0 in rests:
                chance = 1.0
            elif (chance := known.get(drawn + card, -1.0)) < 0:
                chance = known[drawn + card] = self._outlook(rests, drawn + card, known)[0]
            prospects.append((chance, *self._arrivals[card]))
        return self._best_play(prospects)

    def _best_play(self, prospects: list[tuple[float, float, float]]) -> tuple[float, float]:
        """Keeps only what beats waiting, and takes from the pile only what beats the stock.

        Those two bars depend on what is kept and taken, so they are raised until they stop moving.
        """
        waiting = drawing = 0.0
        while True:
            keeps = kept = takes = taken = 0.0
            least = 1.0
            for chance, stock, offered in prospects:
                if chance > waiting:
                    keeps += stock
                    kept += stock * chance
                    if chance > drawing:
                        takes += offered
                        taken += offered * chance
                        least = min(least, chance)
            before, passes = waiting, self._survival * (1 - takes)
            waiting = (self._survival * taken + passes * kept) / (1 - passes * (1 - keeps))
            drawing = kept + (1 - keeps) * waiting
            if least > drawing or waiting <= before:
                return waiting, drawing

    def _steps_from(self, wanted: Tally) -> list[tuple[Tally, Tally]]:
        """Each card that would be a step nearer, with what is wanted after it."""
        steps = self._steps[wanted] = [(card, wanted - card) for card in cards_in(wanted)]
        if wanted & WANTED[JOKER] * FULL_DIGIT:
            steps += [(wild, wanted - WANTED[JOKER]) for wild in self._wilds]
        return steps
