from unittest import mock

import pytest

from bot.chat.podium import podium_of
from bot.table.events import DealEnded
from engine.cards import parse_cards
from engine.ramee import is_meld
from engine.ramee.melds import is_joker
from tests.room import SOME_PICTURE, open_room


def played(room):
    """Plays the match out, and gives what its one picture was drawn from."""
    with mock.patch("infra.picture.draw", return_value=SOME_PICTURE) as draw:
        room.play_match()
    (call,) = draw.call_args_list
    return call.args


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "title"),
    [("en", ["Thirteen", "party"]), ("vi", ["Tiến Lên", "hội bạn"]), ("hi", ["थर्टीन", "पार्टी"])],
)
def test_the_picture_is_in_the_language_that_the_table_has_when_it_is_sent(language, title):
    with open_room(4, pictures=True, seed=1) as room:  # seed 0 is won at the deal
        room.start("/thirteen party")
        room.players[0].say(f"/language {language}")
        _, *words, _chart = played(room)
    assert words == title


@pytest.mark.slow
def test_names_in_devanagari_tamil_and_arabic_are_drawn_and_need_no_caption():
    with open_room(3, names=["प्रिया", "முருகன்", "محمد 2"], pictures=True) as room:
        room.start(choices=["Match: one deal"]).play_match()
        (picture,) = [message for message in room.players[0].sees if message.file]
        assert picture.file.content.startswith(b"\x89PNG")
        assert not picture.text


def test_in_ramee_the_cards_that_stand_for_others_are_wild():
    with open_room(2, pictures=True) as room:
        podium, *_ = played(room.start("/rummy", choices=["Match"]))
        view = room.chat_state().table.match.deal.view(None)
    wild = [card for meld in podium.cards for card in meld if card.is_wild]
    assert wild
    assert all(is_joker(*parse_cards(card.name), view.wild) for card in wild)
    for meld in podium.cards:
        with_jokers = " ".join("JK" if card.is_wild else card.name for card in meld)
        assert is_meld(parse_cards(with_jokers), None, view.rules)


@pytest.mark.slow
def test_in_house_thirteen_only_whoever_was_left_with_the_devil_has_it():
    with open_room(4, pictures=True) as room:
        podium, *_ = played(room.start("/house"))
        table = room.chat_state().table
    holder = table.seats[table.match.deal.state.holder]
    assert [(f.name, f.losing_card) for f in podium.finishers if f.losing_card] == [(holder.name, "DEVIL")]


@pytest.mark.slow
@pytest.mark.parametrize(("places", "has_winner"), [((1, 2), True), ((1, 1), False), ((2, 2), False)])
def test_cards_are_shown_only_for_somebody_alone_in_first_place(places, has_winner):
    with open_room(2) as room:
        room.start(choices=["Match: one deal"]).play_match()
        table = room.chat_state().table
    podium = podium_of(DealEnded(0, table.match, tuple(table.seats), places), table)
    assert (podium.has_winner, bool(podium.cards)) == (has_winner, has_winner)
