"""Finds the pairs among a hand's strays that one more card would make a meld."""

from itertools import combinations

from engine.cards import JOKER, Rank, without
from engine.ramee.choices import gap
from engine.ramee.melds import is_joker, is_meld
from engine.ramee.position import Cards
from engine.ramee.view import View


def near_melds(view: View, strays: Cards) -> tuple[Cards, ...]:
    """Each stray is in one at most. Neighbours in a suit pair first, then a rank, then cards with a gap."""
    free = tuple(card for card in strays if not is_joker(card, view.wild))
    pairs = [pair for pair in combinations(free, 2) if is_meld((*pair, JOKER), view.wild, view.rules)]
    found = []
    for one, other in sorted(pairs, key=lambda pair: (1, 0, 2).index(gap(pair[0].rank, pair[1].rank))):
        if one in free and other in without(free, [one]):
            free = without(free, [one, other])
            is_ace_low = other.rank is Rank.ACE and one.rank <= Rank.THREE
            found.append((other, one) if is_ace_low else (one, other))
    return tuple(sorted(found, key=lambda pair: min(map(strays.index, pair))))
