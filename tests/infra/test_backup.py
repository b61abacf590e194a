"""`thirteen backup` and `thirteen restore`."""

import gzip
import json
import os
import stat
import zlib
from unittest import mock

import pytest

from bot.app.ports import Item, Key, StoreError
from bot.table.clock import deadline
from infra.alarms.sqlite import SqliteAlarms
from infra.storage.dynamo import DynamoStore
from infra.storage.sqlite import SqliteStore
from tests import aws
from tests.host import thirteen
from tests.room import Player, open_room

ITEMS = {
    Key("chat#-1", "book"): Item(b"\0\xff\n", 7),
    Key("chat#-1", "record#0#5"): Item(b"a record", 1, 2_000_000_000),
    Key("person#2", "profile"): Item(b"a profile", 2),
}


@pytest.fixture(params=["sqlite"])
def store(request, tmp_path, monkeypatch):
    if request.param == "moto":
        with aws.mock_stack() as settings:
            yield DynamoStore(settings["TABLE_NAME"])
    else:
        monkeypatch.setenv("SQLITE_PATH", str(tmp_path / "games"))
        yield SqliteStore(tmp_path / "games")


@pytest.fixture
def file(store, tmp_path):
    store.overwrite(ITEMS.items(), [])
    assert "Backed up 3 items" in thirteen("backup", tmp_path / "backup")
    return tmp_path / "backup"


@pytest.mark.slow
def test_a_deal_goes_from_dynamodb_to_sqlite_and_back_with_its_clock_standings_and_records(tmp_path):
    with open_room(2, on="moto") as room:
        room.start().play_match(think=0)
        room.players[0].tap("Rematch")
        room.mover.play()
        room.wait(40)
        before, members, records = dict(room.store.scan()), room.members(), list(room.records())
        due, version = deadline(room.stored()), room.stored().version
        assert len(members) == 2 and len(records) == 1

        thirteen("backup", tmp_path / "first")
        assert room.telegram.token.encode() not in gzip.decompress((tmp_path / "first").read_bytes())
        room.store.overwrite([], before)
        room.alarms.clear()
        local = {"TABLE_NAME": None, "CLOCK_QUEUE_URL": None, "SQLITE_PATH": str(tmp_path / "games")}
        assert "Clocks set going: 1." in thirteen("restore", tmp_path / "first", **local)
        assert {alarm.table for alarm in SqliteAlarms(tmp_path / "games").pending()} == {str(room.home)}
        thirteen("backup", tmp_path / "second", **local)
        assert not room.stored()
        thirteen("restore", tmp_path / "second")

        assert dict(room.store.scan()) == before
        assert (room.members(), list(room.records())) == (members, records)
        room.wait(due - room.now - 1)
        assert room.stored().version == version
        room.wait(2)
        assert room.stored().version > version
        room.play_match(think=0)
        assert [member.games["thirteen"].all_time.played for member in room.members()] == [2, 2]


def test_a_forget_that_was_under_way_is_finished_after_a_restore(tmp_path):
    with open_room(1) as room:
        an, last = room.players[0], room.app.standings(-1).member(room.players[0].id)
        last.update(lambda member: member.enrol(an.id, an.name))
        room.app.profile(an.id).update(lambda profile: profile.chats.extend(range(-1, -30, -1)))
        an.forget()
        thirteen("backup", tmp_path / "backup")
        room.alarms.clear()
        thirteen("restore", tmp_path / "backup", "--yes")
        assert last.get().name == an.name
        room.wait(60)
        assert not last.get().name


def test_after_a_restore_forget_finds_a_chat_that_was_joined_since_the_backup(tmp_path):
    with open_room(1) as room:
        an = room.players[0]
        an.say("/nextgame")
        thirteen("backup", tmp_path / "backup")
        later = Player(room, an.person, room.telegram.group("Later", [an.person]))
        later.say("/nextgame")
        thirteen("restore", tmp_path / "backup", "--yes")
        roster = room.app.standings(later.home).roster
        assert roster.get().waiting
        an.forget()
        assert not roster.get().waiting


