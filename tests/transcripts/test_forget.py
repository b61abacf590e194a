"""/forget finishes by itself, wherever the name is, and its reply says only what is true."""

import os
import re
import sqlite3
import zlib
from contextlib import closing
from unittest import mock

import pytest

from bot.app.documents import chat_key
from bot.app.standings import Career, Member, Tally
from infra.storage.sqlite import SqliteStore
from tests.room import Player, open_room
from tests.transcripts.test_standings import said
from tests.transcripts.test_start_afresh import JUNK, set_aside, spoil


def traces(person):
    """The keys of the items that hold this person's name or id."""
    with closing(sqlite3.connect(os.environ["SQLITE_PATH"])) as database:
        rows = database.execute("SELECT pk, sk, body FROM items").fetchall()
    own = f"chat#{person.id}"  # their private chat's items cannot but hold that chat's id
    return [
        (pk, sk)
        for pk, sk, body in rows
        if re.search(
            person.name if pk == own else rf"{person.name}|\b{person.id}\b", zlib.decompress(body).decode()
        )
    ]


@pytest.mark.slow
def test_a_seat_in_a_lobby_is_erased_when_the_lobby_closes(game):
    an, binh = game.players[:2]
    game.play_match()
    an.tap("Change setup")
    assert "until you leave it or it ends" in binh.forget().text
    assert "Binh" in game.table.text
    game.wait(3700)
    assert "Binh" not in said(an, "/score")
    assert traces(binh) == []
    assert binh.forget().text == "Your records are erased, in every chat."


@pytest.mark.slow
@pytest.mark.parametrize("leaves", [False, True])
def test_the_deals_played_after_asking_are_erased_too(room, leaves):
    an, binh = room.start("/tienlen", seated=3).players[:2]
    binh.in_private().forget()
    room.play_deal()
    assert "Binh" in [member.name for member in room.members()]
    if leaves:
        binh.leave()
    else:
        room.next_deal(an)
        room.play_match()
    room.wait(5)
    assert traces(binh) == []
    assert sorted(member.name for member in room.members()) == ["An", "Chi"]


def test_those_deals_are_erased_even_if_their_table_never_frees_the_seat(room):
    an, binh = room.start("/tienlen", seated=3).players[:2]
    binh.forget()
    room.play_deal()
    spoil(room, chat_key(room.home, "table#0"))
    an.tap("Start afresh", an.say("/table")[0])
    room.wait(86_400)
    assert traces(binh) == []


def test_asking_again_and_again_leaves_one_chain_of_alarms_and_tells_of_damage_once():
    with open_room(3) as room:
        room.invite()
        host = room.players[0]
        host.tap("Leave")
        spoil(room, chat_key(host.id, "table#0"))
        for _ in range(3):
            host.tap("Erase my records", host.say("/forget")[0])
            room.wait(1)
        seen = len(host.sees)
        room.wait(2000)
        assert sum("forget" in alarm.table for alarm in room.alarms) == 1
        assert len(host.sees) == seen


def test_a_guest_keeps_the_results_of_two_hosts_who_gave_them_the_same_number(room):
    *hosts, guest = (player.in_private() for player in room.players[:3])
    for played, host in enumerate(hosts, 1):
        games = {"thirteen": Career(Tally(played))}
        room.app.standings(host.id).member(guest.id).create(Member(guest.id, 2, guest.name, games))
        room.app.note_chat(guest.id, host.id)
        host.forget()
    assert "Played 3" in said(guest, "/stats")


def test_whoever_has_played_may_be_forgotten_after_their_group_is_shut_out(game):
    binh, stranger = game.players[1].in_private(), game.telegram.person("Stranger", "en")
    game.play_match()
    game.wait(3600)  # until the hands have been closed
    with mock.patch.dict(os.environ, ALLOWED_CHATS="-5"):
        assert "is private" in said(Player(game, stranger, game.telegram.private_chat(stranger)), "/forget")
        assert binh.forget().text == "Your records are erased, in every chat."
    assert traces(binh) == []


