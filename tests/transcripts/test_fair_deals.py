import re
from hashlib import sha256
from unittest import mock

import pytest

from engine import record
from tests.room import Player, open_room


def seal_in(message):
    return re.search(r"seal: ([0-9a-f]{64})", message.text)[1]


def seed_in(message):
    return re.search(r"Seed: ([0-9a-f]+)", message.text)[1]


def record_of(player, result):
    player.tap("Record", result)
    return player.sees[-1]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["/thirteen", "/rummy", "/house"])
def test_the_seal_seen_before_joining_is_that_of_the_recorded_deal(room, command):
    an, *others = room.players
    (lobby,) = an.say(command)
    taps = []
    for player, label in [*((other, "Join") for other in others), (an, "Deal")]:
        player.tap(label)
        taps.append(room.last_update["callback_query"]["id"])
    room.play_deal()

    seed = seed_in(room.table)
    assert sha256(seed.encode()).hexdigest() == seal_in(lobby)
    file = record_of(others[0], room.table)
    assert file.receiver == others[0].person
    played = record.read(file.file.content.decode())
    assert (played.seed.hex(), list(played.taps)) == (seed, taps)
    assert list(played.scores) == [seat.points for seat in room.stored().seats]


def test_the_taps_change_the_shuffle():
    def dealt(idle_taps):
        with open_room() as room:
            an = room.open_lobby()
            for _ in range(idle_taps):
                an.tap("How to play")
            an.tap("Deal")
            return room.stored().deal

    one, other = dealt(0), dealt(1)
    assert one.seed == other.seed
    assert one.state != other.state


@pytest.mark.slow
def test_each_later_deal_is_sealed_in_the_result_before_and_old_records_stay(room):
    an = room.players[0]
    room.start(choices=["Match: one deal"]).play_deal()
    first = room.table
    an.tap("Next deal")
    assert seal_in(an.say("/rules")[0]) == seal_in(first)
    room.play_deal()
    assert sha256(seed_in(room.table).encode()).hexdigest() == seal_in(first)
    assert record.read(record_of(an, first).file.content.decode()).seed.hex() == seed_in(first)
    room.wait(31 * 86_400)
    assert "30 days" in an.tap("Record", first).text


def test_no_record_is_given_of_a_deal_in_play_or_to_another_chat(game):
    an, table = game.players[0], game.stored()
    data = f"{game.home}|q|{table.deal.version}||"
    assert "no record" in an.tap_data(data).text
    game.play_deal()
    elsewhere = Player(game, an.person, game.telegram.group("Elsewhere", [an.person]))
    elsewhere.say("/thirteen")
    assert "does not work" in elsewhere.tap_data(data).text


@pytest.mark.slow
def test_a_match_ends_with_one_picture_and_names_that_it_cannot_draw_are_in_the_caption():
    with open_room(2, names=["Nguyễn", "小明<b>"], pictures=True, http=True) as room:
        room.start(choices=["Match: one deal"]).play_match()
        (picture,) = [message for message in room.players[0].sees if message.file]
        assert picture.file.content.startswith(b"\x89PNG")
        assert re.fullmatch(r"[12]\. 小明<b>", picture.text)


def test_if_the_picture_fails_the_result_stands(game):
    with mock.patch("infra.telegram.uploads.draw", side_effect=OSError):
        game.play_match()
    game.wait(3600)
    assert "🏆" in game.table.text
    assert not any(message.file for message in game.players[0].sees)
    assert game.item().chat.picture is None


def test_a_group_that_forbids_photos_plays_on(game):
    refusal = {"ok": False, "error_code": 400, "description": "Bad Request: not enough rights to send photos"}
    game.telegram.fault = lambda method, params: refusal if method == "sendPhoto" else None
    game.play_match()
    assert game.players[0].tap("Rematch").text == ""
    assert [call.method for call in game.telegram.calls].count("sendPhoto") == 1