def test_a_restored_profile_keeps_its_format_for_the_release_before(tmp_path):
    with open_room(1) as room:
        an, old = room.players[0], {"format": 2, "profile": {"language": "vi", "chats": [-7]}}
        room.store.put(key := room.app.profile(an.id).key, Item(zlib.compress(json.dumps(old).encode()), 1))
        thirteen("backup", tmp_path / "backup")
        an.say("/nextgame")
        thirteen("restore", tmp_path / "backup", "--yes")
        old["profile"]["chats"].append(room.home)
        assert json.loads(zlib.decompress(room.store.get(key).body)) == old


def test_only_its_owner_can_read_a_backup_even_one_that_replaces_another(file):
    file.chmod(0o644)
    thirteen("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_backup_replaces_no_other_file(file):
    assert "Choose another name" in thirteen("backup", os.environ["SQLITE_PATH"], status=1)


def test_a_backup_that_fails_leaves_the_last_one(file):
    def failing(store):
        yield from ITEMS.items()
        raise StoreError("throttled")

    before = file.read_bytes(), set(file.parent.iterdir())
    with mock.patch.object(SqliteStore, "scan", failing):
        assert "throttled" in thirteen("backup", file, status=1)
    assert (file.read_bytes(), set(file.parent.iterdir())) == before


def test_a_table_needs_a_region(tmp_path):
    assert "No AWS region" in thirteen(
        "backup", tmp_path / "b", status=1, TABLE_NAME="t", AWS_DEFAULT_REGION=""
    )


def test_a_misspelt_store_is_not_backed_up_as_empty(tmp_path):
    assert "no such file" in thirteen("backup", tmp_path / "b", status=1, SQLITE_PATH=str(tmp_path / "typo"))
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("store", ["sqlite", "moto"], indirect=True)
def test_a_restore_asks_and_then_puts_back_the_chats_of_the_backup_alone(store, file):
    other = {Key("chat#-9", "book"): Item(b"another chat", 1)}
    later = {Key("chat#-1", "book"): Item(b"later", 8), Key("chat#-1", "record#0#9"): Item(b"later", 1)}
    store.overwrite((other | later).items(), [])
    assert "overwrites or deletes 4 items" in thirteen("restore", file, answer="n\n", status=1)
    assert dict(store.scan()) == ITEMS | other | later
    thirteen("restore", file, answer="y\n")
    assert dict(store.scan()) == ITEMS | other


def test_a_restore_that_failed_can_be_run_again(store, file):
    store.overwrite([], ITEMS)
    write = SqliteStore.overwrite

    def failing(store, items, unwanted):
        write(store, [next(items)], unwanted)
        raise StoreError("throttled")

    with mock.patch.object(SqliteStore, "overwrite", failing):
        assert "Run it again" in thirteen("restore", file, status=1)
    thirteen("restore", file, "--yes")
    assert dict(store.scan()) == ITEMS


def inside(change):
    return lambda whole: gzip.compress(change(gzip.decompress(whole)))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: b"", "is empty"),
        (lambda whole: whole[:1], "is cut short"),
        (lambda whole: whole[: len(whole) // 2], "is cut short"),
        (lambda whole: whole[:-1], "is cut short"),
        (inside(lambda text: b"".join(text.splitlines(True)[:-1])), "is cut short"),
        (lambda whole: whole[:-8] + bytes(8), "is damaged"),
        (lambda whole: whole * 2, "is damaged"),
        (inside(lambda text: text.replace(b'"version":7', b'"version":0')), "is damaged at line 2"),
        (lambda whole: b"SQLite format 3\0", "is not a file that `thirteen backup` wrote"),
        (inside(lambda text: b'{"name": "\xff"}\n'), "is not a file that `thirteen backup` wrote"),
        (gzip.decompress, "unzipped"),
        (inside(lambda text: text.replace(b'backup":1', b'backup":2')), "newer release"),
        (inside(lambda text: text.replace(b'"format":', b'"format":1')), "newer release"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_changes_nothing(store, file, spoil, cause):
    store.overwrite([], ITEMS)
    file.write_bytes(spoil(file.read_bytes()))
    assert cause in thirteen("restore", file, "--yes", status=1)
    assert not store.size()
