from functools import partial

import pytest

from engine.ramee import DRAW_OPEN, DROP, arrange, is_joker
from tests.engine.ramee.deals import after, chosen, mover_view, played_by, ramee
from tests.engine.ramee.twentyone.deals import COMPLETE, COUNTS_36, SCATTERED, dealt
from tests.engine.ramee.twentyone.hands import RULES

each_level = pytest.mark.parametrize("level", ramee.computers)
OTHERS = (COMPLETE,) * 3


def choice(level, deal):
    return chosen(level, mover_view(deal))


@each_level
def test_a_declaration_does_not_put_down_a_value_card(level):
    deal = after(dealt(COMPLETE, SCATTERED, stock="7H 2D"), "draw stock")
    end = ramee.apply(deal, 0, choice(level, deal))
    assert (end.winner, arrange(end.hands[0], end.wild, RULES).value) == (0, 10)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_set_is_broken_up_for_the_third_pure_run(level):
    hand = "AS 2S 3S 4D 5D 6D JC QC JS JD QS QD KS KD KH 2H 2C 2D 5S 5H JK"
    deal = dealt(hand, SCATTERED, open_card="10C")
    assert choice(level, deal) == DRAW_OPEN
    deal = after(deal, "draw open")
    assert str(choice(level, deal).card) not in ["AS", "2S", "3S", "4D", "5D", "6D", "10C", "JC", "QC", "JK"]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_hopeless_hand_is_dropped_only_where_that_pays(level):
    assert choice(level, dealt(SCATTERED, *OTHERS)) == DROP
    assert choice(level, dealt(SCATTERED, *OTHERS, drop_costs=(200, 200))) != DROP
    assert choice(level, dealt(COUNTS_36, *OTHERS)) != DROP


def test_a_hint_to_drop_says_why():
    assert ramee.coach.why(mover_view(dealt(SCATTERED, *OTHERS)), DROP).code == "hopeless"


def test_hard_stays_in_for_a_marriage():
    hand = " ".join(["7H 8H 9H", *SCATTERED.split()[3:]])
    assert choice("hard", dealt(hand, *OTHERS)) != DROP
    assert choice("hard", dealt(hand, *OTHERS, marriages=(0, 0, 0))) == DROP


def test_hard_takes_a_sixth_dublee_and_keeps_all_six():
    hand = " ".join(["2S 4S 6S 10S QS", *SCATTERED.split()[:16]])
    deal = dealt(hand, SCATTERED, open_card="3C", drop_costs=None)
    assert choice("hard", deal) == DRAW_OPEN
    deal = after(deal, "draw open")
    assert arrange(ramee.apply(deal, 0, choice("hard", deal)).hands[0], deal.wild, RULES).points == 2


@each_level
def test_a_level_declares_truly_and_throws_no_joker(level):
    for seats in (2, 4, 6):
        *_, end = played_by(partial(chosen, level), ramee.deal(RULES, seats, b"seed"))
        assert end.winner is not None and "wrong" not in end.out
        assert not any(verb == "discard" and is_joker(card, end.wild) for _, verb, card in end.history)
