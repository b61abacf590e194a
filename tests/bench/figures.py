"""What a benchmark reports."""

import logging
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    form: str = ".2f"
    at_most: float | None = None
    at_least: float | None = None
    note: str = ""

    @property
    def is_missed(self):
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def __str__(self):
        bounds = {"at most": self.at_most, "at least": self.at_least}
        target = [f"{word} {bound:{self.form}}" for word, bound in bounds.items() if bound is not None]
        notes = ", ".join(filter(None, [self.note, *target, "MISSED" * self.is_missed]))
        return f"{self.name:<68}{self.value:>10{self.form}}  {notes}".rstrip()


def _quieten():
    """The bot warns of each fault that a benchmark plays on it."""
    logging.getLogger().addHandler(logging.NullHandler())


def cores():
    return int(os.environ.get("CORES", os.cpu_count() or 1))


def on_all_cores(work, items):
    items = list(items)
    with ProcessPoolExecutor(cores(), get_context("spawn"), _quieten) as pool:
        return list(pool.map(work, items, chunksize=max(1, len(items) // (8 * cores()))))


def from_cold(work, *arguments):
    """In a process of its own, so that nothing is imported or cached yet."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()
