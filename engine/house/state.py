"""A game of House Thirteen with all its hands, and how one is dealt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine.chance import shuffled
from engine.game import FIRST_DEAL, Opening
from engine.house.cards import DEVIL, PACK, Card, Cards, in_order
from engine.house.history import Event
from engine.house.position import Position
from engine.house.rules import SEATS, Rules
from engine.seats import check_table


@dataclass(frozen=True, kw_only=True)
class State(Position):
    """A game of House Thirteen at one moment, with all its hidden cards."""

    hands: tuple[Cards, ...]
    """By seat, each in order."""
    deck: Cards = ()
    """Its top card is first."""
    gained: Cards = ()
    """The cards that this turn's roll brought the mover, less those since laid."""
    history: tuple[Event, ...] = ()
    seed: bytes = field(repr=False)

    @property
    def holder(self) -> int:
        """The seat with the Devil."""
        return next(seat for seat, hand in enumerate(self.hands) if DEVIL in hand)


def deal(rules: Rules, seats: int, seed: bytes, opening: Opening = FIRST_DEAL) -> State:
    """Seat 0 takes the first share of the shuffle, seat 1 the next, and so on."""
    check_table(SEATS, seats, opening)
    cards, share = shuffled(PACK, seed, "deal"), len(PACK) // seats
    hands = [cards[top : top + share] for top in range(0, len(cards), share)]
    return start(rules, hands, seed, opening.first)


def start(rules: Rules, dealt: Sequence[Iterable[Card]], seed: bytes, first: int) -> State:
    """The game that begins with these hands."""
    hands = tuple(map(in_order, dealt))
    return State(rules=rules, to_move=first, points=(0,) * len(hands), hands=hands, seed=seed)
