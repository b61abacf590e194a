import json
from unittest import mock

import pytest

from infra.settings import SettingsError, parse_chats
from infra.storage.sqlite import SqliteStore
from tests.room import Player, open_room

GROUP = "-1000000001005"


def test_a_chat_that_is_not_allowed_is_told_its_id_and_nothing_is_stored():
    with open_room(env={"ALLOWED_CHATS": "-1000000000042, 42"}) as room:
        an, untouched = room.players[0], dict.fromkeys(("get", "put", "keys"), mock.DEFAULT)
        (in_private,) = an.in_private().say("/thirteen")
        assert not room.store.size()
        with mock.patch.multiple(SqliteStore, **untouched) as store:
            (in_group,) = an.say("/thirteen")
            answer = an.tap_data(f"{room.home}|h|0||", in_group)
        assert not any(method.called for method in store.values())
        assert str(room.home) in in_group.text
        assert str(room.home) in answer.text
        assert str(an.id) in in_private.text


def test_an_allowed_groups_players_may_hold_their_hands_in_private():
    with open_room(env={"ALLOWED_CHATS": f" 7, {GROUP} "}) as room:
        mover = room.start().mover
        mover.tap("In private chat")
        mover.in_private(home=room.home).play()
        assert room.mover is not mover
        elsewhere = Player(room, mover.person, room.telegram.group("Elsewhere", [mover.person]))
        assert "ALLOWED_CHATS" in elsewhere.say("/thirteen")[0].text


def test_a_list_of_chats_is_read_as_typed_or_refused_by_name():
    assert parse_chats("−100; 5,\n6") == {-100, 5, 6}
    assert parse_chats(" ") is None
    with pytest.raises(SettingsError, match="@friends"):
        parse_chats("-100, @friends")


def test_with_private_hands_no_hand_is_sent_into_the_group():
    with open_room(2, env={"PRIVATE_HANDS": "1"}) as room:
        an, binh = room.players
        an.in_private().say("/start")
        room.start()
        room.wait(4)
        assert an.in_private().hand
        assert "Binh: tap My hand" in room.table.text
        room.deliver(room.telegram.follow(binh.person, binh.tap("My hand").url))
        while room.stored().mover:
            room.mover.in_private(home=room.home).play()
        assert not any("ephemeral_message_parameters" in call.params for call in room.telegram.calls)


def test_each_update_logs_one_line_of_timings_and_nothing_personal(game, caplog):
    mover = game.mover
    caplog.clear()
    mover.play()
    (line,) = [record.getMessage() for record in caplog.records if record.name == "infra.metrics"]
    entry = json.loads(line)
    assert (entry["input"], entry["outcome"], entry["read_calls"], entry["write_calls"]) == (
        "move",
        "ok",
        1,
        2,
    )
    assert entry["ms"] > entry["telegram_ms"] > 0
    assert all(
        isinstance(value, int | float) for name, value in entry.items() if name not in ("input", "outcome")
    )
    assert str(mover.id) not in line


def test_an_allowed_game_goes_on_when_its_group_becomes_a_supergroup():
    with open_room(supergroup=False, env={"ALLOWED_CHATS": "-1005"}) as room:
        room.start()
        for update in room.telegram.migrate(room.chat):
            room.deliver(update)
        room.mover.play()
        assert len(room.stored().deal.moves) == 1


def test_a_revoked_token_is_logged_as_an_error(room, caplog):
    room.telegram.fault = lambda method, params: {
        "ok": False,
        "error_code": 401,
        "description": "Unauthorized",
    }
    room.players[0].say("/thirteen")
    assert (
        "InvalidToken"
        in next(record for record in caplog.records if record.levelname == "ERROR").getMessage()
    )
    assert '"telegram_failed": 1' in caplog.text
