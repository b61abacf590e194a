"""The options of Ramee, their presets, and the switches that a table may change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

from engine.cards import JOKER, PACK, Card
from engine.game import Setting
from engine.options import at_least, check_options

LEAST_STOCK = 20


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The options that a deal of Ramee is played by. The defaults are the preset `ramee`."""

    seats: range = range(2, 9)
    always_13: bool = False
    """13 cards each from two packs, however many play."""
    printed_jokers: int = 2
    """In each pack."""
    many_jokers: bool = False
    """A meld may hold any number of jokers, and three alone are a meld."""
    strict_sets: bool = False
    """A set is three or four cards of different suits."""
    runs_needed: int = 1
    """To declare. One of them must be pure."""
    joker_points: int = 10
    melds_need_runs: bool = False
    """A loser's melds count only beside the runs that a declaration needs. A pure run always counts."""
    cap: int | None = None
    """The most that a hand can lose."""
    wrong_declaration: int = 100
    winner_collects_penalties: bool = False
    drop_costs: tuple[int, int] | None = None
    """On a player's first turn, and later. None is no dropping out."""
    may_take_jokers: bool = True
    """From the open pile. Its first card may always be taken."""
    two_may_drop: bool = True
    """Whether dropping out is allowed in a deal between two players."""
    limit: int | None = None
    """In a pool, the points that put a player out of the match. The winner of a deal collects nothing."""
    rejoin_up_to: int | None = None
    """Whoever goes out of a pool may come back if nobody still in has more than this."""
    chips: int = 0
    """What each player starts with, for each deal of a match for chips."""
    tie_break: bool = False
    """This deal settles a match for chips, and moves none."""
    twenty_one: bool = False
    """21 cards each from three packs, with tunnelas, dublees and value cards.

    Every needed run must be pure.
    """
    least_payment: int = 2
    """What a loser of the 21-card game pays with six dublees, seven jokers or two tunnelas."""
    no_turn: int = 70
    """The most that one pays there who has had no turn."""
    value_cards: tuple[int, int, int] = (10, 30, 50)
    """What one, two and three value cards of a kind are worth."""
    marriages: tuple[int, int, int] = (100, 300, 500)

    deals: int = 1
    assist: bool = True
    """Hands are arranged, and only true declarations are offered."""

    def __post_init__(self) -> None:
        check_options(
            self,
            seats=2
            <= self.seats.start
            < self.seats.stop
            <= (7 if self.always_13 is True or self.twenty_one is True else 9),
            printed_jokers=at_least(0, self.printed_jokers) and self.printed_jokers <= 2,
            runs_needed=at_least(1, self.runs_needed) and self.runs_needed <= (3 if self.twenty_one else 2),
            joker_points=at_least(0, self.joker_points),
            cap=self.cap is None or at_least(1, self.cap),
            wrong_declaration=at_least(0, self.wrong_declaration),
            drop_costs=self.drop_costs is None or _are_prices(self.drop_costs, 2),
            deals=at_least(1, self.deals),
            limit=self.limit is None or at_least(1, self.limit),
            rejoin_up_to=self.rejoin_up_to is None or at_least(0, self.rejoin_up_to),
            chips=at_least(0, self.chips),
            twenty_one=self.twenty_one is False or (self.twenty_one is True and self._suits_21_cards),
            least_payment=at_least(0, self.least_payment),
            no_turn=at_least(0, self.no_turn),
            value_cards=_are_prices(self.value_cards, 3),
            marriages=_are_prices(self.marriages, 3),
        )

    @property
    def _suits_21_cards(self) -> bool:
        """Its solver takes jokers to be free and unlimited."""
        return self.many_jokers and self.melds_need_runs and not self.joker_points and not self.always_13


def _are_prices(prices: object, count: int) -> bool:
    return isinstance(prices, tuple) and len(prices) == count and all(at_least(0, each) for each in prices)


_POINTS = Rules(
    seats=range(2, 7),
    always_13=True,
    printed_jokers=1,
    many_jokers=True,
    strict_sets=True,
    runs_needed=2,
    joker_points=0,
    melds_need_runs=True,
    cap=80,
    wrong_declaration=80,
    winner_collects_penalties=True,
    drop_costs=(20, 40),
    may_take_jokers=False,
)

PRESETS: Mapping[str, Rules] = {
    "ramee": Rules(),
    "points": _POINTS,
    "pool101": replace(_POINTS, limit=101, rejoin_up_to=79),
    "pool201": replace(_POINTS, limit=201, rejoin_up_to=174, drop_costs=(25, 50)),
    "deals": replace(_POINTS, chips=80, deals=2, two_may_drop=False),
    "twentyone": replace(
        _POINTS,
        twenty_one=True,
        always_13=False,
        runs_needed=3,
        cap=120,
        wrong_declaration=120,
        drop_costs=(30, 70),
    ),
}

SWITCHES: Mapping[str, Sequence[Setting]] = {
    "deals": (1, 3, 5),
    "assist": (True, False),
}


def allows_dropping(rules: Rules, seats: int) -> bool:
    return rules.drop_costs is not None and (rules.two_may_drop or seats > 2)


def capped(points: int, rules: Rules) -> int:
    """What a hand of so many points loses."""
    return points if rules.cap is None else min(points, rules.cap)


def hand_size(rules: Rules, seats: int) -> int:
    if rules.twenty_one:
        return 21
    if rules.always_13 or seats == 2:
        return 13
    return 9 if seats == 3 else 21


def is_very_short(rules: Rules, seats: int) -> bool:
    """Whether a deal is over in a few turns, as 21 cards are when they need only one run."""
    return hand_size(rules, seats) == 21 and rules.runs_needed == 1


def packs(rules: Rules, seats: int) -> int:
    if rules.twenty_one:
        return 3
    if rules.always_13:
        return 2
    if seats <= 3:
        return 1
    cut_and_open = 2
    needed = seats * hand_size(rules, seats) + cut_and_open + LEAST_STOCK
    return max(2, ceil(needed / (len(PACK) + rules.printed_jokers)))


def cards_for(rules: Rules, seats: int) -> tuple[Card, ...]:
    """Pack after pack, each with its printed jokers last."""
    return (PACK + (JOKER,) * rules.printed_jokers) * packs(rules, seats)
