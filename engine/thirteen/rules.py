"""What can differ between two tables: the presets and the switches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.cards import PACK, Card
from engine.game import Setting

HAND_SIZE = 13
SCORINGS = ("winner", "places", "cards")
INSTANT_HANDS = ("four 2s", "3 to A", "3 to A and a 2", "six pairs", "three triples")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the preset `classic`."""

    seats: range = range(2, 9)
    longest_pair_run: int | None = None
    """Counted in pairs. None is no limit."""
    quad_takes_two_twos: bool = False
    pairs_take_many_twos: bool = True
    """Four or more pairs take two 2s, and five or more take three."""
    bomb_ladder: bool = False
    """A quad takes three pairs, four pairs take a quad, and a longer pair run takes a shorter."""
    instant_hands: tuple[str, ...] = ("four 2s", "3 to A")
    winner_opens: bool = True
    """The last winner opens a later deal, with any play."""

    instant_wins: bool = True
    target: int | None = None
    """The points that win the match. None is a match of one deal."""
    scoring: str = "winner"
    auto_pass: bool | None = None
    """Whether the table passes for a player with no play. None is only above four players."""

    def __post_init__(self) -> None:
        # Rules also arrive from storage and from records, where no type checker has been.
        flags = ("quad_takes_two_twos", "pairs_take_many_twos", "bomb_ladder", "winner_opens", "instant_wins")
        sound = {flag: isinstance(getattr(self, flag), bool) for flag in flags} | {
            "seats": 2 <= self.seats.start < self.seats.stop <= 9,
            "longest_pair_run": _none_or_at_least(3, self.longest_pair_run),
            "instant_hands": all(hand in INSTANT_HANDS for hand in self.instant_hands),
            "target": _none_or_at_least(1, self.target),
            "scoring": self.scoring in SCORINGS,
            "auto_pass": isinstance(self.auto_pass, bool | None),
        }
        for field, is_sound in sound.items():
            if not is_sound:
                raise ValueError(f"{field} cannot be {getattr(self, field)!r}")


def _none_or_at_least(least: int, number: object) -> bool:
    return number is None or (type(number) is int and number >= least)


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
    if switch not in SWITCHES:
        raise ValueError(f"{switch!r} is not a switch: choose from {', '.join(SWITCHES)}")
    changes: dict[str, Any] = {switch: value}
    if switch == "target" and rules.target is None and value is not None and rules.scoring == "winner":
        changes["scoring"] = "places"
    return replace(rules, **changes)


def cards_for(seats: int) -> tuple[Card, ...]:
    """One pack, or two where one would not go round."""
    return PACK if seats * HAND_SIZE <= len(PACK) else PACK * 2
