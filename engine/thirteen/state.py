"""The values that make up a deal of Thirteen: a move, the whole state, and the view that one seat has."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import Card, cards_text
from engine.game import FIRST_DEAL, Opening, check_table, clockwise
from engine.thirteen.prices import Chop
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import Cards, instant_win, lowest_first, strength


@dataclass(frozen=True)
class Move:
    """A play of some cards, or a pass. As text: `play 3S 3H`, `pass`."""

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


class PastTurn(NamedTuple):
    """A move that has been made, and how things stood for its maker."""

    seat: int
    move: Move
    to_beat: Cards
    had_passed: bool
    """Whether the seat had passed in this round, and was asked again because it could chop."""


@dataclass(frozen=True, kw_only=True)
class Position:
    """The public facts of a deal. Every field reaches every view, so none may hold a secret."""

    rules: Rules
    opening: Opening
    to_move: int | None
    history: tuple[tuple[int, Move], ...] = ()
    round_starts: tuple[int, ...] = (0,)
    """The indexes in `history` at which the rounds began."""
    to_beat: Cards = ()
    """Empty on a lead. The last play stays here when the deal ends."""
    played_by: int | None = None
    passed: frozenset[int] = frozenset()
    """The seats that are shut out of this round."""
    out: tuple[int, ...] = ()
    """The seats that have shed all their cards, in the order that they did."""
    instant_win: tuple[int, str] | None = None
    """The seat, and the reason."""
    chops: tuple[Chop, ...] = ()
    """Kept only where they have a price."""
    frozen: frozenset[int] = frozenset()
    """The seats that left play for having played no card when the first went out."""

    @property
    def round_start(self) -> int:
        return self.round_starts[-1]

    @property
    def standing_chop(self) -> Chop | None:
        """The chop that put this round's last play on the table, if one did."""
        return self.chops[-1] if self.chops and self.chops[-1].at >= self.round_start else None

    @property
    def needs_lowest_card(self) -> bool:
        """Whether the next play must hold the lowest card dealt, which is then the mover's lowest."""
        return not self.history and opening_winner(self.rules, self.opening) is None

    def played(self, seat: int) -> Cards:
        return tuple(card for mover, move in self.history if mover == seat for card in move.cards)

    def turns(self) -> Iterator[PastTurn]:
        to_beat: Cards = ()
        passed: set[int] = set()
        for at, (seat, move) in enumerate(self.history):
            if at in self.round_starts:
                to_beat, passed = (), set()
            yield PastTurn(seat, move, to_beat, seat in passed)
            if move.cards:
                to_beat = move.cards
                passed.discard(seat)
            else:
                passed.add(seat)


def opening_winner(rules: Rules, opening: Opening) -> int | None:
    """The seat, if any, that opens because it won the last deal."""
    return opening.last_winner if rules.winner_opens else None


@dataclass(frozen=True, kw_only=True)
class State(Position):
    """A deal of Thirteen at one moment, with all its hidden cards."""

    hands: tuple[Cards, ...]
    """By seat, each lowest first."""


def start(rules: Rules, dealt: Sequence[Iterable[Card]], opening: Opening = FIRST_DEAL) -> State:
    """The deal that begins with these hands."""
    check_table(rules.seats, len(dealt), opening)
    hands = tuple(map(lowest_first, dealt))
    seats = clockwise(opening.first, len(hands))
    for seat in seats:
        if reason := instant_win(hands[seat], rules):
            return State(rules=rules, opening=opening, hands=hands, to_move=None, instant_win=(seat, reason))
    opener = opening_winner(rules, opening)
    if opener is None:
        opener = min(seats, key=lambda seat: strength(hands[seat][0]))
    return State(rules=rules, opening=opening, hands=hands, to_move=opener)


@dataclass(frozen=True, kw_only=True)
class View(Position):
    """What one seat, or an onlooker, may know of a deal of Thirteen."""

    seat: int | None
    hand: Cards
    """Lowest first."""
    moves: tuple[Move, ...]
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    opening_card: Card | None
    """The card that the first play must hold. Only its holder is told."""
    shown: tuple[Cards, ...]
    """The cards left with each seat, once the deal is over."""

    @property
    def in_play(self) -> list[int]:
        """The seats that hold cards and are not frozen."""
        return [seat for seat, count in enumerate(self.counts) if count and seat not in self.frozen]
