"""The options of House Thirteen, their presets, and the switches that a table may change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.game import Setting
from engine.options import at_least, check_options

SEATS = range(4, 7)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The options that a game of House Thirteen is played by. The defaults are the preset `house`."""

    target: int = 13
    """The points at which a player leaves."""
    mixed_points: int = 1
    """For three fragments of different objects: 1 or -1."""

    def __post_init__(self) -> None:
        check_options(
            self,
            target=at_least(1, self.target),
            mixed_points=type(self.mixed_points) is int and abs(self.mixed_points) == 1,
        )


PRESETS: Mapping[str, Rules] = {"house": Rules()}
SWITCHES: Mapping[str, Sequence[Setting]] = {"target": (8, 13, 20), "mixed_points": (1, -1)}
