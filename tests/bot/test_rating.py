from itertools import combinations_with_replacement
from random import Random

import pytest
from openskill.models import PlackettLuce

from bot.app.standings import MU, SIGMA, Tally
from bot.features.standings.rating import rate
from engine.game import places_by


@pytest.mark.parametrize("players", range(2, 7))
def test_from_equal_starts_ratings_are_in_the_order_of_places_however_they_are_shared(players):
    for scores in combinations_with_replacement(range(4), players):
        places = places_by(scores)
        tallies = [Tally(mu=mu, sigma=sigma) for mu, sigma in rate([(MU, SIGMA)] * players, places)]
        assert places_by([tally.rating for tally in tallies]) == places


def test_with_no_ties_the_ratings_are_those_of_openskill():
    random, model = Random(0), PlackettLuce()
    for players in (2, 3, 4, 8, 30):
        skills = [(random.uniform(10, 40), random.uniform(2, SIGMA)) for _ in range(players)]
        places = random.sample(range(1, players + 1), players)
        theirs = model.rate([[model.rating(*skill)] for skill in skills], ranks=places)
        assert rate(skills, places) == [pytest.approx((each.mu, each.sigma)) for (each,) in theirs]


def test_a_thousand_players_who_share_three_places_are_rated_in_their_order():
    places = places_by([player % 3 for player in range(1000)])
    ratings = [Tally(mu=mu, sigma=sigma).rating for mu, sigma in rate([(MU, SIGMA)] * 1000, places)]
    assert places_by(ratings) == places
