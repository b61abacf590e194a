"""How a deal is committed to before it is dealt. `docs/fair-deals.md` gives the method."""

from collections.abc import Sequence
from hashlib import sha256


def seal(seed: bytes) -> str:
    """Shown before the deal: the SHA-256 of the secret seed, written in hex."""
    return sha256(seed.hex().encode()).hexdigest()


def mixed(seed: bytes, taps: Sequence[str]) -> bytes:
    """What the cards are shuffled with: the secret seed, and tap ids that the bot does not choose."""
    return sha256(":".join([seed.hex(), *taps]).encode()).digest()
