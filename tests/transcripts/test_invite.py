"""Friends with no group play from a link, each in their own private chat."""

import re
import zlib
from unittest import mock
from urllib.parse import parse_qs, urlsplit

import pytest
from msgspec.structs import replace

from bot.app.documents import chat_key
from bot.app.formats import pack
from bot.features.invite import MOST_LINKS
from bot.table.state import Phase
from infra.telegram.uploads import draw
from tests.botapi import check_call
from tests.pages import WITH_PAGE, Page
from tests.room import SOME_PICTURE, labels, link_in, open_room
from tests.sampling import only_in_full
from tests.secrecy import Watchman

ENDED = "This link no longer works"


def texts(player):
    return "\n".join(message.text for message in player.sees)


def names(table):
    return [seat.name for seat in table.people]


def finish(room):
    room.play_deal()
    if room.stored().kind.runs_until_stopped:
        room.players[0].insist("/end")
    room.play_match()


@pytest.mark.slow
@pytest.mark.parametrize("game", ["thirteen", "rummy", "house", *only_in_full("tienlen", "ramee")])
def test_three_people_with_no_group_in_common_finish_a_match(game):
    with open_room(3) as room:
        room.after_each.append(Watchman(room))
        room.invite(game)
        an, binh, chi = room.players
        assert all("1. An\n2. Binh\n3. Chi" in player.table.text for player in room.players)
        an.tap("Deal")
        if room.stored().phase is Phase.LOBBY:
            an.tap("Deal with 1 computer")
        assert all(player.sees[-2:] == [player.table, player.hand] for player in room.players)
        finish(room)

        assert not room.chat.history
        for player in room.players:
            assert "Rematch" in labels(player.sees[-1]) and not player.hand
            assert sum(bool(message.file) for message in player.sees) == 1
            assert "with people\nPlayed 1" in player.say("/stats")[0].text
        for call in room.telegram.calls:
            assert call.status == 200, call
            check_call(call.method, call.params)
        assert "Binh" in chi.say("/top")[0].text
        binh.tap("Rematch")
        assert all(player.sees[-2:] == [player.table, player.hand] for player in room.players)


@pytest.mark.slow
def test_everybody_reads_their_own_language_and_the_picture_is_drawn_once_for_each():
    with open_room(3, languages=("en", "vi", "en"), pictures=True) as room:
        draw.cache_clear()
        room.invite("tienlen")
        an, binh, _chi = room.players
        assert "Deal" in labels(an.table) and "Deal" not in labels(binh.table)
        an.tap("Deal")
        binh.say("/language en")
        room.wait(5)
        assert "Rules" in labels(binh.table)
        with mock.patch("infra.picture.draw", return_value=SOME_PICTURE) as drawn:
            finish(room)
        assert drawn.call_count == 1
        assert all(player.sees[-2].file for player in room.players)


def test_the_share_button_carries_the_link(room):
    link = room.invite(seated=1)
    share = urlsplit(room.table.button("Share link")["url"])
    assert (share.path, parse_qs(share.query)["url"]) == ("/share/url", [link])
    assert room.chat_state().page_key.secret not in link


def test_a_wrong_a_closed_and_an_ended_link_get_the_same_answer(room):
    link = room.invite(seated=2)
    an, binh, chi, dev = room.players
    wrong = [
        link[:-1] + ("1" if link.endswith("0") else "0"),
        link.replace("_-1", "_-2"),
        link.replace(str(an.id), "77"),
        link[:-32] + room.chat_state().page_key.secret,
        link[:-5],
    ]
    answers = [chi.follow(each) for each in wrong]
    assert binh.tap("Close link").text == "Only An can close or open the link."
    an.tap("Close link")
    assert "t.me" not in binh.table.text
    answers.append(chi.follow(link))
    an.tap("Open the link again")
    chi.follow(link)
    assert names(room.stored()) == ["An", "Binh", "Chi"]
    an.insist("/end")
    assert all(player.sees[-1].text == "An ended the game." for player in (an, binh, chi))
    answers.append(dev.follow(link))
    assert link_in(an.say("/invite")[-1]) != link
    answers.append(dev.follow(link))
    (text,) = {message.text for (message,) in answers}
    assert ENDED in text and names(room.stored()) == ["An"]


def test_a_stranger_cannot_use_the_tables_buttons(room):
    room.invite(seated=2)
    an, _binh, chi, _dev = room.players
    (own,) = chi.say("/help")
    join = an.table.button("Leave")["callback_data"].replace("|l|", "|j|")
    for data in (join, an.table.button("How to play")["callback_data"]):
        assert chi.tap_data(data, own).text == "You have no seat at this table."
    assert chi.sees == [own] and names(room.stored()) == ["An", "Binh"]


