"""Holds Thirteen's cards as the bits of an integer, for computer players that try thousands of moves a turn.

A mask has a byte for each height, 3s lowest, and in it two bits for each suit, since there may be two packs.
A tally has the same bytes, each holding how many cards there are of that height.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from engine.cards import PACK, Card
from engine.thirteen.rules import HAND_SIZE, Rules
from engine.thirteen.shapes import TWO, Cards, Shape, height, kind_of, lowest_first, shortfall, strength

Mask: TypeAlias = int
Tally: TypeAlias = int

EVERY_CARD: Mask = (1 << 8 * (TWO + 1)) - 1
BELOW_TWO: Mask = (1 << 8 * TWO) - 1

_BY_STRENGTH = lowest_first(PACK)
_ONE_OF_EACH = int.from_bytes(bytes([1] * (TWO + 1)))
_ALTERNATE_BITS, _ALTERNATE_PAIRS, _LOW_HALVES = (_ONE_OF_EACH * byte for byte in (0x55, 0x33, 0x0F))


class Play(NamedTuple):
    """A play as a bit mask: so many `ranks` in a row, with `each` cards of every one."""

    ranks: int
    each: int
    top: int
    """The strength of the top card."""
    cards: Mask


def stronger_than(card_strength: int) -> Mask:
    return -1 << 2 * (card_strength + 1)


def mask_of(cards: Iterable[Card]) -> Mask:
    mask = 0
    for card in cards:
        bit = 1 << 2 * strength(card)
        mask |= bit << 1 if mask & bit else bit
    return mask


def each_card(mask: Mask) -> Iterator[Mask]:
    while mask:
        yield mask & -mask
        mask &= mask - 1


def cards_in(mask: Mask) -> Cards:
    return tuple(_BY_STRENGTH[(card.bit_length() - 1) // 2] for card in each_card(mask))


def play_of(cards: Cards) -> Play:
    """For cards that make a shape, lowest first."""
    ranks = height(cards[-1]) - height(cards[0]) + 1
    return Play(ranks, len(cards) // ranks, strength(cards[-1]), mask_of(cards))


def tally_of(mask: Mask) -> Tally:
    """Counts the bits of all thirteen bytes at once."""
    mask -= (mask >> 1) & _ALTERNATE_BITS
    mask = (mask & _ALTERNATE_PAIRS) + ((mask >> 2) & _ALTERNATE_PAIRS)
    return (mask + (mask >> 4)) & _LOW_HALVES


def lowest_height(mask_or_tally: int) -> int:
    return ((mask_or_tally & -mask_or_tally).bit_length() - 1) // 8


def highest_height(mask_or_tally: int) -> int:
    """-1 if there are no cards."""
    return (mask_or_tally.bit_length() - 1) // 8


def heights_holding(tally: Tally, each: int) -> Tally:
    """A 1 at every height that has `each` cards or more."""
    return ((tally + (8 - each) * _ONE_OF_EACH) >> 3) & _ONE_OF_EACH


def tops(hand: Mask, ranks: int, each: int, above: int = -1) -> Tally:
    """A 1 at every height where the hand has such a play with a top card stronger than `above`."""
    stronger = hand & stronger_than(above)
    if not stronger:
        return 0
    found = heights_holding(tally_of(hand), each)
    if ranks > 1:
        found &= BELOW_TWO
        for _ in range(ranks - 1):
            found &= found << 8
    too_low = 8 * lowest_height(stronger)
    return found >> too_low << too_low


def shapes_in(hand: Mask, rules: Rules) -> Iterator[tuple[int, int]]:
    """The `ranks` and `each` of the plays that the hand could lead."""
    tally = tally_of(hand)
    for each in (1, 2, 3, 4):
        if not (found := heights_holding(tally, each)):
            return
        yield 1, each
        ranks, found = 1, found & BELOW_TWO
        while found := found & found << 8:
            ranks += 1
            if kind_of(ranks, each, rules):
                yield ranks, each


def is_top(play: Play, unseen: Mask) -> bool:
    """Whether no unseen play of its shape is higher. Bombs are nearly always possible, and seldom there."""
    return not tops(unseen, play.ranks, play.each, play.top)


def take(hand: Mask, ranks: int, each: int, high: int, above: int = -1) -> Play:
    """The play that ends at a height found by `tops`, in the lowest suits that will do."""
    cards = card = held = 0
    for rank in range(high - ranks + 1, high + 1):
        held = hand & (0xFF << 8 * rank)
        for _ in range(each):
            card = held & -held
            held ^= card
            cards |= card
    if not card & stronger_than(above):
        stronger = held & stronger_than(above)
        cards ^= card | (stronger & -stronger)
    return Play(ranks, each, (cards.bit_length() - 1) // 2, cards)


def can_be_chopped(play: Play) -> bool:
    return play.top >= 4 * TWO or is_bomb(play.ranks, play.each)


def chop_after_pass(hand: Mask, table: Play, rules: Rules) -> Play | None:
    """The shortest and lowest run of four or more pairs that takes the play."""
    ranks, each, top, _ = table
    if not tops(hand, 4, 2):
        return None
    if each == 2 and ranks >= 4 and (found := tops(hand, ranks, each, top)):
        return take(hand, ranks, each, lowest_height(found), top)
    for pairs, width in bombs_that_take(ranks, each, top, rules):
        if pairs >= 4 and (found := tops(hand, pairs, width)):
            return take(hand, pairs, width, lowest_height(found))
    return None


def lowest_bomb(hand: Mask, table: Play, rules: Rules) -> Play | None:
    """The lowest bomb that takes a play of another shape."""
    if not can_be_chopped(table):
        return None
    ranks, each, top, _ = table
    bombs = [
        take(hand, *bomb, lowest_height(found))
        for bomb in bombs_that_take(ranks, each, top, rules)
        if (found := tops(hand, *bomb))
    ]
    return min(bombs, key=lambda bomb: bomb.cards, default=None)


def is_bomb(ranks: int, each: int) -> bool:
    return each > 1 and ranks * each > 3


@lru_cache(maxsize=1024)
def bombs_that_take(ranks: int, each: int, top: int, rules: Rules) -> tuple[tuple[int, int], ...]:
    """The `ranks` and `each` of the bombs that take this play, however low they are."""

    def shape(ranks: int, each: int, top: int) -> Shape | None:
        kind = kind_of(ranks, each, rules)
        return Shape(kind, ranks * each, _BY_STRENGTH[top]) if kind else None

    table = shape(ranks, each, top)
    assert table is not None, "only a shape can be played"
    bombs = [(1, 4), *((pairs, 2) for pairs in range(3, HAND_SIZE // 2 + 1))]
    return tuple(bomb for bomb in bombs if (ours := shape(*bomb, 0)) and not shortfall(ours, table, rules))
