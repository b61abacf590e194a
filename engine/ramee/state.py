"""The values that make up a deal of Ramee: a move, the whole state, and the view that one seat has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from engine.cards import JOKER, Card, Rank
from engine.game import clockwise
from engine.ramee.melds import standing_for
from engine.ramee.rules import Rules

DRAWS = ("draw stock", "draw open")
THROWS = ("discard", "declare")
"""The verbs that give up a card, face up or face down."""


@dataclass(frozen=True)
class Move:
    """A draw, a drop, or the giving up of a card by a discard or a declaration.

    As text: `draw stock`, `draw open`, `discard 4C`, `declare 4C`, `drop`.
    """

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


@dataclass(frozen=True, kw_only=True)
class State(Position):
    """A deal of Ramee at one moment, with all its hidden cards."""

    hands: tuple[Cards, ...]
    """By seat, each sorted by suit. A player who is out keeps theirs."""
    stock: Cards
    """Its top card is first."""
    drawn: Card | None = None
    face_down: tuple[Cards, ...]
    """By seat: the card given up in declaring, if any."""
    seed: bytes = field(repr=False)


def start(
    rules: Rules, dealt: Sequence[Iterable[Card]], undealt: Sequence[Card], seed: bytes, first: int
) -> State:
    """The deal that begins with these hands."""
    cut, open_card, *stock = undealt
    return State(
        rules=rules,
        first=first,
        to_move=first,
        cut=cut,
        open_pile=(open_card,),
        out=(None,) * len(dealt),
        penalties=(0,) * len(dealt),
        hands=tuple(map(by_suit, dealt)),
        stock=tuple(stock),
        face_down=((),) * len(dealt),
        seed=seed,
    )


@dataclass(frozen=True, kw_only=True)
class View(Position):
    """What one seat, or an onlooker, may know of a deal of Ramee."""

    seat: int | None
    hand: Cards
    """Sorted by suit, then by rank."""
    moves: tuple[Move, ...]
    drawn: Card | None
    """The card just drawn. Only the mover is told."""
    drop_cost: int | None
    """None unless this seat may drop out now."""
    stock: int
    """How many cards it holds."""
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    shown: tuple[Cards, ...]
    """By seat: a wrong declarer's cards, and at the end those of everyone still in. Otherwise none."""
