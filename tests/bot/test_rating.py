from itertools import combinations_with_replacement

import pytest

from bot.standings.book import Tally, _rate
from engine.game import places_by


@pytest.mark.parametrize("players", range(2, 7))
def test_from_equal_starts_ratings_are_in_the_order_of_places_however_they_are_shared(players):
    for scores in combinations_with_replacement(range(4), players):
        tallies, places = [Tally() for _ in scores], places_by(scores)
        _rate(tallies, places)
        assert places_by([tally.rating for tally in tallies]) == places
