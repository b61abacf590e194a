"""Who may do what at a table."""

import re
from contextlib import nullcontext
from dataclasses import replace

import pytest

from bot.features.standings.nextgame import MOST_WAITING
from bot.table.state import Phase, Presence
from tests.room import Player, labels, open_room, standings_failing
from tests.transcripts.test_people import play_while_one_sleeps
from tests.transcripts.test_standings import everything_stored, said

ALIKE = ["An", "Nguyễn Thị Hoa", "Nguyễn Thị Hằng", "Sam", "Sam"]


def seated(room):
    return [seat.name for seat in room.stored().seats]


@pytest.mark.parametrize(
    ("typed", "removed"),
    [("Nguyễn Thị Hằng", 2), (" nguyễn  thị HOA", 1), ("Nguye\u0302\u0303n Thị Hằng", 2), ("sam 2", 4)],
)
def test_remove_takes_the_person_who_is_named_in_full(typed, removed):
    with open_room(5, names=ALIKE) as room:
        room.start().players[0].insist(f"/remove {typed}")
        assert [number for number, seat in enumerate(room.stored().seats) if seat.has_left] == [removed]


@pytest.mark.parametrize("typed", ["Nguyễn Thị", "Nguyễn Thị H", "Sam", "Nobody"])
def test_remove_shows_the_menu_when_in_doubt(typed):
    with open_room(5, names=ALIKE) as room:
        (menu,) = room.start().players[0].say(f"/remove {typed}")
        assert labels(menu)[:-1] == [f"Drop {name}" for name in [*ALIKE[1:4], "Sam 2"]]
        assert len(room.stored().people) == 5


@pytest.mark.parametrize("was_removed", [False, True])
def test_the_host_stays_the_host_whoever_taps_rematch(was_removed):
    with open_room(3) as room:
        an, binh, chi = room.start(seated=2 + was_removed).players
        if was_removed:
            an.insist("/remove Chi")
        room.play_match()
        chi.tap("Change setup")
        assert ("An deals" in room.table.text, "Chi" in seated(room)) == (True, not was_removed)
        assert "Only An" in said(chi, "/remove Binh")
        binh.tap("Deal")
        assert room.stored().phase is not Phase.LOBBY


def test_a_refused_tap_still_brings_somebody_back_who_is_away(game):
    sleeper = game.mover
    play_while_one_sleeps(game, sleeper, 2)
    while game.stored().view(None).to_beat and sleeper.id - 1001 not in game.stored().view(None).passed:
        game.mover.play()
    assert game.stored().seat_of(sleeper.id).presence is Presence.AWAY
    assert not sleeper.tap("Pass ahead").text.startswith("Noted")
    assert game.stored().seat_of(sleeper.id).presence is Presence.HERE


def test_a_refused_tap_still_wakes_a_table_that_paused_by_itself(game):
    game.wait(86_400)
    assert game.stored().clock.pause
    assert not game.waiting[0].tap("Pass ahead").text.startswith("Noted")
    assert not game.stored().clock.pause


@pytest.mark.parametrize("by_command", [False, True])
def test_a_friend_takes_a_computers_seat_in_a_full_lobby(room, by_command):
    room.open_lobby("/tienlen", seated=1, computers=3)
    assert "Tap Join" in room.table.text
    room.players[1].say("/tienlen") if by_command else room.players[1].tap("Join")
    assert seated(room) == ["An", "Mai", "Ravi", "Binh"]


def test_a_promised_seat_is_kept_when_somebody_opens_the_next_lobby(room):
    room.start(seated=2)
    room.players[2].tap("Join")
    room.play_match()
    room.players[1].say("/thirteen")
    assert seated(room) == ["Binh", "Chi"]


def test_only_a_player_or_an_admin_changes_the_language(room):
    an, binh, chi, _ = room.players
    binh.say("/thirteen")
    (menu,) = binh.say("/language")
    assert "Only a player or an admin" in said(chi, "/language vi")
    assert "Only a player or an admin" in chi.tap("Tiếng Việt", menu).text
    assert room.chat_state().languages.table == "en"
    an.say("/language hi")
    assert room.chat_state().languages.table == "hi"


