"""A finished deal, as a table hands it over to be filed."""

from dataclasses import dataclass, field, replace

from engine.game import Opening, Setting


@dataclass(frozen=True)
class Feats:
    bombs: int = 0
    best: str = ""
    """The best thing done, in symbols that need no translating."""
    merit: int = 0
    """Orders one game's bests."""


@dataclass(frozen=True)
class Part:
    """One person's part in it."""

    id: int
    name: str
    feats: Feats = field(default_factory=Feats)
    place: int | None = None
    """For the rating, if the match ends here."""
    won: bool = False


@dataclass(frozen=True)
class DealRecord:
    """All that is needed to deal it and play it again. It names nobody."""

    game: str
    preset: str
    switches: dict[str, Setting]
    opening: Opening
    seed: str
    taps: tuple[str, ...]
    moves: tuple[str, ...]
    seats: tuple[int, ...]
    """At the table these are ids. Once filed, people are their numbers in the chat's book."""


@dataclass(frozen=True)
class DealResult:
    stamp: int
    at: float
    game: str
    people: tuple[Part, ...]
    record: DealRecord | None = field(default=None, repr=False)
    """None if the match was broken off."""

    def without(self, person: int) -> "DealResult":
        people = tuple(part for part in self.people if part.id != person)
        return replace(self, people=people)
