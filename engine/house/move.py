"""A move of House Thirteen, and its text form.

`draw 3`, `lay F1 F1 F1`, `lay more F1 F1 F1`, `done`, `take`, `roll`, `give G2`, `curse 2`, `trade 2`.
"""

from dataclasses import dataclass

from engine.house.cards import Cards, in_order, parse_cards

LAYS = ("lay", "lay more")
"""The first ends the turn, and the second asks again."""
_NUMBERED = ("draw", "curse", "trade")
_BARE = ("done", "take", "roll")


@dataclass(frozen=True)
class Move:
    """The mover's answer to one of the questions that make up a turn."""

    verb: str
    number: int | None = None
    """A position among face-down cards, counted from 0, or a seat."""
    cards: Cards = ()
    """In the order of a hand, however they were given."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", in_order(self.cards))
        if not self._is_well_formed():
            raise ValueError(f"{str(self)!r} is not a move")

    def _is_well_formed(self) -> bool:
        if self.number is not None:
            return self.verb in _NUMBERED and type(self.number) is int and not self.cards
        if self.verb == "give":
            return len(self.cards) == 1
        return self.verb in (LAYS if self.cards else _BARE)

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.verb, self.number, *self.cards) if part is not None)

    __repr__ = __str__


DONE = Move("done")
TAKE = Move("take")
ROLL = Move("roll")


def parse_move(text: str) -> Move:
    match text.lower().split():
        case [verb] if verb in _BARE:
            return Move(verb)
        case [verb, number] if verb in _NUMBERED and number.isdecimal():
            return Move(verb, int(number))
        case ["lay", "more", *words]:
            return Move("lay more", cards=parse_cards(" ".join(words)))
        case ["lay" | "give" as verb, *words]:
            return Move(verb, cards=parse_cards(" ".join(words)))
    raise ValueError(
        f"{text!r} is not a move: write take, roll or done; draw, curse or trade and a number; "
        "or lay, lay more or give and the cards"
    )
