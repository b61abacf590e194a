"""The options of Thirteen, their presets, and the switches that a table may change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.cards import PACK, Card
from engine.game import Menu, Setting
from engine.options import at_least, check_options, with_switch

HAND_SIZE = 13
ASKS_TO_PASS_UP_TO = 4
"""Players. A larger table would spend most of its time waiting for passes."""
SCORINGS = ("winner", "places", "cards")
INSTANT_HANDS = ("four 2s", "3 to A", "3 to A and a 2", "six pairs", "three triples")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The options that a deal of Thirteen is played by. The defaults are the preset `classic`."""

    seats: range = range(2, 9)
    longest_pair_run: int | None = None
    """Counted in pairs. None is no limit."""
    quad_takes_two_twos: bool = False
    pairs_take_many_twos: bool = True
    """Four or more pairs take two 2s, and five or more take three."""
    bomb_ladder: bool = False
    """A quad takes three pairs, four pairs take a quad, and a longer pair run takes a shorter."""
    instant_hands: tuple[str, ...] = field(default=("four 2s", "3 to A"), metadata={"words": INSTANT_HANDS})
    winner_opens: bool = True
    """The last winner opens a later deal, with any play."""

    instant_wins: bool = True
    target: int | None = None
    """The points that win the match. None is a match of one deal."""
    scoring: str = "winner"
    auto_pass: bool | None = None
    """Whether the table passes for a player with no play. None is only above four players."""

    def __post_init__(self) -> None:
        hands = self.instant_hands
        check_options(
            self,
            seats=2 <= self.seats.start < self.seats.stop <= 9,
            longest_pair_run=self.longest_pair_run is None or at_least(3, self.longest_pair_run),
            instant_hands=isinstance(hands, tuple) and all(hand in INSTANT_HANDS for hand in hands),
            target=self.target is None or at_least(1, self.target),
            scoring=self.scoring in SCORINGS,
            auto_pass=isinstance(self.auto_pass, bool | None),
        )


PRESETS: Mapping[str, Rules] = {
    "classic": Rules(),
    "party": Rules(
        seats=range(4, 5),
        longest_pair_run=3,
        pairs_take_many_twos=False,
        instant_hands=("four 2s", "six pairs", "three triples", "3 to A and a 2"),
        winner_opens=False,
    ),
    "southern": Rules(
        seats=range(2, 5),
        quad_takes_two_twos=True,
        bomb_ladder=True,
        instant_hands=("four 2s", "six pairs", "3 to A"),
        scoring="places",
    ),
}

SWITCHES: Mapping[str, Sequence[Setting]] = {
    "instant_wins": (True, False),
    "target": (None, 5, 10, 20),
    "scoring": SCORINGS,
    "auto_pass": (None, True, False),
}


def switched(rules: Rules, switch: str, value: Setting) -> Rules:
    if switch == "target" and rules.target is None and value is not None and rules.scoring == "winner":
        rules = replace(rules, scoring="places")
    return with_switch(rules, SWITCHES, switch, value)


def menu(rules: Rules) -> Menu:
    return Menu(SWITCHES, ("target", range(1, 1000)))


def seat_counts(rules: Rules) -> range:
    return rules.seats


def passes_unasked(rules: Rules, seats: int) -> bool:
    """Whether the table passes for a player who has no play."""
    return seats > ASKS_TO_PASS_UP_TO if rules.auto_pass is None else rules.auto_pass


def packs(seats: int) -> int:
    """One pack, or two where one would not go round."""
    return 1 if seats * HAND_SIZE <= len(PACK) else 2


def cards_for(seats: int) -> tuple[Card, ...]:
    return PACK * packs(seats)
