import pytest

from tests.engine.ramee.deals import COMPLETE, PRESETS, after, dealt, idled, mover_view, ramee

WIN = ("draw open", "declare 10D")
WRONG = ("draw stock", "declare KD")


def test_the_winner_collects_what_each_loser_has_outside_melds():
    deal = after(dealt(COMPLETE, "2C QS KH", "4C 5C 6C AH 7D", "JK 9D"), *WIN)
    assert ramee.scores(deal) == (59, -22, -17, -20)
    assert ramee.places(deal) == (1, 4, 2, 3)


@pytest.mark.parametrize(
    ("preset", "hand", "loss"),
    [
        ("ramee", "KS KH KC 2C", 2),
        ("points", "KS KH KC 2C JK", 32),
        ("points", "4C 5C 6C KS KH KC", 30),
        ("points", "4C 5C 6C JH QH JK KS KD KC 2D", 2),
        ("points", "KS KH KC QS QH QD 10S 10H 10C", 80),
    ],
    ids=["melds count", "no pure run", "no second run", "both runs", "the cap"],
)
def test_the_preset_says_which_of_a_losers_melds_count(preset, hand, loss):
    assert ramee.scores(after(dealt(COMPLETE, hand, preset=preset), *WIN)) == (loss, -loss)


@pytest.mark.parametrize("preset", PRESETS)
def test_no_hand_counts_while_the_deal_goes_on(preset):
    deal = idled(dealt("KS", "QS", preset=preset), 3)
    assert (ramee.scores(deal), ramee.places(deal)) == ((0, 0), (1, 1))


@pytest.mark.parametrize(("preset", "scores"), [("ramee", (-100, 2, -2)), ("points", (-80, 82, -2))])
def test_only_points_gives_the_winner_the_price_of_a_wrong_declaration(preset, scores):
    deal = after(dealt("KS", COMPLETE, "2C", preset=preset), *WRONG)
    assert ramee.scores(deal) == (scores[0], 0, 0)
    assert ramee.scores(after(deal, *WIN)) == scores


@pytest.mark.parametrize(("preset", "scores"), [("ramee", (-100, 0)), ("points", (-80, 80))])
def test_the_last_player_in_wins(preset, scores):
    deal = after(dealt("KS", "QS", preset=preset), *WRONG)
    assert (deal.winner, ramee.scores(deal), ramee.places(deal)) == (1, scores, (2, 1))


def test_a_drop_costs_twenty_on_a_players_first_turn_and_forty_later():
    deal = idled(dealt("KS", "QS", "JS", preset="points", first=1), 2)
    assert mover_view(deal).drop_cost == 20
    deal = after(deal, "drop")
    assert mover_view(deal).drop_cost == 40
    assert ramee.scores(after(deal, "drop")) == (-20, -40, 60)


def test_the_winner_is_first_alone_even_when_a_loser_loses_nothing():
    deal = after(dealt(COMPLETE, "KS KH KC", "QS QH QD"), *WIN)
    assert (ramee.scores(deal), ramee.places(deal)) == ((0, 0, 0), (1, 2, 2))


@pytest.mark.parametrize(("preset", "penalty"), [("ramee", 100), ("points", 80)])
def test_in_a_void_deal_only_penalties_stand(preset, penalty):
    deal = idled(after(dealt("KS", "QS", "2S", preset=preset), *WRONG), 2 * 60)
    assert (deal.is_void, ramee.scores(deal), ramee.places(deal)) == (True, (-penalty, 0, 0), (3, 1, 1))


@pytest.mark.parametrize(
    ("agreed", "played", "totals", "places"),
    [
        (1, 1, (12, -2, -10), (1, 2, 3)),
        (3, 2, (90, -40, -50), None),
        (3, 3, (-5, 10, -5), (2, 1, 2)),
        (3, 3, (5, 5, -10), None),
        (3, 4, (17, 3, -20), (1, 2, 3)),
    ],
)
def test_the_highest_total_wins_after_the_agreed_deals_and_a_tie_plays_on(agreed, played, totals, places):
    deal = after(dealt(COMPLETE, "2C", "KC", deals=agreed), *WIN)
    assert ramee.match_places(deal, totals, played) == places
