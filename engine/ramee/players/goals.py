"""Lists the hands that a hand of Ramee could become and be declared, by how many draws each takes.

A *goal* is one such hand, told by the cards that it spares and the cards that it wants. It names every card
that it wants, so none is counted on for two melds, as it may be in `chances`.

The hand is gone through from its lowest card, which is either spared or joins a meld. A first pass finds only
which *extents* the rest of the hand can reach, so that the second builds nothing that leads to no goal.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import TypeAlias

from engine.cards import JOKER, PACK, SUITS, Card, Rank
from engine.ramee.melding import NO_RUNS, Need
from engine.ramee.melds import RUN_ORDER, SHORTEST, Kind, Wild, is_joker
from engine.ramee.players.chances import MOST_GAPS, SIZES, TooMuchWork
from engine.ramee.rules import Rules
from engine.ramee.state import Cards

Tally: TypeAlias = int
"""Some cards, as a hexadecimal digit for each distinct card that counts its copies."""
Extent: TypeAlias = int
"""The size of some melds, the cards that they want and the jokers that they use, packed so as to add up."""
Begun: TypeAlias = dict[tuple[Tally, Kind, bool], dict[Extent, set[Tally]]]
"""The cards that would finish a meld: by its cards in hand, its kind and its purity, and then by extent."""
Option: TypeAlias = tuple[Tally, Need, dict[Extent, set[Tally]]]
"""Some cards of the hand, the runs needed once they are placed, and what that adds to a goal."""

MOST_CARDS = 13
MOST_DRAWS = 3
"""Goals multiply some fortyfold with each draw."""
MOST_JOKERS = 7
MOST_WORK = 60_000
"""Goals and parts of goals built for one hand. Most hands take a tenth of it."""

DIGIT = 4
FULL_DIGIT = 0xF
WANTED = {card: 1 << DIGIT * at for at, card in enumerate((JOKER, *PACK))}
"""Each card's unit in a tally of the cards that a goal wants. `JOKER` stands for any joker."""

_SPARED_BITS = DIGIT * (MOST_CARDS + 2)
"""While a goal is built, what it wants lies above what it spares, in one integer."""
_OVERDRAWN = sum(WANTED.values()) << (DIGIT - 1)
"""Taking a card that a tally lacks borrows from the next digit, and so sets one of these bits."""
_RUNS = [
    tuple(Card(rank, suit) for rank in RUN_ORDER[low : low + size])
    for suit, size in product(SUITS, SIZES)
    for low in range(len(RUN_ORDER) - size + 1)
]


def _extent(size: int, wanted: int, jokers: int) -> Extent:
    return (size * 2 * (MOST_DRAWS + 1) + wanted) * 2 * (MOST_JOKERS + 1) + jokers


def cards_in(tally: Tally) -> Iterator[Tally]:
    """The unit of each distinct card."""
    while tally:
        yield (card := _lowest(tally))
        tally &= ~(card * FULL_DIGIT)


