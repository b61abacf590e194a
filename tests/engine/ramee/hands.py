"""Seeded hands of several kinds. Each maker takes a `Random` and a size, and gives cards and a wild rank."""

from random import Random

from engine.cards import JOKER, PACK, RANKS, SUITS, Card, Rank

LINE = (Rank.ACE, *RANKS)


def dealt(random, size):
    packs = random.choice((1, 2) if size <= 14 else (2, 3, 4))
    return random.sample((*PACK, JOKER, JOKER) * packs, size), random.choice((*RANKS, None))


def nearly_complete(random, size):
    wild = random.choice(RANKS)
    cards = []
    while len(cards) < size:
        left = size - len(cards)
        length = left if left < 6 else random.randint(3, min(7, left - 3))
        if random.random() < 0.6:
            low, suit = random.randint(0, len(LINE) - length), random.choice(SUITS)
            cards += [Card(rank, suit) for rank in LINE[low : low + length]]
        else:
            rank = random.choice(RANKS)
            cards += [Card(rank, suit) for suit in (random.sample(SUITS, 4) * 2)[:length]]
    for _ in range(random.randint(0, 3)):
        swaps = (JOKER, Card(wild, random.choice(SUITS)), random.choice(PACK))
        cards[random.randrange(size)] = random.choice(swaps)
    random.shuffle(cards)
    return cards, wild


def thick(random, size):
    """Few ranks and suits from four packs, often round the ace, with jokers and wild cards among them."""
    low = random.choice((9, 10, 11, random.randrange(13)))
    ranks = (RANKS * 2)[low : low + random.randint(4, 7)]
    suits = random.sample(SUITS, random.randint(2, 4))
    jokers = [JOKER] * random.randint(0, 3)
    cards = random.sample([Card(rank, suit) for rank in ranks for suit in suits] * 4, size - len(jokers))
    return random.sample(cards + jokers, size), random.choice(ranks)


MAKERS = (dealt, nearly_complete, thick)


def seeded(maker, size, count):
    random = Random(f"{maker.__name__} {size}")
    return [maker(random, size) for _ in range(count)]


def shuffles(cards):
    random = Random(0)
    return [cards, cards[::-1], *(random.sample(cards, len(cards)) for _ in range(4))]
