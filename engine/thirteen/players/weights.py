"""The numbers by which Thirteen's `normal` player judges a hand, from tests/bench/tune_thirteen.py."""

from typing import NamedTuple


class Weights(NamedTuple):
    """How hard each play is to get rid of, and when to answer one. The unit is the burden of a lone 3."""

    pair: float
    """The burden of the lowest pair; likewise the next two."""
    triple: float
    straight: float
    straight_card: float
    """Taken off for each card of a straight beyond three."""
    single_fall: float
    """How much less the burden is with an ace on top; likewise the next three."""
    pair_fall: float
    triple_fall: float
    straight_fall: float
    two: float
    bomb: float

    patience: float
    """How much burden an answer must shed to be better than a pass."""
    control: float
    """What an answer gains by being as high as any unseen."""
    alarm: float
    """Taken off `patience`, after dividing by the cards in the shortest rival hand."""
    block: float
    """What an answer gains a rank, when a rival could go out on a play of this size."""
    length: float
    """In choosing a lead, each card of a play counts as so many ranks lower."""


TUNED_SEATS = 4
TUNED = Weights(
    pair=1.18,
    triple=1.13,
    straight=0.91,
    straight_card=0.24,
    single_fall=0.29,
    pair_fall=0.79,
    triple_fall=1.67,
    straight_fall=-0.05,
    two=-1.24,
    bomb=-0.39,
    patience=0.48,
    control=0.43,
    alarm=4.52,
    block=0.15,
    length=1.73,
)

HASTE = 0.55
"""Set by hand. Taken off `patience` for each seat fewer, since an answer is then likelier to win the lead."""


class Wariness(NamedTuple):
    """When `normal` departs from its plan under the southern scoring, from tests/bench/tune_tienlen.py."""

    rot: int
    """It answers with a 2 once a rival whose going out would end the deal is down to so many cards."""
    fear: int
    """Until then it passes sooner than answer with a 2, while so many bombs are possible."""


WARINESS = {"places": Wariness(rot=4, fear=12), "cards": Wariness(rot=9, fear=12)}
"""By scoring."""


class NorthernWeights(NamedTuple):
    """What `Weights` is to the southern game, from tests/bench/tune_mienbac.py."""

    pair: float
    long_play: float
    """The burden of three or more cards, which are seldom answered."""
    single_fall: float
    pair_fall: float
    two: float

    patience: float
    control: float
    """What an answer gains if nothing in its suits can beat it. Each play that can takes a share away."""
    alarm: float
    rot: float
    """What an answer of 2s gains, after dividing by how near anybody is to going out."""
    length: float
    """In choosing a lead, each of a play's first three cards counts as so many ranks lower."""
    threat: float
    """Each unseen play that could beat it counts as so many ranks higher."""
    wins_back: float
    """And holding the best answer to it oneself counts as so many lower."""


NORTHERN = NorthernWeights(
    pair=0.63,
    long_play=0.39,
    single_fall=1.11,
    pair_fall=0.63,
    two=-1.84,
    patience=0.4,
    control=0.37,
    alarm=6.51,
    rot=2.28,
    length=3.99,
    threat=0.63,
    wins_back=4.67,
)