def test_a_copy_that_was_set_aside_goes_only_if_it_may_name_them(game):
    an, binh = game.players[:2]
    game.play_match()
    table, others = chat_key(game.home, "table#0"), zlib.compress(b'{"format":99,"table":"An 1001"}')
    newer = zlib.compress(zlib.decompress(game.store.get(table).body).replace(b'"format":', b'"format":9', 1))
    for body in (others, newer, JUNK):
        spoil(game, table, body)
        an.tap("Start afresh", an.say("/table")[0])
        game.wait(1)
    binh.forget()
    assert [game.store.get(key).body for key in set_aside(game)] == [others]


@pytest.mark.slow
def test_600_chats_are_erased_in_short_steps(room):
    binh = room.players[1]
    for chat in range(-600, 0):
        room.app.note_chat(binh.id, chat)
        room.app.standings(chat).member(binh.id).create(Member(binh.id, 7, "Binh"))
    with mock.patch.object(SqliteStore, "get", autospec=True, side_effect=SqliteStore.get) as reads:
        assert "will finish in a few minutes" in binh.forget().text
    assert reads.call_count < 100
    room.wait(120)
    assert traces(binh) == []
    assert room.alarms == []


def test_a_hosts_id_leaves_the_guests_profiles_and_their_results_stay_theirs():
    with open_room(3) as room:
        link = room.invite(seated=2)
        host, guest, passer_by = room.players
        passer_by.follow(link)
        passer_by.tap("Leave")
        host.tap("Deal")
        room.play_match()
        stats = said(guest, "/stats")
        assert "Played 1" in stats
        assert host.forget().text == "Your records are erased, in every chat."
        assert traces(host) == []
        assert said(guest, "/stats") == stats
        guest.forget()
        assert traces(guest) == []


def test_a_host_who_has_left_is_parted_from_the_guests_when_their_game_ends():
    with open_room(3) as room:
        room.invite()
        host, guest, _ = room.players
        host.tap("Deal")
        host.leave()
        assert "I also erase your new solo results" in host.forget().text
        room.play_match()
        assert "Binh" in guest.table.text
        room.wait(900)
        assert traces(host) == []


def test_a_guests_id_leaves_the_hosts_profile():
    with open_room(2) as room:
        room.invite()
        room.players[1].tap("Leave")
        room.players[1].forget()
        assert traces(room.players[1]) == []


def test_an_unreadable_item_that_a_later_step_meets_is_told_in_private(room):
    binh = room.players[1].in_private()
    elsewhere = Player(room, binh.person, room.telegram.group("Elsewhere", [binh.person]))
    elsewhere.say("/nextgame")
    spoil(room, chat_key(elsewhere.home, "book"))
    for chat in range(-20, 0):
        room.app.note_chat(binh.id, chat)
    binh.forget()
    room.wait(10)
    assert f"the standings of chat {elsewhere.home}" in binh.sees[-1].text


def test_an_admin_who_ended_a_match_without_playing_is_erased_from_elsewhere(room):
    admin = room.players[0]
    room.players = room.players[1:]
    room.start("/tienlen").play_deal()
    admin.insist("/end")
    assert room.stored().final.ended_by == "An"
    admin.in_private().forget()
    assert room.stored().final.ended_by == ""


@pytest.mark.parametrize("who", [0, 2])
def test_a_result_stays_in_every_chat_when_the_host_or_a_guest_is_forgotten(who):
    with open_room(3) as room:
        room.invite()
        room.players[0].tap("Deal")
        room.play_match()
        room.players[who].forget()
        for player in room.players:
            (result,) = [message.text for message in player.sees if "🏆" in message.text]
            assert all(each.name in result for each in room.players if each is not room.players[who])


def test_a_link_or_button_that_lets_nobody_in_stores_no_id():
    with open_room(3) as room:
        link = room.invite(seated=2)
        host, guest, stranger = room.players
        stranger.follow(link[:-1] + "ab"[link[-1] == "a"])
        assert room.app.profile(host.id).get().guests == [guest.id]
        assert room.app.profile(stranger.id).get().chats == []
        host.tap("Deal")
        room.play_match()
        guest.forget()
        assert guest.tap("Rematch").text == "You have no seat at this table."
        assert traces(guest) == []


def test_whoever_waits_to_be_forgotten_can_make_the_last_move(room):
    room.start("/thirteen", seated=2)
    for player in room.players[:2]:
        player.forget()
    room.play_deal()
    assert [seat.name for seat in room.stored().seats] == ["?", "?"]
