"""The part of a deal of Ramee that the whole table knows, which a state and its views share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from engine.cards import JOKER, Card, Rank
from engine.ramee.cut import standing_for
from engine.ramee.move import DRAWS
from engine.ramee.rules import Rules
from engine.seats import clockwise

Cards: TypeAlias = tuple[Card, ...]


def by_suit(cards: Iterable[Card]) -> Cards:
    """Sorted by suit, then by rank with the ace high. Printed jokers come last."""
    return tuple(sorted(cards, key=lambda card: (card.suit, card.rank)))


class Event(NamedTuple):
    """A move as the table saw it."""

    seat: int
    verb: str
    card: Card | None = None
    """The card taken from the open pile, or discarded onto it."""


@dataclass(frozen=True, kw_only=True)
class Position:
    """The public facts of a deal. Every field reaches every view, so none may hold a secret."""

    rules: Rules
    first: int
    """The seat on the dealer's left, which cuts and starts every round."""
    to_move: int | None
    round: int = 1
    """Each player who is still in has one turn a round."""
    cut: Card
    open_pile: Cards
    """Its top card is last."""
    first_card_remains: bool = True
    """Whether the card that began the open pile has never left it."""
    rebuilt_at: tuple[int, ...] = ()
    """How long `history` was each time that the stock was rebuilt."""
    rebuilt_from: Cards = ()
    """The cards that were last shuffled into the stock, in their order on the open pile."""
    out: tuple[str | None, ...]
    """By seat: `dropped`, `wrong` after a wrong declaration, or None."""
    penalties: tuple[int, ...]
    """By seat: what going out has cost, 0 or more."""
    totals: tuple[int, ...] = ()
    """By seat, in a pool: the match's totals before this deal, 0 or less."""
    winner: int | None = None
    history: tuple[Event, ...] = ()
    # Not compared, so that a deal which was stored without them equals its replay.
    closing_cards: Cards = field(default=(), compare=False)
    """Once a declaration has ended the deal: the card drawn for it, and the card put down."""

    @property
    def wild(self) -> Rank | Card:
        if self.rules.twenty_one:
            return standing_for(self.cut)
        return Rank.ACE if self.cut == JOKER else self.cut.rank

    @property
    def open_card(self) -> Card | None:
        return self.open_pile[-1] if self.open_pile else None

    @property
    def has_drawn(self) -> bool:
        """Whether the mover has a card to give up."""
        return bool(self.history) and self.history[-1].verb in DRAWS

    @property
    def is_void(self) -> bool:
        return self.to_move is None and self.winner is None

    @property
    def still_in(self) -> list[int]:
        """The seats that are not out, clockwise from the mover if there is one."""
        return [seat for seat in clockwise(self.to_move or 0, len(self.out)) if not self.out[seat]]

    def knocks_out(self, seat: int, loss: int) -> bool:
        """Whether losing so many points would put this seat out of a pool."""
        against = -self.totals[seat] if self.totals else 0
        return self.rules.limit is not None and against + loss >= self.rules.limit

    def taken(self, seat: int) -> Cards:
        """Every card that this seat took from the open pile, in order."""
        return tuple(
            card for mover, verb, card in self.history if mover == seat and verb == "draw open" and card
        )

    def picked_up(self, seat: int) -> Cards:
        """The cards that this seat took from the open pile, and has not been seen to give back."""
        cards: list[Card] = []
        for mover, verb, card in self.history:
            if mover != seat or card is None:
                continue
            if verb == "draw open":
                cards.append(card)
            elif card in cards:
                cards.remove(card)
        return tuple(cards)
