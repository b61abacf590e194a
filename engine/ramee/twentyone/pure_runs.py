"""Picks the cards of a 21-card hand that come nearest to the pure runs which a declaration needs."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from engine.cards import JOKER, Card, without
from engine.ramee.melds import RUN_ORDER, SHORTEST, Wild, is_joker
from engine.ramee.position import Cards

# A whole run outweighs any number of pairs, and a pair any number of ways to finish one.
WHOLE_RUN, PAIR = 100, 10


@cache
def runs_with(card: Card) -> list[Cards]:
    """The three-card runs that hold this card, its tunnela among them."""
    if card == JOKER:
        return [(card,) * SHORTEST]
    line = [Card(rank, card.suit) for rank in RUN_ORDER]
    runs = (tuple(line[low : low + SHORTEST]) for low in range(len(line) - SHORTEST + 1))
    return [*(run for run in runs if card in run), (card,) * SHORTEST]


def nearest_runs(hand: Sequence[Card], wild: Wild, count: int) -> list[Cards]:
    """Up to so many pure runs of three, or pairs of cards toward one, with no card in two of them."""
    held, merits = Counter(hand), Counter[Cards]()
    for run in dict.fromkeys(run for card in held for run in runs_with(card)):
        is_tunnela = run[0] == run[1]
        cards = run[: held[run[0]]] if is_tunnela else tuple(card for card in run if card in held)
        if len(cards) >= 2:
            # A wild card that is just itself is a joker lost.
            merits.setdefault(
                cards, (WHOLE_RUN if cards == run else PAIR) - sum(is_joker(card, wild) for card in cards)
            )
            merits[cards] += 1 if is_tunnela else 3
    options = merits.most_common()

    def best(start: int, rest: Cards, count: int) -> tuple[int, list[Cards]]:
        most: tuple[int, list[Cards]] = 0, []
        for at in range(start, len(options)):
            cards, merit = options[at]
            if merit * count <= most[0]:
                break
            if all(rest.count(card) >= cards.count(card) for card in cards):
                others, runs = best(at, without(rest, cards), count - 1)
                if merit + others > most[0]:
                    most = merit + others, [cards, *runs]
        return most

    return best(0, tuple(hand), count)[1]
