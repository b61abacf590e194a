"""The options of Thirteen, their presets, and the switches that a table may change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.cards import PACK, Card
from engine.game import Setting
from engine.options import ONLY_IF_SET, at_least, check_options

HAND_SIZE = 13
ASKS_TO_PASS_UP_TO = 4
"""Players. A larger table would spend most of its time waiting for passes."""
SCORINGS = ("winner", "places", "cards")
INSTANT_HANDS = (
    "four 2s",
    "3 to A",
    "3 to A and a 2",
    "3 to A in one suit",
    "six pairs",
    "three triples",
    "five pairs in a row",
)
PRICES = range(100)
"""What any price may be."""
CHOP_PRICES = (
    "two_prices 0",
    "two_prices 1",
    "pair_run_prices 0",
    "quad_price",
    "pair_run_prices 1",
    "pair_run_prices 2",
    "pair_run_prices 3",
)
"""The prices of 2s and bombs as a menu names them, from the weakest play up."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The options that a deal of Thirteen is played by. The defaults are the preset `classic`."""

    seats: range = range(2, 9)
    longest_pair_run: int | None = None
    """Counted in pairs. None is no limit, and 0 allows none."""
    quad_takes_two_twos: bool = False
    pairs_take_many_twos: bool = True
    """Four or more pairs take two 2s, and five or more take three."""
    bomb_ladder: bool = False
    """A quad takes three pairs, four pairs take a quad, and a longer pair run takes a shorter."""
    instant_hands: tuple[str, ...] = field(default=("four 2s", "3 to A"), metadata={"words": INSTANT_HANDS})
    winner_opens: bool = True
    """The last winner opens a later deal, with any play."""
    chop_after_pass: bool = False
    """Four or more pairs in a row may chop though their holder has passed."""
    northern: bool = field(default=False, metadata=ONLY_IF_SET)
    """Plays keep to a suit or colour, and answers follow it. 2s are exempt, but nobody goes out on them."""
    southern_scoring: bool = False
    """Under `places` and `cards` the players pay each other, for chops, leftovers and being frozen too."""

    two_prices: tuple[int, ...] = (1, 2)
    """Of a black 2 and of a red, when it is chopped or left over. So too the next two options."""
    quad_price: int = 4
    pair_run_prices: tuple[int, ...] = (3, 5, 6, 7)
    """Of three, four, five and six pairs."""
    place_prices: tuple[int, ...] = (2, 1)
    """What the last pays the first, and what the third pays the second."""
    card_price: int = 1
    frozen_price: int = 4
    instant_price: int = 4
    """What each other player pays for an instant win."""

    instant_wins: bool = True
    target: int | None = None
    """The points that win the match. None is a match of one deal."""
    scoring: str = "winner"
    auto_pass: bool | None = None
    """Whether the table passes for a player with no play. None is only above four players."""

    def __post_init__(self) -> None:
        hands, longest = self.instant_hands, self.longest_pair_run
        check_options(
            self,
            seats=2 <= self.seats.start < self.seats.stop <= 9,
            longest_pair_run=longest is None or (at_least(0, longest) and longest not in (1, 2)),
            instant_hands=isinstance(hands, tuple) and all(hand in INSTANT_HANDS for hand in hands),
            target=self.target is None or at_least(1, self.target),
            scoring=self.scoring in SCORINGS,
            auto_pass=isinstance(self.auto_pass, bool | None),
            # Twin cards and pair runs have no suits to follow.
            northern=self.northern is False
            or (self.northern is True and self.seats.stop <= 5 and longest == 0),
            # The prices are for one pack.
            southern_scoring=self.southern_scoring is False
            or (self.southern_scoring is True and self.seats.stop <= 5),
            two_prices=_are_prices(self.two_prices, 2),
            quad_price=at_least(0, self.quad_price),
            pair_run_prices=_are_prices(self.pair_run_prices, 4),
            place_prices=_are_prices(self.place_prices, 2),
            card_price=at_least(0, self.card_price),
            frozen_price=at_least(0, self.frozen_price),
            instant_price=at_least(0, self.instant_price),
        )

    @property
    def has_prices(self) -> bool:
        """Whether the southern scoring is in force."""
        return self.southern_scoring and self.scoring != "winner"


def _are_prices(prices: object, count: int) -> bool:
    return isinstance(prices, tuple) and len(prices) == count and all(at_least(0, price) for price in prices)


_SOUTHERN = Rules(
    seats=range(2, 5),
    quad_takes_two_twos=True,
    bomb_ladder=True,
    instant_hands=("four 2s", "six pairs", "3 to A"),
    scoring="places",
)
_TIENLEN = replace(
    _SOUTHERN,
    instant_hands=(*_SOUTHERN.instant_hands, "five pairs in a row"),
    chop_after_pass=True,
    southern_scoring=True,
)
_DEMLA = replace(_TIENLEN, scoring="cards", frozen_price=26, instant_price=26)

PRESETS: Mapping[str, Rules] = {
    "classic": Rules(),
    "party": Rules(
        seats=range(4, 5),
        longest_pair_run=3,
        pairs_take_many_twos=False,
        instant_hands=("four 2s", "six pairs", "three triples", "3 to A and a 2"),
        winner_opens=False,
    ),
    "southern": _SOUTHERN,
    "tienlen": _TIENLEN,
    "demla": _DEMLA,
    "mienbac": replace(
        _DEMLA,
        northern=True,
        longest_pair_run=0,
        quad_takes_two_twos=False,
        pairs_take_many_twos=False,
        bomb_ladder=False,
        chop_after_pass=False,
        instant_hands=("four 2s", "3 to A in one suit"),
    ),
}

SWITCHES: Mapping[str, Sequence[Setting]] = {
    "instant_wins": (True, False),
    "target": (None, 5, 10, 20),
    "scoring": SCORINGS,
    "auto_pass": (None, True, False),
}


def chop_prices(rules: Rules) -> list[str]:
    """Those of `CHOP_PRICES` that can be paid under these rules."""
    return [price for price in CHOP_PRICES if rules.longest_pair_run != 0 or "pair_run" not in price]


def passes_unasked(rules: Rules, seats: int) -> bool:
    """Whether the table passes for a player who has no play."""
    return seats > ASKS_TO_PASS_UP_TO if rules.auto_pass is None else rules.auto_pass


def packs(seats: int) -> int:
    """One pack, or two where one would not go round."""
    return 1 if seats * HAND_SIZE <= len(PACK) else 2


def cards_for(seats: int) -> tuple[Card, ...]:
    return PACK * packs(seats)
