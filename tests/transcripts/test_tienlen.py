"""What the table, the hands and the result say of chops, leftovers and frozen players."""

from contextlib import contextmanager

import pytest

from tests.room import labels, open_room
from tests.transcripts.test_true_hands import play, thirteen_room
from tests.transcripts.whole_match import play_watched

FOUR_PAIRS = "8S 8C 9S 9C 10S 10C JS JC"
HANDS = (
    "3S 4S 5S 6S 7S 8D 9D 10D JD QS KS 2S 2H",
    f"{FOUR_PAIRS} 3C 4C QC KC 2C",
    "4D 4H 5D 5H 6D 6H 3D 8H 10H QD KD AS AC",
    "7C 7D 7H 3H 5C 6C 9H JH QH KH AD AH 2D",
)
STRAIGHT = "play 3S 4S 5S 6S 7S 8D 9D 10D JD QS KS"


@contextmanager
def table(command="/tienlen", **people):
    with thirteen_room(*HANDS, command=command, **people) as room:
        yield room


def shown(room):
    room.wait(5)
    return room.table.text.replace("\u00a0", " ")


def test_a_chain_of_chops_is_told_with_what_hangs_on_it_and_four_pairs_are_asked_again():
    with table() as room:
        play(room, "play 3S", "pass", "play 3D", "pass", "play 2H")
        assert "You passed, but four or more pairs in a row may still chop." in room.players[1].hand.text
        assert [label for label in labels(room.players[1].hand) if label.startswith("Play")] == [
            "Play 8♠ 8♣ 9♠ 9♣ 10♠ 10♣ J♠ J♣"
        ]
        play(room, "pass", "play 4D 4H 5D 5H 6D 6H")
        for text in (room.mover.hand.text, shown(room)):
            assert "Chi chopped An's 2♥." in text.replace("\ufe0f", "")
            assert "An owes Chi 2, unless Chi is chopped too." in text
        play(room, "pass", f"play {FOUR_PAIRS}")
        for text in (room.mover.hand.text, shown(room)):
            assert "Chi owes Binh 5, unless Binh is chopped too.\nAn no longer owes for it." in text
        play(room, "pass")
        assert "Chi pays 5." in shown(room)


def test_a_pass_ahead_does_not_give_away_a_chop():
    with table() as room:
        binh = room.players[1]
        play(room, "play 3S", "play 3C", "play 3D")
        binh.tap("Pass ahead")
        assert "Even after a pass, I will ask you" in binh.hand.text
        play(room, "pass", "play 2H")
        assert room.mover is binh
        assert room.stored().view(None).passed == {3}


def test_a_pass_ahead_is_made_when_there_is_nothing_to_chop():
    with table() as room:
        binh = room.players[1]
        play(room, "play 3S", "play 3C", "play 3D")
        binh.tap("Pass ahead")
        play(room, "pass", "play 4S")
        assert room.mover is room.players[2]
        assert binh.tap("Pass ahead").text == "You have passed already. I will ask you again if you can chop."


def test_the_clock_passes_for_a_player_who_is_asked_again():
    with table() as room:
        play(room, "play 3S", "pass", "play 3D", "pass", "play 2H")
        room.wait(125)
        assert room.mover is room.players[2]
        assert "Your time ran out" in room.players[1].hand.text


def freeze_the_fourth(room):
    play(room, STRAIGHT, "pass", "pass", "pass", "play 2S", "play 2C", "play 4D 4H 5D 5H 6D 6H")
    play(room, "pass", "pass", "pass", "play 3D", "pass", "play 2H")


def test_a_frozen_player_is_told_and_the_result_splits_each_score():
    with table() as room:
        freeze_the_fourth(room)
        assert "You are frozen" in room.players[3].sees[-1].text
        assert "An · out · First" in shown(room)
        assert "Dev · frozen" in shown(room)
        play(room, f"play {FOUR_PAIRS}")
        assert "the chop is free" in room.mover.hand.text
        play(room, "pass", "play 3C", "pass", "play 4C", "pass", "play QC", "pass", "play KC")
        result = shown(room)
        assert "An · +6 · total 6 pts\n↳ First · leftovers +2 · frozen +4" in result
        assert "Binh · 0 · total 0 pts\n↳ Second +1 · chop −1" in result
        assert "Chi · 0 · total 0 pts\n↳ Third −1 · chop +1" in result
        assert "Dev · −6 · total −6 pts\n↳ leftovers −2 · frozen −4" in result


def test_demla_ends_with_the_first_out_and_counts_cards():
    with table("/thirteen demla") as room:
        freeze_the_fourth(room)
        assert "An · +51\n↳ First · cards +18 · leftovers +7 · frozen +26" in shown(room)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["/thirteen tienlen 3", "/thirteen demla 3"])
def test_a_match_to_points_sums_to_zero(command, caplog):
    with open_room(2) as room:
        assert "🏆" in play_watched(room, caplog, command, computers=1, choices=["Instant wins: on"]).text
        totals = [seat.points for seat in room.stored().seats]
        assert max(totals) >= 3 and sum(totals) == 0


def test_a_house_price_reaches_the_rules_page(room):
    an = room.open_lobby("/tienlen", choices=["House rules", "Red two 2", "+1"])
    (page,) = an.say("/rules")
    assert "Red two: 3" in page.text.replace("\u00a0", " ")
