"""Help for a person who plays Thirteen, as values for a front end to word: what to offer, and why."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache

from engine.cards import Card, without
from engine.game import Reason
from engine.seats import clockwise
from engine.thirteen.legal import refusal
from engine.thirteen.move import PASS, Move
from engine.thirteen.rules import Rules, passes_unasked
from engine.thirteen.shapes import TWO, Cards, Shape, classify, height, kind_of, reach, strength
from engine.thirteen.unseen import is_unbeatable
from engine.thirteen.view import View


def forced_move(view: View) -> Move | None:
    return PASS if passes_unasked(view.rules, len(view.counts)) and view.moves == (PASS,) else None


def early_objection(view: View, move: Move) -> str | None:
    """Only a pass may be chosen ahead."""
    if move != PASS or not view.hand:
        return "not your turn"
    if view.seat in view.passed:
        return "already passed"
    # Or a double tap on the pass that ends one round would pass the next as well.
    return "nothing led" if view.history and not view.to_beat else None


def shortcut(view: View) -> Sequence[Move]:
    return ()


def objection(view: View, cards: Iterable[Card]) -> str | None:
    """The reason that `apply` would give for refusing these cards from this seat. No cards is a pass."""
    return refusal(view, view.seat, view.hand, tuple(cards))


def why(view: View, move: Move) -> Reason[Card]:
    """A reason in favour of the mover's move, which is checked before it is given."""
    if not move.cards:
        plays = ranked(view)
        if not plays:
            return Reason("nothing beats it")
        if min(_plays_after(view, play) for play in plays) >= _plays_after(view, move):
            return Reason("keeps combinations")
        return Reason("saves cards", cards=plays[0].cards)
    if len(move.cards) == len(view.hand):
        return Reason("goes out")
    if is_unbeatable(view, move):
        return Reason("unbeatable")
    return Reason("plays from out", count=_plays_after(view, move))


def rivals(view: View) -> list[int]:
    """The other seats that still hold cards, in playing order from this one."""
    assert view.seat is not None, "an onlooker has no rivals"
    return [seat for seat in clockwise(view.seat, len(view.counts))[1:] if view.counts[seat]]


def kind_of_play(view: View, cards: Cards) -> str:
    """`single`, `pair` and so on, for cards that were played or may be."""
    shape = classify(cards, view.rules)
    assert shape, "only a shape can be played"
    return shape.kind


def offered_plays(view: View, picked: Sequence[Card] = ()) -> list[Move]:
    """The plays that hold the picked cards. Exactly those cards come first, so any play can be reached."""
    if not picked:
        return ranked(view)
    needed = Counter(picked)
    plays = [move for move in ranked(view) if needed <= Counter(move.cards)]
    return sorted(plays, key=lambda move: len(move.cards) != len(picked))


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
    soundest = sorted(cheapest, key=lambda move: _plays_after(view, move))
    distinct = _first_of_each(soundest, lambda move: _ranks(shapes[move]))
    best_of_kind = _first_of_each(soundest, lambda move: shapes[move].kind)
    ordinary = [move for move in shapes if not shapes[move].is_bomb]
    strongest = max(
        ordinary or shapes, key=lambda move: (strength(move.cards[-1]), -_plays_after(view, move))
    )

    head = [soundest[0], cheapest[0], *best_of_kind, *distinct[:3], strongest]
    return list(dict.fromkeys([*head, *distinct, *soundest]))


def price(move: Move) -> list[int]:
    """A sort key for what a play gives up: its top card first, then the next."""
    return [strength(card) for card in reversed(move.cards)]


def _plays_after(view: View, move: Move) -> int:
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
