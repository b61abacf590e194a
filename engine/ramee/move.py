"""A move of Ramee, and its text form: `draw stock`, `draw open`, `discard 4C`, `declare 4C`, `drop`."""

from dataclasses import dataclass

from engine.cards import Card, parse_cards

DRAWS = ("draw stock", "draw open")
THROWS = ("discard", "declare")
"""The verbs that give up a card, face up or face down."""


@dataclass(frozen=True)
class Move:
    """A draw, a drop, or the giving up of a card by a discard or a declaration."""

    verb: str
    card: Card | None = None

    def __post_init__(self) -> None:
        if self.verb not in ((*DRAWS, "drop") if self.card is None else THROWS):
            raise ValueError(f"{str(self)!r} is not a move")

    def __str__(self) -> str:
        return self.verb if self.card is None else f"{self.verb} {self.card}"

    __repr__ = __str__


DRAW_STOCK = Move("draw stock")
DRAW_OPEN = Move("draw open")
DROP = Move("drop")


def parse_move(text: str) -> Move:
    match text.lower().split():
        case ["draw", "stock" | "open"] | ["drop"] as words:
            return Move(" ".join(words))
        case [verb, word] if verb in THROWS and len(cards := parse_cards(word)) == 1:
            return Move(verb, cards[0])
    raise ValueError(
        f"{text!r} is not a move: write draw stock, draw open, drop, or discard or declare and a card"
    )