@pytest.mark.parametrize("command", ["/thirteen party", "/house"])
def test_only_a_player_or_an_admin_changes_an_open_lobbys_game(room, command):
    an, binh, chi, _ = room.players
    binh.say("/thirteen")
    room.wait(120)
    assert "other rules is open already" in said(chi, command)
    assert "other rules is open already" in said(chi, command)
    assert ("Thirteen · classic" in room.table.text, seated(room)) == (True, ["Binh"])
    an.insist(command)
    assert "classic" not in room.table.text


@pytest.mark.parametrize(
    ("first", "then", "preset"),
    [
        ("/rummy", "/ramee", "ramee"),
        ("/tienlen", "/thirteen", "classic"),
        ("/thirteen party", "/tienlen", "tienlen"),
        ("/thirteen party", "/thirteen", "party"),
    ],
)
def test_a_command_opens_its_own_preset(room, first, then, preset):
    for text in (first, "/end", then):
        room.players[0].insist(text)
    table = room.stored()
    assert table.choices.setup_of(table.game).preset == preset


@pytest.mark.parametrize("is_filed", [True, False])
def test_forget_erases_only_that_person_and_the_table_stays(is_filed):
    with open_room(2) as room:
        with nullcontext() if is_filed else standings_failing():
            room.start().play_match()
            loser, winner = sorted(
                room.players, key=lambda player: player.id == room.stored().next_deal.last_winner
            )
            loser.forget()
        room.wait(700)
        stored = everything_stored(room, f"chat#{room.home}", f"person#{loser.id}")
        assert not re.search(rf'"{loser.name}"|\b{loser.id}\b', stored)
        assert loser.name not in room.table.text
        assert f"🏆 {winner.name} wins\nWins tonight: {winner.name}\u00a01\n" in room.table.text
        assert re.search(rf"all time\n1\. {winner.name} · \d+ · won 1 of 1$", said(winner, "/top"))
        winner.tap("Change setup")
        assert seated(room) == [winner.name]


def test_a_leaver_who_is_forgotten_in_mid_match_leaves_no_trace_and_the_match_still_counts(room):
    an, binh = room.start(seated=2, choices=["Match: one deal"]).players[:2]
    binh.tap("Pause")
    room.telegram.people[binh.id] = replace(binh.person, name="Bao")
    binh = Player(room, room.telegram.people[binh.id], room.chat)
    binh.tap("Peek")
    binh.leave()
    binh.forget()
    assert "Binh" not in everything_stored(room, f"chat#{room.home}")
    an.tap("Resume", room.table)
    room.play_match()
    assert not re.search(rf"Binh|\b{binh.id}\b", everything_stored(room, f"chat#{room.home}"))
    assert "1. An" in said(an, "/top")


def test_being_forgotten_neither_undoes_a_removal_nor_drops_a_promised_seat(room):
    an, _, chi, dev = room.start(seated=3).players
    an.insist("/remove Chi")
    dev.tap("Join")
    chi.forget()
    dev.forget()
    assert "removed" in chi.tap("Join").text
    assert room.stored().is_joining(dev.id)


def test_nextgame_states_its_limit_and_calls_everybody_who_is_still_there():
    with open_room(153, names=[f"P{n}" for n in range(153)]) as room:
        replies = [player.say("/nextgame", ephemeral=True)[0].text for player in room.players[1:]]
        assert ["I will tell you" in reply for reply in replies] == [n < MOST_WAITING for n in range(152)]
        assert f"{MOST_WAITING} people are waiting" in replies[-1]
        room.deliver(room.telegram.leave(room.players[1].person, room.chat))
        _lobby, *calls = room.players[0].say("/thirteen")
        assert [call.html.count("tg://user") for call in calls] == [50, 50, 49]
        called = [int(number) for call in calls for number in re.findall(r"user\?id=(\d+)", call.html)]
        assert called == [player.id for player in room.players[2 : MOST_WAITING + 1]]


@pytest.mark.slow
def test_a_new_name_is_used_from_the_next_tap(game):
    game.play_match()
    game.telegram.people[1002] = replace(game.players[1].person, name="Bình An")
    game.players[1] = Player(game, game.telegram.people[1002], game.chat)
    game.players[0].tap("Change setup")
    game.players[0].tap("Deal")
    game.play_match()
    for text in (game.table.text, said(game.players[0], "/top")):
        assert ("Bình An" in text, "Binh" in text) == (True, False)
