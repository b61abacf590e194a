"""A base for the many small classes that only carry their fields from one function to another."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform(frozen_default=True)
class Fields:
    """Makes each subclass a dataclass that has only `__init__`, and that mypy treats as frozen.

    A frozen dataclass takes six times as long to define, and every cold start defines them all.
    """

    def __init_subclass__(cls) -> None:
        dataclass(cls, repr=False, eq=False)
