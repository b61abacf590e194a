"""The count of a 21-card hand done the slow and obvious way, at the usual prices.

It shares no code with the solver.
"""

from functools import cache
from itertools import combinations

ORDER = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
LINE = [*ORDER, "A"]


def value_kinds(cut):
    cut = "AS" if cut == "JK" else cut
    at = ORDER.index(cut[:-1])
    return [cut, ORDER[at - 1] + cut[-1], ORDER[(at + 1) % 13] + cut[-1]]


def jokers_in(cards, cut):
    kinds = value_kinds(cut)
    return [card for card in cards if card == "JK" or card in kinds or card[:-1] == kinds[0][:-1]]


def in_line(cards, size):
    """Whether they fit a run of this size."""
    ranks = {card[:-1] for card in cards}
    if size > 13 or len(ranks) < len(cards) or len({card[-1] for card in cards}) > 1:
        return False
    return any(ranks <= set(LINE[low : low + size]) for low in range(15 - size))


def is_pure(cards):
    return (len(cards) == 3 and len(set(cards)) == 1) or ("JK" not in cards and in_line(cards, len(cards)))


def takes_jokers(plain, jokers):
    """Whether these cards and so many jokers make a run or a set, of any length."""
    size = len(plain) + jokers
    is_set = size <= 4 and len({card[:-1] for card in plain}) == 1 and len(set(plain)) == len(plain)
    return size >= 3 and (is_set or in_line(plain, size))


def less(cards, gone):
    cards = list(cards)
    for card in gone:
        cards.remove(card)
    return tuple(cards)


def solve(cards, cut):
    """The points, whether the hand can be declared, and its value."""
    hand, kinds = tuple(sorted(map(str, cards), key=lambda card: card[::-1])), value_kinds(str(cut))
    jokers = jokers_in(hand, str(cut))

    def cost(cards):
        return sum(int(card[:-1]) if card[0].isdigit() else 10 for card in cards if card not in jokers)

    @cache
    def melded(plain, spare):
        """The least that is left outside melds: its points, and whether it is any card at all."""
        if not plain:
            return 0, spare in (1, 2)
        first, rest = plain[0], plain[1:]
        best = cost([first]) + melded(rest, spare)[0], True
        if rest.count(first) >= 2:
            best = min(best, melded(less(rest, [first, first]), spare))
        for field in (slice(-1), -1):
            kin = sorted({card for card in rest if card[field] == first[field]})
            for others in (some for size in range(len(kin) + 1) for some in combinations(kin, size)):
                for used in counts_that_meld((first, *others)):
                    if used <= spare:
                        best = min(best, melded(less(rest, others), spare - used))
        return best

    @cache
    def counts_that_meld(plain):
        return [used for used in range(len(jokers) + 1) if takes_jokers(plain, used)]

    suits = [sorted({card for card in hand if card[-1] == suit}) for suit in "SCDH"]
    choices = [some for suit in suits for size in range(3, 14) for some in combinations(suit, size)]
    pure_runs = [run for run in (*choices, *((card,) * 3 for card in set(hand))) if is_pure(run)]

    losses, can_declare, remainders = [120, cost(hand)], False, {hand}
    for _ in range(3):
        remainders = {
            less(rest, run)
            for rest in remainders
            for run in pure_runs
            if all(rest.count(card) >= run.count(card) for card in run)
        }
        losses += map(cost, remainders)
    for rest in remainders:
        plain = tuple(card for card in rest if card not in jokers)
        points, has_strays = melded(plain, len(rest) - len(plain))
        losses.append(points)
        can_declare |= not has_strays

    tunnelas, dublees = (sum(hand.count(card) >= copies for card in set(hand)) for copies in (3, 2))
    if tunnelas >= 2 or dublees >= 6 or len(jokers) >= 7:
        losses.append(2)
    can_declare |= tunnelas >= 3 or dublees >= 8 or len(jokers) >= 8

    held = sorted(map(hand.count, kinds))
    value = (0, 100, 300, 500)[held[0]] + sum((0, 10, 30, 50)[count - held[0]] for count in held)
    return min(losses), can_declare, value
