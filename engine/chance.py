"""All chance in a deal, drawn from its seed with SHA-256 so that any language can repeat it.

`purpose` names one use of the seed, such as `deal` or `roll 12`. No two uses may share one.
"""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


def _lot(seed: bytes, purpose: str, number: int) -> bytes:
    return sha256(f"{seed.hex()}:{purpose}:{number}".encode()).digest()


def shuffled(items: Sequence[T], seed: bytes, purpose: str) -> list[T]:
    """Give item `n` the lot SHA-256(`<seed in hex>:<purpose>:<n>`) and sort by lot."""
    order = sorted(range(len(items)), key=lambda number: _lot(seed, purpose, number))
    return [items[number] for number in order]


def one_of(items: Sequence[T], seed: bytes, purpose: str) -> T:
    """The item that a shuffle would put first."""
    return shuffled(items, seed, purpose)[0]
