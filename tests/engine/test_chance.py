from collections import Counter
from hashlib import sha256

from engine.cards import PACK
from engine.chance import one_of, shuffled


def test_the_shuffle_is_the_one_written_down():
    lots = {card: sha256(f"5eed:deal:{number}".encode()).hexdigest() for number, card in enumerate(PACK)}
    assert shuffled(PACK, bytes.fromhex("5eed"), "deal") == sorted(PACK, key=lots.get)


def test_another_seed_or_purpose_gives_another_order():
    orders = {tuple(shuffled(PACK, seed, purpose)) for seed in (b"a", b"b") for purpose in ("deal", "roll 1")}
    assert len(orders) == 4


def test_every_order_is_about_as_likely():
    seen = Counter(tuple(shuffled("abcd", seed.to_bytes(2), "deal")) for seed in range(24 * 200))
    chi_squared = sum((count - 200) ** 2 / 200 for count in seen.values())
    assert len(seen) == 24
    # A fair shuffle passes this, with its 23 degrees of freedom, 999 times in 1,000.
    assert chi_squared < 49.7


def test_one_of_is_the_top_of_the_shuffle():
    assert one_of(PACK, b"seed", "cut") == shuffled(PACK, b"seed", "cut")[0]
