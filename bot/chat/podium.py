"""What the picture at the end of a match shows. `infra/picture` draws it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finisher:
    place: int
    name: str
    """Plain text, in any script."""
    score: int
    is_computer: bool = False


@dataclass(frozen=True)
class Podium:
    title: str
    finishers: tuple[Finisher, ...]
    """Best first."""
    cards: tuple[tuple[str, ...], ...]
    """The winning cards in their plays, melds or sets, each as `str(card)`."""
