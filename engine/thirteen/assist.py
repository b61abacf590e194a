"""Help for a person who plays Thirteen, as values for a front end to word: which plays to offer."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Card, without
from engine.game import clockwise
from engine.thirteen.play import may_chop_after_pass, plays_in, refusal
from engine.thirteen.players import easy, normal
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import TWO, Cards, Shape, classify, height, kind_of, lowest_first, reach, strength
from engine.thirteen.state import PASS, Move, View, price


class Rival(NamedTuple):
    """Another seat, and what it has done lately."""

    seat: int
    moves: list[Move]
    """A run of passes counts as one, and a pass that still shuts the seat out is not among them."""
    has_passed: bool
    """Whether it is shut out of this round."""


def outlasts_a_pass(view: View) -> bool:
    """Whether this seat holds a run of pairs that may chop even after a pass."""
    return may_chop_after_pass(view.hand, view.rules)


def objection(view: View, cards: Iterable[Card]) -> str | None:
    """The reason that `apply` would give for refusing these cards from this seat. No cards is a pass."""
    return refusal(view, view.seat, view.hand, tuple(cards))


def barred_answer(view: View) -> Cards:
    """The cards that would beat the table but may not be played, since they would leave only 2s."""
    others = tuple(card for card in view.hand if height(card) != TWO)
    return others if objection(view, others) == "only 2s left" else ()


def by_suit(view: View) -> Cards:
    """The hand sorted by suit with its 2s last, or nothing where suits do not make plays."""
    order = sorted(view.hand, key=lambda card: (height(card) == TWO, card.suit))
    return tuple(order) if view.rules.northern else ()


def rivals(view: View, since: int) -> list[Rival]:
    """In playing order, the others who held cards after so many moves of the deal, with their later moves."""
    assert view.seat is not None, "an onlooker has no rivals"
    found = []
    for seat in clockwise(view.seat, len(view.counts))[1:]:
        made = [move for mover, move in view.history[since:] if mover == seat]
        moves = [move for at, move in enumerate(made) if made[at : at + 2] != [PASS, PASS]]
        has_passed = seat in view.passed
        if view.counts[seat] or moves:
            found.append(Rival(seat, moves[:-1] if has_passed else moves, has_passed))
    return found


def kind_of_play(view: View, cards: Cards) -> str:
    """`single`, `pair` and so on, for cards that were played or may be."""
    shape = classify(cards, view.rules)
    assert shape, "only a shape can be played"
    return shape.kind


def is_chop(view: View, cards: Cards, to_beat: Cards) -> bool:
    """Whether a play that was made on `to_beat` is a bomb. One that is led chops nothing."""
    return bool(to_beat and (shape := classify(cards, view.rules)) and shape.is_bomb)


def recommended(view: View) -> Move:
    """What `normal` would do, which may be to pass."""
    return normal.move(view) if view.moves != (PASS,) else PASS


def offered_plays(view: View, picked: Sequence[Card] = ()) -> list[Move]:
    """The plays that hold the picked cards, in their order of claim to a button.

    Exactly the picked cards come first, so that any play can be reached. Next are `normal`'s and `easy`'s.
    """
    needed = Counter(picked)
    plays = [
        move for move in dict.fromkeys([recommended(view), easy.move(view), *ranked(view)]) if move.cards
    ]
    if not picked:
        return plays
    holding = [move for move in plays if needed <= Counter(move.cards)]
    return sorted(holding, key=lambda move: len(move.cards) != len(picked))


def button_order(move: Move) -> tuple[int, list[int]]:
    """A sort key: the fewest cards first, and then the lowest."""
    return len(move.cards), price(move)


def ranked(view: View) -> list[Move]:
    """Every legal play, likeliest first. The first few differ in kind, since only they become buttons."""
    shapes = {move: shape for move in view.moves if (shape := classify(move.cards, view.rules))}
    if not shapes:
        return []

    if view.to_beat:
        cheapest = sorted(shapes, key=lambda move: (shapes[move].is_bomb, price(move)))
    else:
        cheapest = sorted(shapes, key=lambda move: (height(move.cards[0]), -len(move.cards), price(move)))
    # A play that breaks up another combination leaves more plays to make.
    soundest = sorted(cheapest, key=lambda move: plays_after(view, move))
    distinct = _first_of_each(soundest, lambda move: _ranks(shapes[move]))
    best_of_kind = _first_of_each(soundest, lambda move: shapes[move].kind)
    ordinary = [move for move in shapes if not shapes[move].is_bomb]
    strongest = max(ordinary or shapes, key=lambda move: (strength(move.cards[-1]), -plays_after(view, move)))

    head = [soundest[0], cheapest[0], *best_of_kind, *distinct[:3], strongest]
    return list(dict.fromkeys([*head, *distinct, *soundest]))


def plays_after(view: View, move: Move) -> int:
    """How few plays would shed what this move leaves."""
    return fewest_plays(without(view.hand, move.cards), view.rules)


def _ranks(shape: Shape) -> Hashable:
    """What the suit variants of a play have in common."""
    return shape.kind, shape.size, shape.top.rank, shape.suits


def _first_of_each(moves: Iterable[Move], group: Callable[[Move], Hashable]) -> list[Move]:
    firsts: dict[Hashable, Move] = {}
    for move in moves:
        firsts.setdefault(group(move), move)
    return list(firsts.values())


def fewest_plays(cards: Iterable[Card], rules: Rules) -> int:
    """How few plays would shed these cards."""
    hand = lowest_first(cards)
    return _fewest_suited_plays(hand, rules) if rules.northern else _fewest_plays(_counts(hand), rules)


@lru_cache(maxsize=4096)
def _fewest_suited_plays(hand: Cards, rules: Rules) -> int:
    rests = (without(hand, cards) for cards, _ in plays_in(hand, rules) if cards[0] == hand[0])
    return min((1 + _fewest_suited_plays(rest, rules) for rest in rests), default=0)


def _counts(cards: Cards) -> tuple[int, ...]:
    heights = [height(card) for card in cards]
    return tuple(heights.count(rank) for rank in range(TWO + 1))


@lru_cache(maxsize=4096)
def _fewest_plays(counts: tuple[int, ...], rules: Rules) -> int:
    """How few plays would shed a hand with so many cards of each height."""
    if not any(counts):
        return 0
    low = next(rank for rank, count in enumerate(counts) if count)
    rests = []
    for each in range(1, counts[low] + 1):
        rest = list(counts)
        for ranks, rank in enumerate(reach(low), start=1):
            if rest[rank] < each:
                break
            rest[rank] -= each
            if kind_of(ranks, each, rules):
                rests.append(tuple(rest))
    return 1 + min(_fewest_plays(rest, rules) for rest in rests)
