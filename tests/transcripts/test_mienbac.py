"""Northern Tiến Lên in the chat: its names, its rules page, its refusals, and the hand sorted by suit."""

import pytest

from tests.room import labels, open_room
from tests.transcripts.test_true_hands import play, thirteen_room

HANDS = ("3D 4D 5D 6D 7D 8D 9D 10D JD QD KS KC 2C", "3H 4S 4H 5C 6C 7S 8H 9S 10C JS KH AD 2S")
STRAIGHT = "play 3D 4D 5D 6D 7D 8D 9D 10D JD QD"


def table(*hands):
    return thirteen_room(*hands or HANDS, command="/tienlen mienbac", choices=["Hints"])


def read(player):
    return player.hand.text.replace("\ufe0f", "")


def cards(player):
    return " ".join(label for label in labels(player.hand) if len(label) <= 4 and label[-1] in "♠♣♦♥")


@pytest.mark.parametrize("name", ["mienbac", "north", "Northern", "miền bắc", "mien bac"])
def test_each_name_opens_an_endless_table(room, name):
    room.open_lobby(f"/tienlen {name}")
    table = room.stored()
    assert table.rules.northern
    assert table.choices.is_endless(table.game)


def test_the_rules_are_the_northern_ones_and_say_who_has_not_checked_them(room):
    page = room.players[0].say("/rules north")[0].text
    assert "9♦ beats 7♦, and K♥ does not" in page
    assert "no northern player has checked" in page
    assert "pairs" not in page.lower()
    assert "pair run" not in page.lower()


@pytest.mark.parametrize(
    ("picked", "told"),
    [
        (["K♥"], "Follow ♦"),
        (["4♠", "4♥"], "A pair must be of one colour"),
        (["5♣", "6♣", "7♠"], "A straight must be of one suit"),
        (["5♣", "J♠"], "That is no pair, triple, quad or straight"),
    ],
)
def test_cards_that_cannot_be_played_teach_the_rule(picked, told):
    with table() as room:
        play(room, "play 3D")
        for card in picked:
            room.mover.tap(card)
        assert told in read(room.mover)


def test_a_player_is_warned_to_play_a_two_in_time_and_may_not_be_left_with_it():
    with table() as room:
        play(room, STRAIGHT, "pass")
        assert "You cannot go out on a 2, so play 2♣" in read(room.mover)
        room.mover.tap("K♠")
        room.mover.tap("K♣")
        assert "You may not be left with only 2s" in read(room.mover)
        play(room, "play 2C", "pass", "play KS KC")
        assert room.stored().deal.state.out == (0,)


def test_an_answer_that_would_leave_only_twos_is_not_called_no_answer():
    with table("3D 4D 5D 6D 7D 8D 9D 10D JD 5H KS KC 2C", "3H 4S 4C 5C 6C 7S 8H 9S 10C JS AS AC 2S") as room:
        play(room, "play 3D 4D 5D 6D 7D 8D 9D 10D JD", "pass", "play 5H", "play 8H", "pass", "play 4S 4C")
        assert "K♠ K♣ would beat it, but you may not be left with only 2s." in read(room.mover)


def test_the_hand_is_sorted_by_suit_until_its_owner_says_otherwise():
    with table() as room:
        binh = room.players[1]
        by_rank = cards(binh)
        binh.tap("Sort by suit")
        play(room, "play 3D")
        assert cards(binh) == "4♠ 7♠ 9♠ J♠ 5♣ 6♣ 10♣ A♦ 3♥ 4♥ 8♥ K♥ 2♠"
        binh.tap("A♦")
        assert "Play A♦" in labels(binh.hand)
        binh.tap("Sort by rank")
        assert cards(binh).replace("✓", "") == by_rank


def test_an_expert_becomes_hard_and_no_tap_brings_one_back():
    with open_room(1) as room:
        host = room.open_lobby("/tienlen", computers=1)
        host.tap("normal")
        host.tap("hard")
        assert room.stored().seats[1].level == "expert"
        host.say("/tienlen north")
        host.tap("hard")
        assert room.stored().seats[1].level == "easy"
