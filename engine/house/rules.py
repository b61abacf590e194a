"""What can differ between two tables: the switches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.game import Setting

SEATS = range(4, 7)


@dataclass(frozen=True, kw_only=True)
class Rules:
    target: int = 13
    """The points at which a player leaves."""
    mixed_points: int = 1
    """For three fragments of different objects: 1 or -1."""

    def __post_init__(self) -> None:
        # Storage and records can hold anything, and 1.0 and True would both pass for 1.
        if type(self.target) is not int or self.target < 1:
            raise ValueError(f"target cannot be {self.target!r}")
        if type(self.mixed_points) is not int or abs(self.mixed_points) != 1:
            raise ValueError(f"mixed_points cannot be {self.mixed_points!r}")


PRESETS: Mapping[str, Rules] = {"house": Rules()}
SWITCHES: Mapping[str, Sequence[Setting]] = {"target": (8, 13, 20), "mixed_points": (1, -1)}


def switched(rules: Rules, switch: str, value: Setting) -> Rules:
    if switch not in SWITCHES:
        raise ValueError(f"{switch!r} is not a switch: choose from {', '.join(SWITCHES)}")
    change: dict[str, Any] = {switch: value}
    return replace(rules, **change)
