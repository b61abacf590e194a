"""Seeded hands from three packs. Each maker takes a `Random`, the cut card and a size."""

from collections import Counter
from random import Random

from engine.cards import JOKER, PACK, RANKS, SUITS, Card, without
from engine.ramee import PRESETS, is_joker
from tests.engine.ramee.hands import LINE

RULES = PRESETS["twentyone"]


def packs_less(cut):
    return without((*PACK, JOKER) * 3, [cut])


def topped_up(random, cut, size, wanted):
    """Those of the wanted cards that the packs have, and any others."""
    cards = list((Counter(wanted) & Counter(packs_less(cut))).elements())[:size]
    return cards + random.sample(without(packs_less(cut), cards), size - len(cards))


def some_jokers(random, cut, count):
    return random.sample([card for card in packs_less(cut) if is_joker(card, cut)], count)


def dealt(random, cut, size):
    return random.sample(packs_less(cut), size)


def rich_in_jokers(random, cut, size):
    return nearly_complete(random, cut, size, some_jokers(random, cut, random.randint(4, 8)))


def rich_in_twins(random, cut, size):
    twins = [
        card
        for card in random.sample((*PACK, JOKER), random.randint(4, 8))
        for _ in range(random.choice((2, 2, 3)))
    ]
    return topped_up(random, cut, size, some_jokers(random, cut, random.randint(0, 3)) + twins)


def nearly_complete(random, cut, size, jokers=None):
    cards = some_jokers(random, cut, random.randint(0, 3)) if jokers is None else jokers
    while len(cards) < size:
        length, kind = random.choice((3, 3, 3, 4, 5)), random.random()
        if kind < 0.65:
            low, suit = random.randint(0, len(LINE) - length), random.choice(SUITS)
            cards += [Card(rank, suit) for rank in LINE[low : low + length]]
        elif kind < 0.9:
            rank = random.choice(RANKS)
            cards += [Card(rank, suit) for suit in random.sample(SUITS, min(4, length))]
        else:
            cards += [random.choice(PACK)] * 3
    return topped_up(random, cut, size, cards[: size - random.choice((0, 0, 1, 2, 4))])


def thick(random, cut, size):
    """A few ranks in a row, often round the ace, which can be melded in very many ways."""
    low = random.choice((9, 10, 11, random.randrange(13)))
    ranks, suits = (RANKS * 2)[low : low + random.randint(4, 8)], random.sample(SUITS, random.randint(2, 4))
    cards = [Card(rank, suit) for rank in ranks for suit in suits] * random.randint(1, 3)
    random.shuffle(cards)
    return topped_up(random, cut, size, some_jokers(random, cut, random.randint(0, 4)) + cards)


def grid(random, cut, size):
    """Every suit of some ranks in a row, which is the most work for the solver."""
    low = random.randrange(13)
    cards = [Card(rank, suit) for rank in (RANKS * 2)[low : low + random.randint(5, 7)] for suit in SUITS]
    random.shuffle(cards)
    others = some_jokers(random, cut, random.randint(1, 5)) + random.sample(PACK, random.randint(0, 3))
    return topped_up(random, cut, size, others + cards)


MAKERS = (dealt, rich_in_jokers, rich_in_twins, nearly_complete, thick)


def seeded(maker, size, count, seeds="test"):
    """Hands, each with its cut card."""
    random = Random(f"{seeds} {maker.__name__} {size}")
    cuts = [random.choice((*PACK, JOKER)) for _ in range(count)]
    return [(maker(random, cut, size), cut) for cut in cuts]
