"""How large a seeded sample is: small in `make test`, and in full in `make bench ARGS=samples`."""

import os

IN_FULL = "SAMPLES_IN_FULL"


def sample_size(usual, *, full):
    return full if os.environ.get(IN_FULL) else usual


def only_in_full(*cases):
    """Further cases of a kind that the usual sample already has."""
    return cases if os.environ.get(IN_FULL) else ()
