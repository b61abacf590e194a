from collections import Counter
from itertools import product

from engine.cards import PACK
from engine.chance import mixed, one_of, shuffled
from engine.house import FACES


def keys(count):
    """The hardest case for the mixing: one seed, and tap ids that differ by one."""
    return [mixed(bytes(16), [str(tap)]) for tap in range(count)]


def chi_squared(seen, cells):
    expected = seen.total() / len(cells)
    return sum((seen[cell] - expected) ** 2 / expected for cell in cells)


def card_by_position(shuffle):
    seen = Counter(cell for key in keys(52 * 40) for cell in enumerate(shuffle(key)))
    # Every shuffle fills each position once, which makes the plain sum 52/51 of a chi-square.
    return chi_squared(seen, list(product(range(52), PACK))) * 51 / 52


# Each bound is passed by a fair source 999 times in 1,000.
CARD_BY_POSITION = 2829.6  # 51 × 51 degrees of freedom


def test_every_card_is_as_likely_in_every_position():
    assert card_by_position(lambda key: shuffled(PACK, key, "deal")) < CARD_BY_POSITION


def test_that_test_would_catch_a_card_slipped_to_the_top_of_one_deal_in_sixteen():
    def crooked(key):
        cards = shuffled(PACK, key, "deal")
        return sorted(cards, key=lambda card: card != PACK[0]) if key[0] < 16 else cards

    assert card_by_position(crooked) > CARD_BY_POSITION


def test_every_face_of_the_die_is_as_likely():
    seen = Counter(one_of(FACES, key, f"roll {turn}") for key in keys(200) for turn in range(1, 41))
    assert chi_squared(seen, FACES) < 16.27  # 3 degrees of freedom


def test_one_roll_tells_nothing_of_the_next():
    seen = Counter((one_of(FACES, key, "roll 1"), one_of(FACES, key, "roll 2")) for key in keys(3200))
    assert chi_squared(seen, list(product(FACES, FACES))) < 37.70  # 15 degrees of freedom