def test_somebody_who_was_removed_is_told_and_cannot_come_back_even_for_the_rematch(room):
    link = room.invite("tienlen", seated=3)
    an, binh, chi, _dev = room.players
    an.tap("Deal")
    assert binh.insist("/remove Chi")[0].text == "Only the host, An, can do that."
    an.tap("Drop Chi", an.say("/remove")[0])
    (told,) = chi.sees
    assert "An removed Chi" in told.text and "An removed Chi" in texts(binh)
    finish(room)
    chi.forget()
    an.tap("Rematch")
    assert chi.follow(link)[0].text == "You were removed from this table."


def test_when_the_host_leaves_another_takes_over_and_the_link_brings_them_back(room):
    link = room.invite(seated=3)
    an, binh, _chi, _dev = room.players
    an.tap("Deal")
    an.leave()
    assert not an.hand and "You are the host now." in binh.hand.text
    an.follow(link)
    assert an.sees[-2:] == [an.table, an.hand]


def test_a_latecomer_sees_the_result_and_is_dealt_in(room):
    link = room.invite("tienlen", seated=2)
    an, _binh, chi, _dev = room.players
    an.tap("Deal")
    room.play_deal()
    chi.follow(link)
    assert "Next deal" in labels(chi.table)
    an.tap("Next deal")
    assert chi.sees[-2:] == [chi.table, chi.hand]


def test_only_the_mover_is_reminded_and_table_moves_only_ones_own_copy(room):
    room.invite()
    room.players[0].tap("Deal")
    room.wait(30)
    assert [player for player in room.players if "it is your turn" in texts(player)] == [room.mover]
    asker, other, _third = room.waiting
    before = other.sees
    assert asker.say("/table") == [asker.table, asker.hand] == asker.sees
    assert other.sees == before


@pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])
def test_somebody_who_blocks_the_bot_holds_up_nobody(room, who):
    room.invite("tienlen", seated=3)
    room.players[0].tap("Deal")
    blocker = room.players[who]
    room.deliver(room.telegram.block_bot(blocker.person))
    assert not room.stored().clock.pause
    while mover := room.stored().mover:
        room.wait(30) if mover.id == blocker.id else room.mover.play()
    assert "Next deal" in labels(room.players[2].table)
    assert sum(call.status == 403 for call in room.telegram.calls) <= 4
    assert "Next deal" in labels(blocker.say("/table")[-1])


def test_a_game_against_computers_goes_on_beside_it_and_a_command_asks_which(room):
    room.invite("ramee", seated=2)
    an, binh = room.players[:2]
    an.tap("Deal")
    assert an.hand.text.startswith("Ramee · An's table\n")
    an.say("/thirteen")
    an.tap("Deal")
    assert an.hand.text.startswith("Thirteen · with computers\n")

    (question,) = an.say("/hand")
    an.tap("1. Ramee · An's table", question)
    assert an.sees[-1].text.startswith("Ramee") and question not in an.sees
    assert "Paused" in binh.say("/pause")[0].text
    (question,) = an.insist("/end")
    (ends_solo,) = [label for label in labels(question) if "computers" in label]
    an.tap(ends_solo, question)
    an.tap("End the game", an.sees[-1])
    room.deliver(room.last_update)
    assert room.stored().in_match
    assert an.tap(ends_solo, question).text == "That button is from an earlier game."


def test_an_end_that_is_delivered_twice_ends_one_game(room):
    room.invite(seated=1)
    an = room.players[0]
    an.insist("/end")
    end = room.last_update
    an.say("/house")
    room.deliver(end)
    assert "Deal" in labels(an.sees[-1])


def test_hand_in_private_lists_a_groups_table_too(room):
    room.start(seated=2)
    an = room.players[0].in_private()
    assert an.say("/hand")[0].text.startswith("Thirteen · Friday cards\n")
    an.say("/invite house")
    (question,) = an.say("/hand")
    assert {label[3:] for label in labels(question)} == {
        "Thirteen · Friday cards",
        "House Thirteen · An's table",
    }
    an.insist("/leave")
    assert room.stored().seat_of(an.id)


@pytest.mark.slow
def test_one_person_has_several_tables_up_to_a_limit(room):
    an = room.players[0].in_private()
    links = set()
    for _ in range(MOST_LINKS):
        links.add(link_in(an.say("/invite")[-1]))
        room.deliver(room.last_update)
    assert len(links) == len(an.sees) == MOST_LINKS
    assert "which is the most" in an.say("/invite")[0].text
    room.wait(24 * 3600 + 1)
    assert link_in(an.say("/invite")[-1]) not in links


