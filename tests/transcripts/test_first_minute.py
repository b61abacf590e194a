"""From /start to a hand in one tap, and the lessons."""

import pytest

from bot.app.documents import KEPT_FOR
from bot.chat.buttons import Verb
from bot.table.state import Phase
from engine.chance import seal
from tests.room import labels, open_room, presses
from tests.transcripts.test_slips import double_tap_everything

GAMES = {"Thirteen": 13, "Ramee": 13, "House Thirteen": 15}
each_game = pytest.mark.parametrize("game", GAMES)


def follow_lesson(player):
    """Gives what each step said."""
    said = []
    while player.stored().mover:
        (offer,) = [button for button, press in presses(player.hand) if press.verb is Verb.MOVE]
        said.append(player.hand.text.partition("🎓")[2])
        player.tap(offer, player.hand)
    return said


@each_game
def test_one_tap_deals(an, game):
    an.start(game)
    assert an.sees[-1] is an.hand
    assert an.hand.text.startswith(f"{game} · with computers")
    assert sum(press.verb is Verb.PICK for _, press in presses(an.hand)) == GAMES[game]


@each_game
def test_a_lesson_is_won_by_its_one_button_and_leaves_no_trace(room, an, game):
    an.start(game, teach=True)
    said = follow_lesson(an)
    assert [text.split("\n")[0] for text in said] == [
        f" Step {n + 1} of {len(said)}" for n in range(len(said))
    ]
    assert len(set(said)) == len(said) < 10
    result = an.sees[-1]
    assert "🏆 An wins" in result.text
    assert labels(result) == [f"Play {game} now"]
    assert "No finished match" in an.say("/stats")[0].text
    assert not an.stored().sheets
    an.tap(f"Play {game} now", result)
    assert an.stored().phase is Phase.PLAYING and an.stored().kind.counts
    assert room.refused_calls() == []


def test_a_double_tap_on_start_makes_no_move(room, an):
    an.say("/start")
    assert double_tap_everything(room, an) == 7


@each_game
def test_a_double_tap_makes_no_move_in_a_lesson(room, an, game):
    an.start(game, teach=True)
    room.telegram.delete(an.sees[0])
    for _step in range(2):
        assert double_tap_everything(room, an)
        an.tap(an.hand.buttons[0][0], an.hand)


def test_a_lesson_takes_only_its_own_move_and_waits_for_ever(room, an):
    an.say("/thirteen")
    an.tap("Rules ▾")
    an.tap("Pace")
    an.start("Thirteen", teach=True)
    an.tap("End it", an.sees[-1])
    room.wait(86_400)
    other = f"{an.id}|{Verb.MOVE}|{an.stored().version}|0|play/7"
    assert "for a real deal" in an.tap_data(other, an.hand).text
    assert an.stored().deal.moves == ()
    assert "🔒" not in an.say("/rules")[0].text


@pytest.mark.parametrize("way_out", ["button", "/ramee", "/daily", "another game", "/end", "/leave"])
def test_a_lesson_can_be_left_at_any_point(an, way_out):
    an.start("Thirteen", teach=True)
    an.tap("Play 3♠")
    if way_out == "button":
        an.tap("Leave the lesson")
        an.tap("Leave", an.sees[-1])
        assert "Teach me" in labels(an.sees[-1])
    elif way_out == "another game":
        an.start("Ramee")
    else:
        an.insist(way_out)
    assert an.stored().kind.counts
    assert not any("🎓" in message.text for message in an.sees)
    assert "No finished match" in an.say("/stats")[0].text


def test_a_second_tap_on_a_game_brings_the_same_hand_back(an):
    page = an.say("/start")[0]
    an.tap("Ramee", page)
    dealt = an.stored().deal
    an.tap("Ramee", page)
    assert an.stored().deal == dealt
    assert an.sees[-1] is an.hand


def test_a_match_in_which_one_has_moved_is_given_up_only_when_asked(an):
    an.start("Ramee")
    an.play()
    an.start("House Thirteen")
    an.tap("Keep playing", an.sees[-1])
    assert an.stored().game.name == "ramee" and an.sees[-1] is an.hand
    an.start("House Thirteen")
    question = an.sees[-1]
    assert question.text == "You are in the middle of Ramee. End it?\nIt will not count."
    an.tap("End it, and go on", question)
    assert an.stored().game.name == "house"
    assert question not in an.sees


def test_the_finished_deals_of_an_endless_match_count_when_it_is_given_up(room, an):
    an.say("/tienlen")
    an.tap("Deal")
    room.play_deal()
    an.start("Ramee")
    an.tap("Keep playing", an.sees[-1])
    assert "Next deal" in labels(an.sees[-1])
    an.start("Ramee")
    an.tap("End it, and go on", an.sees[-1])
    assert "Played 1" in an.say("/stats")[0].text


def test_a_lobby_keeps_its_computers_when_its_game_is_tapped(an):
    an.say("/thirteen")
    an.tap("🤖 Mai: normal")
    an.start("Thirteen")
    assert an.stored().seats[1].level == "hard"


def test_the_buttons_outlast_their_table(room, an):
    page = an.say("/start")[0]
    room.wait(KEPT_FOR + 1)
    an.tap("Ramee", page)
    assert an.hand


def test_a_group_has_no_such_buttons(room):
    an = room.open_lobby()
    for choice in ("ramee", "lesson ramee", "daily"):
        assert "does not work here" in an.tap_data(f"{room.home}|{Verb.SOLO}|0||{choice}").text
    assert room.stored().phase is Phase.LOBBY


def test_an_instant_win_does_not_show_the_seed_of_the_next_deal(monkeypatch):
    monkeypatch.setattr("engine.thirteen.state.instant_win", lambda hand, rules: "four 2s")
    with open_room(1) as room:
        an = room.alone()
        an.start("Thirteen")
        table, result = an.stored(), an.sees[-1].text
    assert table.deal.seed in result
    assert seal(bytes.fromhex(table.next_deal.seed)) in result
    assert table.next_deal.seed not in result
