"""The values that make up a game of House Thirteen: a move, an event, the state, and a seat's view."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from engine.game import clockwise
from engine.house.cards import DEVIL, Card, Cards, in_order
from engine.house.rules import Rules

LAYS = ("lay", "lay more")
"""The first ends the turn, and the second asks again."""
_NUMBERED = ("draw", "curse", "trade")
_BARE = ("done", "take", "roll")


@dataclass(frozen=True)
class Move:
    """The mover's answer to one of the questions that make up a turn.

    As text: `draw 3`, `lay F1 F1 F1`, `lay more F1 F1 F1`, `done`, `take`, `roll`, `give G2`, `curse 2`,
    `trade 2`.
    """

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

Face: TypeAlias = Literal["pass", "devil", "trade", "draw two"]
Verb: TypeAlias = Literal["draw", "lay", "take", "roll", "give", "devil", "trade", "leave"]

FACES: tuple[Face, ...] = ("pass", "devil", "trade", "draw two")


class Event(NamedTuple):
    """One thing that happened in a turn, such as a draw, a roll or a player's leaving."""

    seat: int
    verb: Verb
    other: int | None = None
    """Whom `seat` drew from, traded with, or gave a card or the Devil to."""
    cards: Cards = ()
    """Those that were laid, or that moved. In a trade, the hand received."""
    face: Face | None = None
    points: int = 0
    """What a laid set scored."""
    given: Cards = ()
    """In a trade, the hand given up."""
    turn: int = 0

    def seen_by(self, viewer: int | None) -> "Event":
        """A state tells a trade from the mover's side, and a view from the viewer's."""
        if self.verb in ("lay", "devil") or viewer == self.seat or not self.cards:
            return self
        if viewer is None or viewer != self.other:
            return self._replace(cards=(), given=())
        return self._replace(cards=self.given, given=self.cards) if self.verb == "trade" else self


def laid_cards(history: Iterable[Event]) -> Cards:
    return tuple(card for event in history if event.verb == "lay" for card in event.cards)


def points_scored(events: Iterable[Event]) -> int:
    return sum(event.points for event in events)


def is_summons(event: Event, history: Iterable[Event]) -> bool:
    """Whether this is the Devil going to the player who rolled it, which its holder did not choose."""
    return event.verb == "devil" and event.other == next(
        each.seat for each in history if each.turn == event.turn
    )


def since_own_move(seat: int | None, history: Sequence[Event], not_chosen: int) -> list[Event]:
    """All that concerns this seat, from the start of the last turn in which its player chose a move.

    They did not choose the last `not_chosen` of the seat's moves that left an event, as all but `done` do.
    """
    mine = [each for each in history if seat in (each.seat, each.other) and each.verb != "leave"]
    moves = [each for each in mine if each.seat == seat and not is_summons(each, history)]
    turn = moves[-1 - not_chosen].turn if len(moves) > not_chosen else 0
    return [each for each in mine if each.turn >= turn]


Question: TypeAlias = Literal["draw", "act", "lay", "give", "curse", "trade"]
Exit: TypeAlias = Literal["empty", "points"]

PLAYERS_AT_THE_END = 2


@dataclass(frozen=True, kw_only=True)
class Position:
    """The public facts of a game. The full state and each player's view both extend it."""

    rules: Rules
    to_move: int | None
    turn: int = 1
    question: Question | None = "draw"
    """What the mover is asked. None once the game is over."""
    draws_left: int = 1
    face: Face | None = None
    """As rolled in this turn."""
    points: tuple[int, ...]
    left: tuple[tuple[int, Exit], ...] = ()
    """Who has left and how, in the order of leaving."""

    @property
    def still_in(self) -> list[int]:
        """Clockwise, from the mover if there is one."""
        gone = dict(self.left)
        return [seat for seat in clockwise(self.to_move or 0, len(self.points)) if seat not in gone]

    @property
    def rivals(self) -> list[int]:
        """The others who are still in, clockwise from the mover."""
        return [seat for seat in self.still_in if seat != self.to_move]

    @property
    def previous(self) -> int | None:
        """The seat that the player on turn draws from."""
        return None if self.to_move is None else self.rivals[-1]

    @property
    def next(self) -> int | None:
        """The seat whose turn comes next."""
        return None if self.to_move is None else self.rivals[0]

    @property
    def is_mid_turn(self) -> bool:
        return self.face is not None or self.question in ("act", "lay")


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


def start(rules: Rules, dealt: Sequence[Iterable[Card]], seed: bytes, first: int) -> State:
    """The game that begins with these hands."""
    hands = tuple(map(in_order, dealt))
    return State(rules=rules, to_move=first, points=(0,) * len(hands), hands=hands, seed=seed)


@dataclass(frozen=True, kw_only=True)
class View(Position):
    """What one seat, or an onlooker, may know of a game of House Thirteen."""

    seat: int | None
    hand: Cards
    moves: tuple[Move, ...]
    gained: Cards
    """The cards that this turn's roll brought, less those since laid. Only the mover is told."""
    is_forced: bool
    """Whether public facts alone leave the mover one answer, so that not asking gives nothing away."""
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    deck: int
    """How many cards it holds."""
    loser: int | None
    """The Devil's holder, once the game is over."""
    history: tuple[Event, ...]
