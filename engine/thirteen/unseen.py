"""Counts the cards that a seat in Thirteen has not seen, to tell whether they could beat a play."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from engine.cards import without
from engine.thirteen.rules import cards_for
from engine.thirteen.shapes import (
    TWO,
    Cards,
    Shape,
    beats,
    classify,
    height,
    kind_of,
    lowest_first,
    reach,
    shortfall,
)
from engine.thirteen.state import Move, View


def unseen_cards(view: View) -> Cards:
    """Those in the other hands and those not dealt, lowest first."""
    played = [card for _, move in view.history for card in move.cards]
    return lowest_first(without(cards_for(len(view.counts)), [*view.hand, *played]))


def is_unbeatable(view: View, move: Move) -> bool:
    """Whether this is a play that no unseen cards could beat, bombs included."""
    ours = classify(move.cards, view.rules)
    return ours is not None and not any(_answers(view, ours))


def last_cards_that_beat(view: View, move: Move) -> int:
    """How many of the unseen cards could be a rival's last, and go out on this play."""
    rules = view.rules
    last_cards = (card for card in unseen_cards(view) if not rules.northern or height(card) != TWO)
    return sum(beats((card,), move.cards, rules) for card in last_cards)


def risks_a_chop(view: View, move: Move) -> bool:
    """Whether, for all that this seat knows, a rival could chop this play."""
    return any(answer.is_bomb for answer in threats(view, move))


def threats(view: View, move: Move) -> set[Shape]:
    """The answers to this play that the unseen cards make, and that some rival could hold and may play."""
    ours = classify(move.cards, view.rules)
    return {
        answer
        for answer in (_answers(view, ours) if ours else ())
        for seat in view.in_play
        if seat != view.seat
        and answer.size <= view.counts[seat]
        and (seat not in view.passed or (view.rules.chop_after_pass and answer.is_four_pairs_or_more))
    }


def _answers(view: View, ours: Shape) -> Iterator[Shape]:
    """The shapes that the unseen cards could beat this one with."""
    unseen = list(filter(ours.is_followed_by, unseen_cards(view)))
    held = Counter(map(height, unseen))
    tops = {rank: list(cards)[-1] for rank, cards in groupby(unseen, height)}
    for low in held:
        for each in (1, 2, 3, 4):
            for ranks, rank in enumerate(reach(low), start=1):
                if held[rank] < each:
                    break
                kind = kind_of(ranks, each, view.rules)
                if kind and not shortfall(theirs := Shape(kind, ranks * each, tops[rank]), ours, view.rules):
                    yield theirs
