import pytest

from tests.engine.thirteen.deals import after, dealt, thirteen

FOUR_TWOS = "2S 2C 2D 2H"
THREE_TO_ACE = "3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AC"


def result(deal):
    assert thirteen.to_move(deal) is None
    return thirteen.scores(deal), thirteen.places(deal)


def test_winner_scores_1_for_the_first_out_and_the_rest_share_a_place():
    assert result(after(dealt("4S 5S", "3S", "6S"), "play 3S")) == ((0, 1, 0), (2, 1, 2))


def test_places_scores_3_2_1_and_plays_on_until_one_is_left():
    deal = dealt("3S", "4S", "5S", "6S", "7S", scoring="places")
    assert result(after(deal, "play 3S", "play 4S", "pass", "play 6S", "play 7S")) == (
        (3, 2, 0, 1, 0),
        (1, 2, 5, 3, 4),
    )


def test_the_last_player_scores_nothing_even_at_a_small_table():
    assert result(after(dealt("3S", "4S", scoring="places"), "play 3S")) == ((3, 0), (1, 2))
    assert result(after(dealt("3S", "4S", "5S", scoring="places"), "play 3S", "play 4S"))[0] == (3, 2, 0)


def test_cards_costs_1_a_card_and_3_a_2_and_the_winner_collects():
    deal = dealt("3S", "4S 2S", "5S 6S", "7S 8S", scoring="cards")
    assert thirteen.scores(deal) == (0, 0, 0, 0)
    assert result(after(deal, "play 3S")) == ((8, -4, -2, -2), (1, 4, 2, 2))


@pytest.mark.parametrize(
    ("scoring", "scores"), [("winner", (0, 1, 0)), ("places", (0, 3, 0)), ("cards", (-13, 26, -13))]
)
def test_an_instant_win_ends_the_deal_unplayed(scoring, scores):
    deal = dealt("3S 2S", THREE_TO_ACE, "4S", scoring=scoring)
    assert thirteen.view(deal, None).instant_win == (1, "3 to A")
    assert result(deal) == (scores, (2, 1, 2))


@pytest.mark.parametrize(("first", "win"), [(0, (0, "four 2s")), (1, (2, "3 to A"))])
def test_of_two_instant_wins_the_nearer_to_the_dealers_left_counts(first, win):
    assert thirteen.view(dealt(FOUR_TWOS, "3S", THREE_TO_ACE, first=first), None).instant_win == win


def test_instant_wins_can_be_switched_off():
    assert thirteen.to_move(dealt(FOUR_TWOS, "3S", instant_wins=False)) == 1


def test_a_match_of_one_deal_has_that_deals_places():
    deal = after(dealt("3S", "4S", "5S"), "play 3S")
    assert thirteen.match_places(deal, (1, 0, 0), 1) == (1, 2, 2)


@pytest.mark.parametrize(
    ("totals", "places"),
    [((9, 8, 0), None), ((10, 4, 4), (1, 2, 2)), ((10, 11, 4), (2, 1, 3)), ((11, 11, 10), None)],
)
def test_a_match_goes_to_the_highest_total_at_the_target_and_a_tie_plays_on(totals, places):
    assert thirteen.match_places(after(dealt("3S", "4S", "5S", target=10), "play 3S"), totals, 5) == places


def test_each_preset_has_its_own_scoring_unless_switched():
    scorings = [rules.scoring for rules in thirteen.presets.values()]
    assert scorings == ["winner", "winner", "places", "places", "cards", "cards"]


@pytest.mark.parametrize(
    ("choices", "scoring"),
    [
        ([("target", 10)], "places"),
        ([("target", None)], "winner"),
        ([("scoring", "cards"), ("target", 10)], "cards"),
        ([("target", 10), ("scoring", "winner"), ("target", 20)], "winner"),
    ],
)
def test_choosing_a_target_picks_places_at_first(choices, scoring):
    rules = thirteen.presets["classic"]
    for switch, value in choices:
        rules = thirteen.switched(rules, switch, value)
    assert rules.scoring == scoring


@pytest.mark.parametrize(
    ("switch", "value"),
    [("bomb_ladder", True), ("target", 0), ("target", True), ("scoring", "money"), ("instant_wins", None)],
)
def test_a_table_cannot_choose_just_anything(switch, value):
    with pytest.raises(ValueError, match=switch):
        thirteen.switched(thirteen.presets["classic"], switch, value)
