"""Splits a hand of Ramee into the melds and strays that lose the fewest points.

Trying melds one after another is quick for most hands and far too slow for a few. So nothing is
searched. `melding` lists the melds that the hand could make and works out every subset of the hand
that falls wholly into them, and `subsets` holds those millions of answers as the bits of one integer. The
best split is then the subset that holds the most points, and a discard only narrows the choice to the
subsets that leave that card out.

Players watch their melds, so ties are broken by an order in which the strays have no say: a split with
the runs that a declaration needs, then the one that melds jokers, then low cards. Discarding a stray
therefore moves nothing, and drawing a card moves nothing unless that card is melded.

The 21-card game has a solver of its own, in `twentyone`.

Public: `arrange`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter

from engine.cards import Card, without
from engine.ramee import twentyone
from engine.ramee.melding import A_PURE_RUN, NO_RUNS, Melding, Need
from engine.ramee.melds import Arrangement, Meld, Wild, in_reading_order, points_of
from engine.ramee.rules import Rules, capped
from engine.ramee.subsets import has

MOST_CARDS = 22
"""Each card more would double the time and the memory."""


def arrange(cards: Iterable[Card], wild: Wild, rules: Rules) -> Arrangement:
    return _arrange(_sorted_hand(cards), wild, rules)


def melds_to_declare(cards: Iterable[Card], wild: Wild, rules: Rules) -> tuple[Meld, ...]:
    """The cheapest melds that hold the runs which a declaration needs, or failing that its pure run.

    `arrange` will break up such a run to save a point, which suits a loser but not somebody who plays on.
    """
    return _melds_to_declare(_sorted_hand(cards), wild, rules)


def winning_discards(cards: Iterable[Card], wild: Wild, rules: Rules) -> tuple[Card, ...]:
    """Each distinct card whose discard leaves a hand that can be declared."""
    return _winning_discards(_sorted_hand(cards), wild, rules)


def discards(cards: Iterable[Card], wild: Wild, rules: Rules) -> dict[Card, int]:
    """The points left after each distinct discard, before any cap."""
    hand = _sorted_hand(cards)
    if rules.twenty_one:
        uncapped = replace(rules, cap=None)
        return {card: _arrange(without(hand, [card]), wild, uncapped).points for card in dict.fromkeys(hand)}
    melding = Melding(hand, wild, rules)
    counting = melding.melded(_to_declare(rules) if rules.melds_need_runs else NO_RUNS)
    in_melds = melding.subsets.most_points_leaving(counting)
    most_in_melds = melding.subsets.dearest(counting)[0] if counting else 0
    lone_runs = _pure_runs(melding, wild, rules) if rules.melds_need_runs else []

    def saved_without(card: Card) -> int:
        in_one_run = (points for points, run in lone_runs if run.count(card) < hand.count(card))
        return max(in_melds.get(card, most_in_melds), next(in_one_run, 0))

    total = _points(hand, wild, rules)
    return {card: total - points_of(card, wild, rules) - saved_without(card) for card in dict.fromkeys(hand)}


@lru_cache(maxsize=64)
def _arrange(hand: tuple[Card, ...], wild: Wild, rules: Rules) -> Arrangement:
    if rules.twenty_one:
        return twentyone.arrange(hand, wild, rules)
    melds, counting = _best_split(Melding(hand, wild, rules), wild, rules)
    strays, counted = _outside(melds, hand), _outside(counting, hand)
    points = _points(counted, wild, rules)
    return Arrangement(
        melds=in_reading_order(melds),
        strays=strays,
        counted=counted,
        points=capped(points, rules),
        can_declare=not strays and _to_declare(rules).is_met_by(melds),
    )


@lru_cache(maxsize=64)
def _melds_to_declare(hand: tuple[Card, ...], wild: Wild, rules: Rules) -> tuple[Meld, ...]:
    if rules.twenty_one:
        return twentyone.melds_to_declare(hand, wild, rules)
    cheapest = _arrange(hand, wild, rules).melds
    unmet = [need for need in (_to_declare(rules), A_PURE_RUN) if not need.is_met_by(cheapest)]
    if unmet and _pure_runs(melding := Melding(hand, wild, rules), wild, rules):
        for need in unmet:
            if melds := _most_saved(melding, [need])[1]:
                return in_reading_order(melds)
    return cheapest


@lru_cache(maxsize=64)
def _winning_discards(hand: tuple[Card, ...], wild: Wild, rules: Rules) -> tuple[Card, ...]:
    if rules.twenty_one:
        return twentyone.winning_discards(hand, wild, rules)
    melding = Melding(hand, wild, rules)
    subsets = melding.subsets
    hopeless = [card for card in hand if card not in subsets.unit]
    if len(hopeless) > 1 or not any(shape.is_pure for shape in melding.shapes):
        return ()
    declarable = melding.melded(_to_declare(rules))
    if hopeless:
        return tuple(hopeless) if has(declarable, subsets.whole) else ()
    return tuple(card for card in dict.fromkeys(hand) if has(declarable, subsets.whole - subsets.unit[card]))


def _best_split(melding: Melding, wild: Wild, rules: Rules) -> tuple[list[Meld], list[Meld]]:
    """The melds to show, and those of them that count."""
    pure_runs = _pure_runs(melding, wild, rules)
    if not rules.melds_need_runs:
        needs = (_to_declare(rules), A_PURE_RUN, NO_RUNS) if pure_runs else (NO_RUNS,)
        _, melds = _most_saved(melding, needs)
        return melds, melds
    counting = []
    if pure_runs:
        saved, melds = _most_saved(melding, [_to_declare(rules)])
        saved_by_one_run, run = pure_runs[0]
        if melds and saved >= saved_by_one_run:
            return melds, melds
        counting = [Meld(run, "run")]
    _, others = _most_saved(melding, [NO_RUNS], leaving=counting[0].cards if counting else ())
    return counting + others, counting


def _most_saved(
    melding: Melding, needs: Sequence[Need], leaving: Sequence[Card] = ()
) -> tuple[int, list[Meld]]:
    """The most points in melds under any of the needs, and those melds. The earlier need wins a tie."""
    subsets = melding.subsets
    options = []
    for need in dict.fromkeys(needs):
        if family := subsets.leaving(melding.melded(need), leaving):
            saved, subset = subsets.dearest(family)
            options.append((saved, subset, need))
            if subset == subsets.whole:
                break
    saved, subset, need = max(options, key=itemgetter(0), default=(0, 0, NO_RUNS))
    return saved, melding.melds(subset, need)


def _pure_runs(melding: Melding, wild: Wild, rules: Rules) -> list[tuple[int, tuple[Card, ...]]]:
    """Each with its points, the dearest first."""
    runs = (shape.naturals for shape in melding.shapes if shape.is_pure)
    return sorted(((_points(run, wild, rules), run) for run in runs), reverse=True)


def _to_declare(rules: Rules) -> Need:
    return Need(rules.runs_needed, pure=True)


def _sorted_hand(cards: Iterable[Card]) -> tuple[Card, ...]:
    hand = tuple(sorted(cards))
    if len(hand) > MOST_CARDS:
        raise ValueError(f"a hand holds at most {MOST_CARDS} cards, not {len(hand)}")
    return hand


def _points(cards: Iterable[Card], wild: Wild, rules: Rules) -> int:
    return sum(points_of(card, wild, rules) for card in cards)


def _outside(melds: Iterable[Meld], hand: Sequence[Card]) -> tuple[Card, ...]:
    return tuple((Counter(hand) - Counter(card for meld in melds for card in meld.cards)).elements())
