"""A deal of Ramee with all its hands and piles, and how one is dealt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from engine.cards import Card
from engine.chance import shuffled
from engine.game import FIRST_DEAL, Opening
from engine.ramee.position import Cards, Position, by_suit
from engine.ramee.rules import Rules, cards_for, hand_size
from engine.seats import check_table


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


def deal(rules: Rules, seats: int, seed: bytes, opening: Opening = FIRST_DEAL) -> State:
    """The shuffle gives seat 0's hand, each next seat's, the cut, the open card, and then the stock."""
    check_table(rules.seats, seats, opening)
    cards, size = shuffled(cards_for(rules, seats), seed, "deal"), hand_size(rules, seats)
    hands = [cards[seat * size : (seat + 1) * size] for seat in range(seats)]
    return replace(start(rules, hands, cards[seats * size :], seed, opening.first), totals=opening.totals)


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
