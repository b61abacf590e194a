"""A move of Thirteen, and its text form: `play 3S 3H`, `pass`."""

from dataclasses import dataclass

from engine.cards import cards_text, parse_cards
from engine.thirteen.shapes import Cards, lowest_first, strength


@dataclass(frozen=True)
class Move:
    """A play of some cards, or a pass."""

    cards: Cards
    """Lowest first, in whatever order they were given. Empty for a pass."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", lowest_first(self.cards))

    def __str__(self) -> str:
        return f"play {cards_text(self.cards)}" if self.cards else "pass"

    __repr__ = __str__


PASS = Move(())


def price(move: Move) -> list[int]:
    """A sort key for what a play gives up: its top card first, then the next."""
    return [strength(card) for card in reversed(move.cards)]


def parse_move(text: str) -> Move:
    match text.lower().split():
        case ["pass"]:
            return PASS
        case ["play", *words] if cards := parse_cards(" ".join(words)):
            return Move(cards)
    raise ValueError(f"{text!r} is not a move: write pass, or play and its cards")
