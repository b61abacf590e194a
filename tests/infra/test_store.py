import logging
import multiprocessing
import os
import sqlite3
import stat
import threading
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from unittest import mock

import pytest
from botocore.exceptions import ClientError

from bot.app.ports import Conflict, DamagedItem, Item, Key, StoreError
from infra.storage.dynamo import DynamoStore
from infra.storage.sqlite import PURGE_EVERY, SqliteStore
from tests import aws

KEY = Key("chat#-100", "table#0")
HAND = b"3S 9S KS"
FAR_OFF = 4_000_000_000


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "thirteen.sqlite"


@pytest.fixture
def sqlite(path):
    return SqliteStore(path)


@pytest.fixture
def dynamo():
    with aws.mock_stack() as settings:
        yield DynamoStore(settings["TABLE_NAME"])


@pytest.fixture(params=["sqlite", "dynamo"])
def store(request):
    return request.getfixturevalue(request.param)


def wins(store, item):
    try:
        store.put(KEY, item)
    except Conflict:
        return False
    return True


class TestAnyStore:
    def test_nothing_is_stored_at_first(self, store):
        assert store.get(KEY) is None
        assert store.keys(KEY.pk, "") == []

    def test_each_write_replaces_the_whole_item(self, store):
        for item in Item(bytes(range(256)), 1, FAR_OFF), Item(b"", 2), Item(HAND, 3, FAR_OFF + 1):
            store.put(KEY, item)
            assert store.get(KEY) == item

    def test_both_parts_of_the_key_count(self, store):
        store.put(KEY, Item(HAND, 1))
        assert store.get(KEY._replace(pk="chat#-101")) is None
        assert store.get(KEY._replace(sk="table#1")) is None

    @pytest.mark.parametrize("version", [1, 2, 4])
    def test_only_the_next_version_is_written(self, store, version):
        store.put(KEY, Item(HAND, 1))
        store.put(KEY, Item(HAND, 2))
        assert not wins(store, Item(HAND, version, FAR_OFF))
        assert store.get(KEY) == Item(HAND, 2)

    def test_a_new_item_starts_at_version_one(self, store):
        assert not wins(store, Item(HAND, 2))
        assert store.get(KEY) is None

    def test_keys_are_listed_by_literal_prefix_in_order(self, store):
        for sk in "b", "a_2", "a_é", "a_10", "A_1", "ab", "xa_":
            store.put(Key("one", sk), Item(b"", 1))
        store.put(Key("two", "a_3"), Item(b"", 1))
        assert store.keys("one", "a_") == [Key("one", sk) for sk in ("a_10", "a_2", "a_é")]
        assert [key.sk for key in store.keys("one", "")] == ["A_1", "a_10", "a_2", "a_é", "ab", "b", "xa_"]

    def test_one_of_several_racing_writers_wins(self, store):
        writers = 4
        start = threading.Barrier(writers)

        def race(item):
            start.wait()
            return wins(store, item)

        with ThreadPoolExecutor(writers) as pool:
            for version in range(1, 11):
                items = [Item(bytes([writer]), version) for writer in range(writers)]
                winners = [item for item, won in zip(items, pool.map(race, items), strict=True) if won]
                assert winners == [store.get(KEY)]


