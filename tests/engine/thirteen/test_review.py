"""How much better one move is judged to be than another."""

from random import Random

from engine.thirteen.players.margin import margin
from tests.engine.thirteen.deals import dealt, mover_view, thirteen


def judged(hand, rival, made, better):
    view = mover_view(dealt(hand, rival, last_winner=0, instant_wins=False))
    return margin(view, thirteen.parse_move(made), thirteen.parse_move(better), Random(0))


def test_a_sure_win_is_clearly_better_than_a_likely_loss():
    assert judged("4S 2H", "9C", made="play 4S", better="play 2H") > 1
    assert judged("4S 2H", "9C", made="play 2H", better="play 4S") < 0


def test_moves_that_come_to_the_same_have_no_margin():
    assert judged("4S 2H", "9C", made="play 4S", better="play 4S") == 0
    assert judged("4S 4C 9S 9C", "KC", made="play 4S 4C", better="play 9S 9C") == 0
