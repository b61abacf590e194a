"""Says which cards make a play in Thirteen, which play beats which, and which hands win at once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from engine.cards import JOKER, SUITS, Card, Rank, Suit
from engine.thirteen.rules import Rules

Cards: TypeAlias = tuple[Card, ...]

TWO = 12
"""The height of a 2."""

_OF_ONE_RANK = {1: "single", 2: "pair", 3: "triple", 4: "quad"}
_COLOURS = ({Suit.SPADES, Suit.CLUBS}, {Suit.DIAMONDS, Suit.HEARTS})


def height(card: Card) -> int:
    """The card's rank in this game: 0 for a 3, up to 12 for a 2."""
    return (card.rank - 3) % 13


def strength(card: Card) -> int:
    """A sort key: 0 for 3S, up to 51 for 2H."""
    return 4 * height(card) + card.suit


def lowest_first(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=strength))


class Shape(NamedTuple):
    """The kind, size, top card and suits of a play, which decide what it beats."""

    kind: str
    """`single`, `pair`, `triple`, `quad`, `straight` or `pair run`."""
    size: int
    """Counted in cards."""
    top: Card
    suits: frozenset[Suit] = frozenset()
    """Those that an answer must follow. Empty where any will do."""

    def is_followed_by(self, card: Card) -> bool:
        """Whether the card's suit lets it be part of an answer."""
        return not self.suits or card.suit in self.suits or card.rank is Rank.TWO

    @property
    def is_bomb(self) -> bool:
        return self.kind in ("quad", "pair run")

    @property
    def can_be_chopped(self) -> bool:
        return self.is_bomb or self.top.rank is Rank.TWO

    @property
    def is_four_pairs_or_more(self) -> bool:
        return self.kind == "pair run" and self.size >= 8


def kind_of(ranks: int, each: int, rules: Rules) -> str | None:
    """The shape made by so many ranks in a row, with `each` cards of every one."""
    if ranks == 1:
        return _OF_ONE_RANK.get(each)
    if ranks >= 3 and each == 1:
        return "straight"
    if ranks >= 3 and each == 2 and (rules.longest_pair_run is None or ranks <= rules.longest_pair_run):
        return "pair run"
    return None


def reach(low: int) -> range:
    """The heights that a play may take in if it starts at this one. No run includes a 2."""
    return range(low, TWO) if low < TWO else range(TWO, TWO + 1)


def classify(cards: Sequence[Card], rules: Rules) -> Shape | None:
    kind = kind_by_rank(cards, rules)
    return shape_of(kind, cards, max(cards, key=strength), rules) if kind else None


def kind_by_rank(cards: Sequence[Card], rules: Rules) -> str | None:
    """The shape that these cards make if their suits allow."""
    if not cards or JOKER in cards:
        return None
    if len(cards) == 1:
        return "single"
    heights = sorted(map(height, cards))
    low, high = heights[0], heights[-1]
    each = heights.count(low)
    if high not in reach(low) or heights != sorted([*range(low, high + 1)] * each):
        return None
    return kind_of(high - low + 1, each, rules)


def shape_of(kind: str, cards: Sequence[Card], top: Card, rules: Rules) -> Shape | None:
    """The shape of cards whose ranks are of this kind, or None if their suits do not go together."""
    if not rules.northern or top.rank is Rank.TWO:
        return Shape(kind, len(cards), top)
    suits = frozenset(card.suit for card in cards)
    if (kind == "pair" and suits not in _COLOURS) or (kind == "straight" and len(suits) > 1):
        return None
    return Shape(kind, len(cards), top, suits)


def strands_twos(hand: Cards, cards: Cards, rules: Rules) -> bool:
    """Whether playing these cards would leave only 2s, where the rules forbid it."""
    return rules.northern and {card.rank for card in hand if card not in cards} == {Rank.TWO}


def beats(play: Sequence[Card], table: Sequence[Card], rules: Rules) -> bool:
    """Whether the cards of `play` may be played on those of `table`."""
    ours, theirs = classify(play, rules), classify(table, rules)
    return ours is not None and theirs is not None and shortfall(ours, theirs, rules) is None


def shortfall(play: Shape, table: Shape, rules: Rules) -> str | None:
    """Why `play` does not beat `table`, or None if it does."""
    if play.kind == table.kind and play.size == table.size:
        if play.suits and table.suits and play.suits != table.suits:
            return "wrong suit"
        return None if strength(play.top) > strength(table.top) else "too low"
    if play.is_bomb and table.is_bomb and rules.bomb_ladder:
        return None if _rung(play) > _rung(table) else "too low"
    if play.is_bomb and table.top.rank is Rank.TWO and table.size <= _twos_taken(play, rules):
        return None
    return "wrong shape"


def _rung(bomb: Shape) -> int:
    # A quad stands between the six cards of three pairs and the eight of four.
    return 7 if bomb.kind == "quad" else bomb.size


def _twos_taken(bomb: Shape, rules: Rules) -> int:
    if bomb.kind == "quad":
        return 2 if rules.quad_takes_two_twos else 1
    pairs = bomb.size // 2
    return min(pairs - 2, 3) if rules.pairs_take_many_twos else 1


def instant_win(hand: Sequence[Card], rules: Rules) -> str | None:
    """The first of the rules' instant hands that this one is, if instant wins are on."""
    if not rules.instant_wins:
        return None
    held = Counter(map(height, hand))
    three_to_ace = all(held[rank] for rank in range(TWO))
    holds = {
        "four 2s": held[TWO] >= 4,
        "3 to A": three_to_ace,
        "3 to A and a 2": three_to_ace and held[TWO] >= 1,
        "3 to A in one suit": three_to_ace
        and any(
            len({card for card in hand if card.suit is suit and height(card) < TWO}) == TWO for suit in SUITS
        ),
        "six pairs": sum(count // 2 for count in held.values()) >= 6,
        "five pairs in a row": any(
            all(held[rank] >= 2 for rank in range(low, low + 5)) for low in range(TWO - 4)
        ),
        "three triples": sum(count // 3 for count in held.values()) >= 3,
    }
    return next((reason for reason in rules.instant_hands if holds[reason]), None)
