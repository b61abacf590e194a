"""All chance in a deal, drawn from its seed with SHA-256 so that any language can repeat it.

`purpose` names one use of the seed, such as `deal` or `roll 12`. No two uses may share one.
`docs/fair-deals.md` says how the seed is sealed before the deal.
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


def seal(seed: bytes) -> str:
    """Shown before the deal: the SHA-256 of the secret seed, written in hex."""
    return sha256(seed.hex().encode()).hexdigest()


def mixed(seed: bytes, taps: Sequence[str]) -> bytes:
    """What the cards are shuffled with: the secret seed, and tap ids that the bot does not choose."""
    return sha256(":".join([seed.hex(), *taps]).encode()).digest()
