"""Ramee's scoring done the slow and obvious way. It shares no code with the solver."""

from functools import cache
from itertools import combinations

from engine.cards import JOKER, Rank

LINE = [Rank.ACE, *map(Rank, range(2, 15))]


def cost(card, wild, rules):
    return rules.joker_points if card == JOKER or card.rank == wild else min(card.rank, 10)


def readings(cards, wild, rules):
    """Which of "pure", "run" and "set" the cards can be, trying each wild card both ways."""
    found = set()
    size = len(cards)
    plain = [card for card in cards if card != JOKER and card.rank != wild]
    wilds = [card for card in cards if card.rank == wild]
    for count in range(len(wilds) + 1) if size >= 3 else ():
        jokers = size - len(plain) - count
        if jokers > 1 and not rules.many_jokers:
            continue
        for themselves in set(combinations(wilds, count)):
            naturals = [*plain, *themselves]
            ranks, suits = {card.rank for card in naturals}, {card.suit for card in naturals}
            if len(ranks) == 1 and (not rules.strict_sets or (size <= 4 and len(suits) == len(naturals))):
                found.add("set")
            in_line = size <= 13 and len(suits) <= 1 and len(ranks) == len(naturals)
            if in_line and any(ranks <= set(LINE[low : low + size]) for low in range(15 - size)):
                found.add("run" if jokers else "pure")
    return found


def every_meld(hand, wild, rules):
    """Melds of any length, as (bit mask over the hand, reading)."""
    jokers = {at for at, card in enumerate(hand) if card == JOKER or card.rank == wild}
    groups = {
        tuple(sorted(jokers | {at for at, other in enumerate(hand) if other[field] == card[field]}))
        for card in hand
        for field in (0, 1)
    }
    choices = {
        some for group in groups for size in range(3, len(group) + 1) for some in combinations(group, size)
    }
    read = cache(lambda cards: readings(cards, wild, rules))
    return [
        (sum(1 << at for at in some), reading)
        for some in choices
        for reading in read(tuple(hand[at] for at in some))
    ]


def solve(cards, wild, rules):
    """The least uncapped loss, whether the hand can be declared, and whether that loss allows a pure run."""
    hand = sorted(cards)
    costs = [cost(card, wild, rules) for card in hand]
    melds = every_meld(hand, wild, rules)
    starting_with = [[meld for meld in melds if meld[0] & -meld[0] == 1 << at] for at in range(len(hand))]

    @cache
    def splits(left):
        """The least stray points for each outcome: (runs, a pure run, no strays)."""
        if not left:
            return {(0, False, True): 0}
        first = (left & -left).bit_length() - 1
        options = [
            ((runs, pure, False), points + costs[first])
            for (runs, pure, _), points in splits(left ^ 1 << first).items()
        ]
        options += [
            ((min(2, runs + (reading != "set")), pure or reading == "pure", whole), points)
            for mask, reading in starting_with[first]
            if mask & left == mask
            for (runs, pure, whole), points in splits(left ^ mask).items()
        ]
        return dict(sorted(options, reverse=True))

    losses, can_declare = [(sum(costs), False)], False
    for (runs, pure, whole), points in splits((1 << len(hand)) - 1).items():
        has_its_runs = pure and runs >= rules.runs_needed
        can_declare |= whole and has_its_runs
        if has_its_runs or not rules.melds_need_runs:
            losses.append((points, pure))
    for mask, reading in melds:
        if reading == "pure":
            losses.append((sum(points for at, points in enumerate(costs) if not mask >> at & 1), True))
    least, _ = min(losses)
    return least, can_declare, (least, True) in losses


def verdict(arrangement, wild, rules):
    """An arrangement in the form that `solve` gives."""
    loss = sum(cost(card, wild, rules) for card in arrangement.counted)
    return loss, arrangement.can_declare, any(meld.is_pure for meld in arrangement.melds)
