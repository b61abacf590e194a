"""What each game offers a person, as values that any front end can show."""

from dataclasses import replace

from engine import GAMES
from engine.cards import parse_cards
from engine.game import Reason
from engine.house import assist as house_assist
from engine.house import parse_cards as house_cards
from engine.ramee import assist as ramee_assist
from engine.thirteen import PASS
from engine.thirteen import assist as thirteen_assist
from tests.engine.thirteen.deals import after, dealt, following, leading, thirteen


def texts(moves):
    return list(map(str, moves))


def first_view(name, hand, *moves, **rules):
    """The first mover's view after these moves, with this hand in place of their own."""
    game = GAMES[name]
    state = game.deal(game.load_rules(rules), 4, b"seed")
    for move in moves:
        state = game.apply(state, 0, game.parse_move(move))
    return game.view(replace(state, hands=(hand, *state.hands[1:])), 0)


def test_thirteen_offers_the_picked_cards_first_and_then_the_plays_that_hold_them():
    offered = thirteen_assist.offered_plays(leading("4S 5S 6S 9H"), parse_cards("5S"))
    assert texts(offered) == ["play 5S", "play 4S 5S 6S"]


def test_thirteen_says_what_a_pass_saves():
    assert GAMES["thirteen"].coach.why(following("4S 2H", "KS"), PASS) == Reason(
        "saves cards", parse_cards("2H")
    )


def test_only_a_pass_on_a_play_may_be_chosen_ahead_and_only_once_a_round():
    deal = after(dealt("3S 9S", "4S 10S", "5S 6C"), "play 3S", "pass")
    assert thirteen.early_objection(thirteen.view(deal, 0), PASS) is None
    assert thirteen.early_objection(thirteen.view(deal, 0), thirteen.parse_move("play 9S")) == "not your turn"
    assert thirteen.early_objection(thirteen.view(deal, 1), PASS) == "already passed"
    assert thirteen.early_objection(thirteen.view(after(deal, "pass"), 1), PASS) == "nothing led"


def test_ramee_lays_out_strays_by_suit_with_jokers_last_and_names_the_run_that_is_lacking():
    view = first_view("ramee", parse_cards("JK 2H KS"))
    view = replace(view, cut=parse_cards("9C")[0])
    assert ramee_assist.layout(view, view.hand).strays == parse_cards("KS 2H JK")
    assert ramee_assist.layout(view, view.hand).lacking == "pure run"
    one_run, points = parse_cards("3S 4S 5S"), replace(view, rules=GAMES["ramee"].presets["points"])
    assert ramee_assist.layout(view, one_run).lacking is None
    assert ramee_assist.layout(points, one_run).lacking == "second run"


def test_ramee_offers_a_complete_hand_only_its_declaration_unless_assistance_is_off():
    hand = parse_cards("3S 4S 5S KH")
    view = replace(first_view("ramee", hand, "draw stock"), cut=parse_cards("9C")[0])
    assert texts(ramee_assist.offered_throws(view, hand[0], 3)) == ["declare KH"]
    unaided = replace(view, rules=replace(view.rules, assist=False))
    assert texts(ramee_assist.offered_throws(unaided, hand[0], 3)) == ["discard 3S", "declare 3S"]


def test_house_groups_a_hand_and_says_what_a_set_lacks():
    view = first_view("house", house_cards("G1 R1 F1 F2 DEVIL"))
    assert house_assist.groups(view) == list(map(house_cards, ["G1 R1", "F1", "F2", "DEVIL"]))
    assert house_assist.lacking(view) == [(house_cards("G1 R1"), *house_cards("R1"), 3)]
