from itertools import combinations, islice
from random import Random
from unittest.mock import Mock

import pytest

from engine.cards import JOKER, parse_cards, parse_rank
from engine.ramee import arrange, is_joker, winning_discards
from engine.ramee.players.chances import TooMuchWork
from engine.ramee.players.goals import WANTED, Goals
from engine.ramee.players.race import Arrival, Race
from engine.ramee.players.reading import Reading
from engine.ramee.players.rivals import unseen
from tests.engine.ramee.contract import with_hidden_cards_swapped
from tests.engine.ramee.deals import after, chosen, dealt, mover_view, played_by_easy, ramee
from tests.engine.ramee.test_players import choices, holding, offered

NINE = parse_rank("9")


def card(text):
    return parse_cards(text)[0]


def tally(text):
    return sum(map(WANTED.__getitem__, parse_cards(text)))


def wanted_by(view, draws):
    of_hand = Goals(view.hand, len(view.hand), unseen(view), view.wild, view.rules)
    return set().union(*of_hand.by_discard(draws).values())


@pytest.mark.parametrize(("preset", "seats"), [("ramee", 2), ("ramee", 3), ("points", 2)])
def test_the_goals_of_one_draw_want_just_the_cards_that_let_a_hand_declare(preset, seats):
    waiting = 0
    for seed in range(4):
        states = [*played_by_easy(ramee.deal(ramee.presets[preset], seats, bytes([seed])))]
        for view in map(mover_view, states[-5:-2:2]):
            wants = wanted_by(view, 1)
            for other in unseen(view):
                is_wanted = WANTED[other] in wants or (is_joker(other, view.wild) and WANTED[JOKER] in wants)
                assert is_wanted == bool(winning_discards((*view.hand, other), view.wild, view.rules))
            waiting += bool(wants)
    assert waiting >= 4


def test_the_goals_of_two_draws_want_just_the_pairs_that_finish_a_hand():
    view = offered("8S 10S 7H 7D 2C KH", "QD", cut="4D")
    plain = [other for other in unseen(view) if not is_joker(other, view.wild)]
    near = [other for other in plain if other.rank in (2, 7, 13) or (other.suit, other.rank > 5) == (0, True)]
    finishing = {
        WANTED[one] + WANTED[other]
        for one, other in combinations(near, 2)
        for kept in combinations(view.hand[:-1], 4)
        if card("8S") in kept and arrange((*kept, one, other), view.wild, view.rules).can_declare
    }
    assert finishing == {tally("9S 7S"), tally("9S 7C")}
    assert wanted_by(view, 2) == {*finishing, tally("9S JK")}


def test_one_card_is_not_counted_on_for_two_melds():
    wants = wanted_by(offered("5S 6S 7H 7D KC 2H", "QD"), 2)
    assert tally("4S 7S") in wants
    assert tally("7S 7S") not in wants
    assert tally("7S 7S") in wanted_by(offered("5S 6S 7H 7D 2C 3C 4C KC 2H", "QD", preset="points"), 2)


def test_three_jokers_alone_serve_as_the_second_run():
    view = offered("3S 4S KH KD KC JK JK 9D 7C", "2D", preset="points")
    assert wanted_by(view, 1) == {tally("2S"), tally("5S")}


def test_a_wait_for_one_card_is_worth_its_chance_of_coming_before_the_deal_ends():
    wants, a_turn = [tally("5S")], 0.1 + 0.9 * 0.2
    outlook = Race({card("5S"): Arrival(stock=0.2, offered=0.1)}, NINE, 0.8, wants).outlook(wants)
    assert outlook.waiting == pytest.approx(
        sum(0.8**n * (1 - a_turn) ** (n - 1) * a_turn for n in range(1, 99))
    )
    assert outlook.drawing == pytest.approx(0.2 + 0.8 * outlook.waiting)


def test_a_wild_card_that_is_wanted_both_as_itself_and_as_a_joker_counts_once():
    arrivals = dict.fromkeys(parse_cards("9S 9H JK"), Arrival(0.1, 0))
    either = [tally("9S"), tally("JK")]
    weighing = Race(arrivals, NINE, 0.8, either)
    assert weighing.outlook(either) == pytest.approx(weighing.outlook(either[1:]))
    assert weighing.outlook(either[:1]).waiting < weighing.outlook(either).waiting


@pytest.mark.parametrize("preset", ["ramee", "points"])
def test_cards_beside_a_rivals_discard_are_read_as_safer_and_likelier_in_the_stock(preset):
    hands = ("2S 3S 4S 2D 3D 4D 2H 3H 4H KS KD KH AD", "6C 6S 7S 8S JS QS JD QD JH QH AS AH AC")
    deal = dealt(*hands, cut="KC", open_card="10D", stock="2C 3C", first=1, preset=preset)
    reading = Reading(mover_view(after(deal, "draw stock", "discard 6C")))
    arrivals = reading.arrivals
    assert arrivals[card("7C")].stock > arrivals[card("7H")].stock
    assert reading.danger(card("7C")) < reading.danger(card("7H"))
    assert arrivals[JOKER].offered == 0
    assert [sum(each) for each in zip(*arrivals.values(), strict=True)] == pytest.approx([1, 1])


def test_expert_takes_a_card_that_widens_a_narrow_wait_and_leaves_one_that_is_no_use():
    assert str(chosen("expert", offered("3S 5S 7H 7D 7C KH", "6S"))) == "draw open"
    assert str(chosen("expert", offered("3S 5S 7H 7D 7C KH", "JC"))) == "draw stock"


def test_in_a_pool_expert_breaks_up_the_dearer_of_two_equal_pairs():
    view = holding("3S 4S 5S 7D 8D 9D KH KC 2H", "2C", preset="pool101", cut="10S")
    assert choices("expert", view) <= {"discard KH", "discard KC"}


def test_expert_keeps_its_jokers_while_a_plain_card_leaves_as_short_a_wait():
    view = holding("9S QS KS 4C KC AC KD KD AD 3H KH AH JK", "8H", preset="points", cut="KC")
    assert choices("expert", view) <= {"discard 8H", "discard 3H", "discard 4C", "discard 9S"}


@pytest.mark.parametrize("search", ["chances", "Goals.by_discard", "Race.outlook"])
def test_expert_still_throws_its_stray_when_a_search_is_too_much_work(monkeypatch, search):
    monkeypatch.setattr(f"engine.ramee.players.expert.{search}", Mock(side_effect=TooMuchWork))
    assert choices("expert", holding("3S 4S 5S JH QH KH 7D 8D 2C", "6S")) == {"discard 2C"}


@pytest.mark.parametrize(("preset", "seats"), [("ramee", 2), ("points", 3), ("twentyone", 2)])
@pytest.mark.parametrize("level", ramee.computers)
def test_no_choice_changes_when_the_hidden_cards_are_swapped(level, preset, seats):
    for state in islice(played_by_easy(ramee.deal(ramee.presets[preset], seats, b"swap")), 4, 6):
        swapped = with_hidden_cards_swapped(state, state.to_move, Random(1))
        assert swapped.hands != state.hands
        assert chosen(level, mover_view(swapped)) == chosen(level, mover_view(state))