class TestDynamo:
    def test_a_write_whose_reply_is_lost_is_no_conflict(self, dynamo):
        for version in 1, 2:
            aws.lose_replies(1)
            dynamo.put(KEY, Item(HAND, version))
            assert dynamo.get(KEY) == Item(HAND, version)

    def test_a_write_that_is_never_answered_fails_though_it_landed(self, dynamo):
        aws.lose_replies(2)
        with pytest.raises(StoreError):
            dynamo.put(KEY, Item(HAND, 1))
        assert dynamo.get(KEY) == Item(HAND, 1)

    def test_reads_are_consistent(self, dynamo):
        asked = []
        dynamo._client.meta.events.register(
            "provide-client-params", lambda params, **_: asked.append(params.get("ConsistentRead"))
        )
        dynamo.get(KEY)
        dynamo.keys(KEY.pk, "")
        assert asked == [True, True]

    def test_keys_are_listed_past_the_first_page(self, dynamo):
        keys = [Key("one", sk) for sk in "abc"]
        for key in keys:
            dynamo.put(key, Item(b"", 1))
        dynamo._client.meta.events.register(
            "provide-client-params.dynamodb.Query", lambda params, **_: params.update(Limit=2)
        )
        assert dynamo.keys("one", "") == keys

    @pytest.mark.parametrize(
        "attributes",
        [
            {},
            {"body": {"S": "text"}, "version": {"N": "1"}},
            {"body": {"B": HAND}, "version": {"N": "1.5"}},
            {"body": {"B": HAND}, "version": {"N": "1"}, "expires": {"S": "soon"}},
        ],
    )
    def test_a_foreign_item_is_damaged_and_left_alone(self, dynamo, attributes):
        foreign = {"pk": {"S": KEY.pk}, "sk": {"S": KEY.sk}, **attributes}
        aws.client("dynamodb").put_item(TableName=os.environ["TABLE_NAME"], Item=foreign)
        assert not wins(dynamo, Item(HAND, 1))
        with pytest.raises(DamagedItem):
            dynamo.get(KEY)

    @pytest.mark.usefixtures("dynamo")
    def test_a_missing_table_is_a_store_error(self):
        store = DynamoStore("missing")
        for call in (
            lambda: store.get(KEY),
            lambda: store.put(KEY, Item(HAND, 1)),
            lambda: store.keys("a", ""),
        ):
            with pytest.raises(StoreError, match="ResourceNotFoundException"):
                call()

    def test_an_error_does_not_quote_the_body(self, dynamo):
        complaint = ClientError(
            {"Error": {"Code": "ValidationException", "Message": HAND.decode()}}, "PutItem"
        )
        with (
            mock.patch.object(dynamo._client, "put_item", side_effect=complaint),
            pytest.raises(StoreError) as caught,
        ):
            dynamo.put(KEY, Item(HAND, 1))
        assert HAND.decode() not in "".join(traceback.format_exception(caught.value))

    def test_requests_are_not_logged_at_any_level(self, dynamo, caplog):
        caplog.set_level(logging.DEBUG)
        dynamo.put(KEY, Item(HAND, 1))
        dynamo.get(KEY)
        assert [record for record in caplog.records if record.name.startswith("botocore")] == []


def add_ones(path, count):
    store = SqliteStore(path)
    while count:
        old = store.get(KEY) or Item(b"", 0)
        count -= wins(store, Item(old.body + b"1", old.version + 1))


class TestSqlite:
    @pytest.mark.slow
    def test_processes_lose_none_of_each_others_writes(self, path):
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            list(pool.map(add_ones, [path] * 2, [200] * 2))
        assert SqliteStore(path).get(KEY) == Item(b"1" * 400, 400)

    def test_many_may_open_a_new_file_at_once(self, tmp_path):
        with ThreadPoolExecutor(4) as pool:
            for attempt in range(10):
                stores = pool.map(SqliteStore, [tmp_path / f"{attempt}.sqlite"] * 4)
                assert sum(wins(store, Item(HAND, 1)) for store in stores) == 1

    def test_only_its_owner_can_read_it(self, sqlite, path):
        sqlite.put(KEY, Item(HAND, 1))
        modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()}
        assert modes == {path.name + suffix: 0o600 for suffix in ("", "-wal", "-shm")}

    def test_expired_items_are_purged_in_time(self, sqlite, monkeypatch):
        monkeypatch.setattr(time, "time", lambda: 1000)
        for sk, expires in ("expired", 1001), ("live", FAR_OFF), ("permanent", None):
            sqlite.put(Key("one", sk), Item(HAND, 1, expires))
        monkeypatch.setattr(time, "time", lambda: 1000 + PURGE_EVERY)
        sqlite.put(KEY, Item(HAND, 1))
        assert [key.sk for key in sqlite.keys("one", "")] == ["live", "permanent"]

    def test_a_foreign_row_is_damaged(self, sqlite, path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("INSERT INTO items VALUES (?, ?, 'text', 'one', NULL)", KEY)
        with pytest.raises(DamagedItem):
            sqlite.get(KEY)

    def test_a_failed_statement_is_a_store_error(self, sqlite, path):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("DROP TABLE items")
        with pytest.raises(StoreError):
            sqlite.get(KEY)

    def test_a_path_that_is_no_database_is_a_store_error(self, tmp_path):
        notes = tmp_path / "notes.txt"
        notes.write_text("not a database " * 20)
        for path in notes, notes / "inside", tmp_path:
            with pytest.raises(StoreError, match="Cannot open"):
                SqliteStore(path)
