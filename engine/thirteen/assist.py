"""Help for a person who plays Thirteen, as values for a front end to word: what to offer, and why."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.cards import Card, without
from engine.game import Reason
from engine.seats import clockwise
from engine.thirteen.chops import next_chop
from engine.thirteen.legal import chops_after_pass, may_chop_after_pass, refusal
from engine.thirteen.move import PASS, Move, price
from engine.thirteen.players import easy, normal
from engine.thirteen.prices import leftovers
from engine.thirteen.rules import Rules, passes_unasked
from engine.thirteen.shapes import TWO, Cards, Shape, classify, height, kind_of, reach, strength
from engine.thirteen.unseen import is_unbeatable, risks_a_chop
from engine.thirteen.view import View

CLOSE_TO_OUT = 3
"""Cards in a rival's hand."""
HALFWAY_OUT = 7


class Rival(NamedTuple):
    """Another seat, and what it has done lately."""

    seat: int
    moves: list[Move]
    """A run of passes counts as one, and a pass that still shuts the seat out is not among them."""
    has_passed: bool
    """Whether it is shut out of this round."""


def forced_move(view: View) -> Move | None:
    return PASS if passes_unasked(view.rules, len(view.counts)) and view.moves == (PASS,) else None


def early_objection(view: View, move: Move) -> str | None:
    """Only a pass may be chosen ahead."""
    if move != PASS or view.seat not in view.in_play:
        return "not your turn"
    # A pass that was meant for a lesser play must not give away a chop that passing would have kept.
    if view.played_by != view.seat and chops_after_pass(view.hand, view.to_beat, view.rules):
        return "can chop"
    if view.seat in view.passed:
        return "already passed"
    # Or a double tap on the pass that ends one round would pass the next as well.
    return "nothing led" if view.history and not view.to_beat else None


def outlasts_a_pass(view: View) -> bool:
    """Whether this seat holds a run of pairs that may chop even after a pass."""
    return may_chop_after_pass(view.hand, view.rules)


def shortcut(view: View) -> Sequence[Move]:
    return ()


def objection(view: View, cards: Iterable[Card]) -> str | None:
    """The reason that `apply` would give for refusing these cards from this seat. No cards is a pass."""
    return refusal(view, view.seat, view.hand, tuple(cards))


def why(view: View, move: Move) -> Reason[Card]:
    """A reason in favour of a move that `hard` chose, which is checked before it is given."""
    if not move.cards:
        plays = ranked(view)
        if not plays:
            return Reason("nothing beats it")
        if min(plays_after(view, play) for play in plays) >= plays_after(view, move):
            return Reason("keeps combinations")
        if view.rules.has_prices and risks_a_chop(view, plays[0]):
            return Reason("risks a chop", cards=plays[0].cards)
        return Reason("saves cards", cards=plays[0].cards)
    if len(move.cards) == len(view.hand):
        return Reason("goes out")
    shortest = min(view.counts[seat] for seat in view.in_play if seat != view.seat)
    if view.rules.has_prices and (reason := _points_at_stake(view, move, shortest)):
        return reason
    if is_unbeatable(view, move):
        return Reason("unbeatable")
    if (left := plays_after(view, move)) < plays_after(view, PASS):
        return Reason("plays from out", count=left)
    if view.to_beat and shortest <= CLOSE_TO_OUT:
        return Reason("rival is close", count=shortest)
    return Reason("best odds")


def _points_at_stake(view: View, move: Move, shortest: int) -> Reason[Card] | None:
    """What a play gains or saves under the southern scoring."""
    seat, victim, shape = view.seat, view.played_by, classify(move.cards, view.rules)
    assert seat is not None and shape, "a mover plays a shape"
    if shape.is_bomb and victim is not None:
        is_free = not view.counts[victim]
        chop = next_chop(
            view.standing_chop, len(view.history), seat, victim, view.to_beat, is_free, view.rules
        )
        if chop.debt:
            return Reason("chops", points=chop.debt)
    if shortest <= CLOSE_TO_OUT and height(shape.top) == TWO and (saved := leftovers(move.cards, view.rules)):
        return Reason("sheds leftovers", cards=move.cards, points=saved)
    if shortest <= HALFWAY_OUT and not view.played(seat):
        return Reason("avoids freezing")
    return None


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
    return shape.kind, shape.size, shape.top.rank


def _first_of_each(moves: Iterable[Move], group: Callable[[Move], Hashable]) -> list[Move]:
    firsts: dict[Hashable, Move] = {}
    for move in moves:
        firsts.setdefault(group(move), move)
    return list(firsts.values())


def fewest_plays(cards: Iterable[Card], rules: Rules) -> int:
    """How few plays would shed these cards."""
    return _fewest_plays(_counts(tuple(cards)), rules)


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