def test_invite_says_what_is_wrong(room):
    an = room.players[0]
    assert "private chat" in an.say(f"/invite@{room.telegram.username}")[0].text
    assert "Choose from: thirteen" in an.in_private().say("/invite poker")[0].text
    assert "those rules" in an.in_private().say("/invite ramee nonsense")[0].text


def test_the_lobby_can_change_its_game(room):
    room.invite(seated=2)
    an, binh = room.players[:2]
    an.tap("Rules ▾")
    an.tap("Ramee")
    assert binh.table.text.startswith("Ramee")


def test_a_record_is_for_those_who_were_there_and_forget_reaches_the_table(room):
    room.invite("tienlen", seated=2)
    an, binh, chi, _dev = room.players
    an.tap("Deal")
    room.play_deal()
    binh.tap("Record")
    assert binh.sees[-1].file.name.endswith(".txt")
    record = binh.table.button("Record")["callback_data"]
    assert "no record" in chi.tap_data(record, chi.say("/help")[0]).text
    an.insist("/end")
    binh.forget()
    assert "Binh" not in an.table.text and "Binh" not in an.say("/top")[0].text
    assert not re.search(rf"Binh|\b{binh.id}\b", zlib.decompress(pack("table", room.item())).decode())


def test_an_allowed_persons_guests_may_play_but_open_nothing():
    with open_room(3, env={"ALLOWED_CHATS": "1001"}) as room:
        room.invite("tienlen", seated=2)
        an, binh, chi = room.players
        an.tap("Deal")
        assert binh.say("/hand") == [binh.hand]
        for player, command in ((binh, "/invite"), (binh, "/thirteen"), (binh, "/play"), (chi, "/hand")):
            assert "This bot is private" in player.say(command)[0].text
        finish(room)
        assert "erased" in binh.forget().text


def test_whoever_opened_a_damaged_table_can_start_it_afresh(room):
    link = room.invite(seated=2)
    an, binh = room.players[:2]
    key = chat_key(an.id, "table#-1")
    item = room.store.get(key)
    room.store.put(key, replace(item, body=b"?", version=item.version + 1))
    assert "Whoever invited you" in binh.tap("Leave").text
    an.tap("Start afresh", an.say("/invite")[0])
    assert ENDED in binh.follow(link)[0].text
    binh.follow(link_in(an.say("/invite")[-1]))
    assert names(room.stored()) == ["An", "Binh"]


@pytest.mark.slow
def test_the_table_stays_its_openers_while_they_wait_for_a_seat():
    with open_room(5, seed=1) as room:
        room.invite("tienlen")
        an, binh, *_ = room.players
        an.tap("Rules ▾")
        an.tap("If friends wait: all keep seats")
        an.tap("Deal")
        for _deal in range(12):
            while mover := (table := room.stored()).mover:
                # An holds back, so as to come last soon.
                room.mover.play(table.game.safe_move(table.view(mover)) if mover.id == an.id else None)
            an.tap("Next deal")
            if room.stored().is_joining(an.id):
                break
        assert room.stored().is_joining(an.id) and "An's table" in room.mover.hand.text
        assert binh.insist("/remove An")[0].text == "Only the host, An, can do that."


@pytest.mark.slow
def test_a_friend_who_comes_hours_later_rings_and_a_leaver_still_has_the_score():
    with open_room(3, seed=1) as room:
        link = room.invite("tienlen", seated=2)
        an, binh, chi = room.players
        lobby = an.table
        room.wait(3 * 3600)
        chi.follow(link)
        assert an.table.serial > lobby.serial and "3. Chi" in an.table.text
        an.tap("Deal")
        room.play_deal()
        an.insist("/leave")
        binh.insist("/leave")
        for player in an, binh:
            assert "The evening's totals" in player.say("/score")[0].text


def test_the_page_gives_the_link_to_the_tables_own_people_while_it_is_open():
    with open_room(3, env=WITH_PAGE) as room:
        link = room.invite(seated=2)
        an, binh, chi = (Page(room, player.person) for player in room.players)
        assert parse_qs(urlsplit(binh.look()["share"]).query)["url"] == [link]
        assert chi.look()["share"] == ""
        room.players[0].tap("Close link")
        assert an.look()["share"] == ""


def test_a_double_tap_on_close_link_does_not_open_it_again(room):
    room.invite()
    host = room.players[0]
    host.tap("Close link")
    room.wait(0.3)
    assert host.tap("Open the link again", hurried=True).text.startswith("Too quick")
    assert not room.stored().venue.admits_people
