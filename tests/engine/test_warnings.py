"""What a mover is warned of, and what a better move has over a worse one."""

from dataclasses import replace

import pytest

from bot.games import WORDS
from engine import GAMES
from engine.cards import parse_cards
from tests.engine.house import deals as house
from tests.engine.ramee import deals as ramee
from tests.engine.thirteen import deals as thirteen

NAMES = ["An", "Binh", "Chi", "Dev"]


def warned(game, view, picked=""):
    return WORDS[game].warnings(view, NAMES, parse_cards(picked))


def in_thirteen(*hands, moves=(), preset="classic"):
    deal = thirteen.dealt(*hands, preset=preset, last_winner=0, instant_wins=False)
    return thirteen.mover_view(thirteen.after(deal, *moves))


def test_the_next_player_has_one_card():
    told = ["Binh is next, with one card. A low single could let them out."]
    assert warned("thirteen", in_thirteen("4S 9S", "5S", "6S 7S")) == told
    assert warned("thirteen", in_thirteen("4S 9S", "6S 7S", "5S")) == []
    assert warned("thirteen", in_thirteen("4S", "5S")) == []
    on_a_pair = in_thirteen("3S 3H KS KH", "4S 4H 9S", "5S", moves=["play 3S 3H"])
    assert warned("thirteen", on_a_pair) == []


def test_a_two_is_about_to_rot_only_where_it_would_be_paid_for():
    hands = "3S 4H 9D 2H", "5S 6S 8C", "7S 7H 8S 9S JS QS"
    told = ["The deal may end soon. Left in your hand, 2♥ would rot and cost you 2."]
    assert warned("thirteen", in_thirteen(*hands, preset="demla")) == told
    assert warned("thirteen", in_thirteen(*hands)) == []
    a_round = ["play 3S", "pass", "pass"]
    assert warned("thirteen", in_thirteen(*hands, moves=a_round, preset="tienlen")) == []
    assert warned("thirteen", in_thirteen(*hands[:2], moves=a_round[:2], preset="tienlen")) == told


def after_a_take(hand, **rules):
    """Binh has taken 10♦, and An has drawn K♦."""
    deal = ramee.dealt(hand, "2S 5H 8C", first=1, **rules)
    return ramee.mover_view(ramee.after(deal, "draw open", "discard 2S", "draw stock"))


def test_a_discard_feeds_the_neighbour():
    view = after_a_take("3S 4S 5S JD 10C 2H")
    assert warned("ramee", view) == ["Discarding 10♣ J♦ could feed Binh, who took a card that goes with it."]
    assert "Discarding J♦ could" in warned("ramee", view, "JD")[0]
    assert warned("ramee", view, "2H") == []
    assert warned("ramee", after_a_take("3S 4S 5S JD 10C 2H", assist=False)) == []


def test_a_gift_would_complete_a_set_that_the_giver_knows_of():
    game = house.dealt("F1 F1 F1 F2 R1", "F5 F6", "DEVIL F7 F8", "F9 F10 F11 F12")
    view = house.asked(house.after(game, "draw F9", "roll pass"))
    assert warned("house", view) == []
    handed = [view.history[0]._replace(verb="give", other=1, cards=view.hand[1:2])] * 2
    assert warned("house", replace(view, history=(*handed, *view.history))) == [
        "Giving 🔑 would complete a set for Binh."
    ]


def test_the_devils_holder_is_told_when_the_next_escape_ends_the_game():
    game = house.dealt("DEVIL F1", "F5 F6", "F7 F8 F9", "F10")
    assert "next escape ends the game" in warned("house", house.asked(house.after(game, "draw F10")))[0]


@pytest.mark.parametrize(
    ("hands", "made", "better", "code"),
    [
        (["4S 4H", "5S 6S"], "play 4S", "play 4S 4H", "goes out"),
        (["4S 9S KS", "5S"], "play 4S", "play KS", "blocks the next"),
        (["4S 5S 6S KS", "7S 8S"], "play 4S", "play 4S 5S 6S", "fewer plays"),
        (["4S 9S 2H", "7S 8S"], "play 2H", "play 4S", "saves cards"),
    ],
)
def test_the_reason_for_a_better_play_is_not_true_of_the_worse(hands, made, better, code):
    parse = GAMES["thirteen"].parse_move
    assert GAMES["thirteen"].coach.why_better(in_thirteen(*hands), parse(made), parse(better)).code == code


@pytest.mark.parametrize(
    ("made", "code"),
    [
        ("discard 9H", "keeps a joker"),
        ("discard 4S", "keeps a meld"),
        ("discard 10C", "does not feed"),
        ("declare 2H", "not complete"),
    ],
)
def test_the_reason_for_a_better_discard_is_not_true_of_the_worse(made, code):
    parse, view = GAMES["ramee"].parse_move, after_a_take("3S 4S 5S 9H 6C 7C 10C 2H")
    assert GAMES["ramee"].coach.why_better(view, parse(made), parse("discard 2H")).code == code