class Goals:
    """The goals of one hand. They have `size` cards, and want only cards that are among the `unseen`."""

    def __init__(
        self,
        hand: Cards,
        size: int,
        unseen: Counter[Card],
        wild: Wild,
        rules: Rules,
        most_work: int = MOST_WORK,
    ) -> None:
        self._hand, self._size, self._unseen, self._wild, self._rules = hand, size, unseen, wild, rules
        plain = sorted(card for card in hand if not is_joker(card, wild))
        self._units = {card: 1 << DIGIT * at for at, card in enumerate(dict.fromkeys((*plain, JOKER)))}
        self._whole = sum(map(self._units.__getitem__, plain))
        self._jokers = len(hand) - len(plain)
        self._supply = sum(WANTED[card] * copies for card, copies in unseen.items() if card != JOKER)
        self._supply += min(MOST_DRAWS, sum(unseen[card] for card in unseen if is_joker(card, wild)))
        self._within_bounds = _extents_up_to(size, MOST_DRAWS, min(MOST_JOKERS, self._jokers + MOST_DRAWS))
        self._begun = self._melds_begun()
        self._options: dict[tuple[Tally, Need], list[Option]] = {}
        self._reaches: dict[tuple[Tally, Need], int] = {}
        self._built: dict[tuple[Tally, Need, Extent], set[int]] = {}
        self._work_left = most_work

    def by_discard(self, draws: int) -> dict[Card, set[Tally]]:
        """For every card that some goal of just so many draws spares, what those goals want."""
        by_discard: dict[Card, set[Tally]] = defaultdict(set)
        for spared, wants in self._goals(draws):
            for card in spared:
                by_discard[card].update(wants)
        if sparing_a_joker := by_discard.pop(JOKER, None):
            by_discard |= {card: sparing_a_joker for card in self._hand if is_joker(card, self._wild)}
        return dict(by_discard)

    def _goals(self, draws: int) -> Iterator[tuple[list[Card], list[Tally]]]:
        """Some cards to spare, with each choice of cards that would do in their place."""
        need, by_spared = Need(self._rules.runs_needed, pure=True), defaultdict(list)
        for jokers in range(min(MOST_JOKERS, self._jokers + draws) + 1):
            drawn, left_over = max(0, jokers - self._jokers), max(0, self._jokers - jokers)
            of_jokers = (drawn * WANTED[JOKER] << _SPARED_BITS) + left_over * self._units[JOKER]
            for goal in self._build(self._whole, need, _extent(self._size, draws - drawn, jokers)):
                wanted, spared = divmod(goal + of_jokers, 1 << _SPARED_BITS)
                by_spared[spared].append(wanted)
        for spared, wants in by_spared.items():
            cards = [card for card, unit in self._units.items() if spared & unit * FULL_DIGIT]
            # To want a card back is a longer way to a nearer goal.
            back = sum(WANTED[card] * FULL_DIGIT for card in cards)
            if wants := [each for each in wants if not (each & back or (self._supply - each) & _OVERDRAWN)]:
                yield cards, wants

    def _build(self, rest: Tally, need: Need, extent: Extent) -> set[int]:
        """Each way to place these cards in melds of just this extent."""
        if not self._reach(rest, need) >> extent & 1:
            return set()
        if not rest:
            return {0}
        if (goals := self._built.get((rest, need, extent))) is None:
            goals = self._built[rest, need, extent] = set()
            for cards, still, ways in self._options_of(rest, need):
                if not (rest - cards) & _OVERDRAWN:
                    reach = self._reach(rest - cards, still)
                    for own, parts in ways.items():
                        if own <= extent and reach >> (extent - own) & 1:
                            others = self._build(rest - cards, still, extent - own)
                            self._spend(len(parts) * len(others))
                            goals.update([part + other for part in parts for other in others])
        return goals

    def _spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooMuchWork

    def _reach(self, rest: Tally, need: Need) -> int:
        """Has a bit set for each extent of the melds that these cards could be part of."""
        if (reach := self._reaches.get((rest, need))) is None:
            reach = 0 if rest else self._reach_of_jokers(need)
            for cards, still, ways in self._options_of(rest, need) if rest else ():
                if not (rest - cards) & _OVERDRAWN and (others := self._reach(rest - cards, still)):
                    for own in ways:
                        reach |= others << own
            reach = self._reaches[rest, need] = reach & self._within_bounds
        return reach

    def _reach_of_jokers(self, need: Need) -> int:
        """What can follow when no other card is left: nothing, or a meld of jokers alone."""
        reach = int(need == NO_RUNS)
        if self._rules.many_jokers and need.after("run", is_pure=False) == NO_RUNS:
            reach |= sum(1 << _extent(size, 0, size) for size in SIZES)
        return reach

    def _options_of(self, rest: Tally, need: Need) -> list[Option]:
        """Sparing the lowest card, and its melds. Those that leave the same to do are joined."""
        lowest = _lowest(rest)
        if (options := self._options.get((lowest, need))) is None:
            joined: dict[tuple[Tally, Need], dict[Extent, set[Tally]]] = {(lowest, need): {0: {lowest}}}
            for (cards, kind, is_pure), ways in self._begun[lowest].items():
                both = joined.setdefault((cards, need.after(kind, is_pure)), {})
                for extent, parts in ways.items():
                    both[extent] = both[extent] | parts if extent in both else parts
            options = self._options[lowest, need] = [(*effect, ways) for effect, ways in joined.items()]
        return options

    def _melds_begun(self) -> dict[Tally, Begun]:
        """By their lowest card in the hand."""
        begun: dict[Tally, Begun] = defaultdict(lambda: defaultdict(lambda: defaultdict(set)))
        held = set(self._hand)
        # Spare jokers must go somewhere, so a meld may take all that there are.
        most_missing = max(MOST_GAPS, self._jokers + 1) if self._rules.many_jokers else MOST_GAPS
        for kind, meld in self._melds():
            if sum(card not in held for card in meld) <= most_missing:
                for cards, wanted, gaps, jokers, wilds in self._fillings(meld, held, most_missing):
                    if cards:
                        ways = begun[_lowest(cards)][cards, kind, kind == "run" and not jokers]
                        ways[_extent(len(meld), gaps, jokers + wilds)].add(wanted << _SPARED_BITS)
        return begun

    def _melds(self) -> Iterator[tuple[Kind, Cards]]:
        for run in _RUNS:
            yield "run", run
        for rank in dict.fromkeys(card.rank for card in self._units if card != JOKER):
            cards = [Card(rank, suit) for suit in SUITS]
            has_twins = any(self._unseen[card] + self._hand.count(card) > 1 for card in cards)
            for meld in _sets(rank, self._rules.strict_sets, has_twins):
                yield "set", meld

    def _fillings(
        self, meld: Cards, held: set[Card], most_missing: int
    ) -> list[tuple[Tally, Tally, int, int, int]]:
        """The hand's cards, those wanted and their count, the jokers, and wild cards held as themselves."""
        most_jokers = most_missing if self._rules.many_jokers else 1
        ways = [(0, 0, 0, 0, 0)]
        for card in meld:
            before, ways, is_wild = ways, [], is_joker(card, self._wild)
            unit = 0 if is_wild else self._units.get(card, 0)
            is_wild_held = is_wild and card != JOKER and card in held
            may_come = card != JOKER and self._unseen[card]
            for cards, wanted, gaps, jokers, wilds in before:
                if unit:
                    ways.append((cards + unit, wanted, gaps, jokers, wilds))
                elif is_wild_held:
                    ways.append((cards, wanted, gaps, jokers, wilds + 1))
                if gaps + jokers < most_missing:
                    if may_come and gaps < MOST_GAPS:
                        ways.append((cards, wanted + WANTED[card], gaps + 1, jokers, wilds))
                    if jokers < most_jokers:
                        ways.append((cards, wanted, gaps, jokers + 1, wilds))
        return ways


def _lowest(cards: Tally) -> Tally:
    return 1 << ((cards & -cards).bit_length() - 1) // DIGIT * DIGIT


@cache
def _extents_up_to(size: int, wanted: int, jokers: int) -> int:
    return sum(1 << _extent(*each) for each in product(range(size + 1), range(wanted + 1), range(jokers + 1)))


@cache
def _sets(rank: Rank, is_strict: bool, has_twins: bool) -> list[Cards]:
    cards = tuple(Card(rank, suit) for suit in SUITS)
    if has_twins and not is_strict:
        return [meld for size in SIZES for meld in combinations_with_replacement(cards, size)]
    return [*combinations(cards, SHORTEST), cards, *[(*cards, JOKER)] * (not is_strict)]
