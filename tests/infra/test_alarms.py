from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.app.ports import LONGEST_WAIT, Alarm, AlarmError
from infra.alarms.sqlite import MOST_RINGS, RING_AGAIN_AFTER, SqliteAlarms
from infra.alarms.sqs import SqsAlarms
from infra.storage.sqlite_file import SqliteFile
from tests import aws

NOW = 1_800_000_000.25
FIRST, SECOND = Alarm("first", NOW + 1), Alarm("second", NOW + 2)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "thirteen.sqlite"


@pytest.fixture
def sqlite(path):
    return SqliteAlarms(path)


@pytest.fixture
def sqs():
    with aws.mock_stack() as settings:
        yield SqsAlarms(settings["CLOCK_QUEUE_URL"])


@pytest.fixture(params=["sqlite", "sqs"])
def alarms(request):
    return request.getfixturevalue(request.param)


def rung(alarms, now):
    woken = []
    assert alarms.ring(now, woken.append) == len(woken)
    return woken


def rung_in_the_end(alarms):
    if isinstance(alarms, SqliteAlarms):
        return rung(alarms, NOW + LONGEST_WAIT)
    return [Alarm.parse(body) for body in aws.take_alarms()]


class TestAnyAlarms:
    @pytest.mark.parametrize("wait", [-5, 0, 20.5, LONGEST_WAIT])
    def test_an_alarm_rings_once_as_it_was_set(self, alarms, wait):
        alarm = Alarm('-100/7 <&"é', NOW + wait)
        alarms.set(alarm, NOW)
        assert rung_in_the_end(alarms) == [alarm]
        assert rung_in_the_end(alarms) == []

    def test_threads_may_set_alarms_at_once(self, alarms):
        many = [Alarm("table", NOW + wait) for wait in range(12)]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(alarms.set, many, [NOW] * len(many)))
        assert sorted(rung_in_the_end(alarms), key=lambda alarm: alarm.due) == many


class TestSqs:
    def test_the_delay_is_rounded_up_within_what_sqs_allows(self, sqs):
        delays = []
        sqs._client.meta.events.register(
            "provide-client-params", lambda params, **_: delays.append(params["DelaySeconds"])
        )
        for wait in -5, 0, 0.1, 20, LONGEST_WAIT + 0.001:
            sqs.set(Alarm("table", NOW + wait), NOW)
        assert delays == [0, 0, 1, 20, LONGEST_WAIT]

    def test_a_lost_reply_only_doubles_the_alarm(self, sqs):
        aws.lose_replies(1)
        sqs.set(FIRST, NOW)
        assert rung_in_the_end(sqs) == [FIRST, FIRST]

    def test_a_missing_queue_is_an_alarm_error(self):
        with aws.mock_stack() as settings, pytest.raises(AlarmError, match="Queue"):
            SqsAlarms(settings["CLOCK_QUEUE_URL"] + "-missing").set(FIRST, NOW)

    def test_no_client_is_made_until_an_alarm_is_set(self, monkeypatch):
        made = []
        monkeypatch.setattr("infra.aws.clients.sqs", lambda: made.append("client") or aws.client("sqs"))
        with aws.mock_stack() as settings:
            alarms = SqsAlarms(settings["CLOCK_QUEUE_URL"])
            assert made == []
            alarms.set(FIRST, NOW)
            alarms.set(SECOND, NOW)
        assert made == ["client"]


def fail(alarm):
    raise RuntimeError("3S 9S KS")


def die(alarm):
    raise SystemExit


class TestSqlite:
    @pytest.fixture(autouse=True)
    def two_alarms(self, sqlite):
        sqlite.set(SECOND, NOW)
        sqlite.set(FIRST, NOW)

    def test_an_alarm_rings_no_sooner_than_it_is_due(self, sqlite):
        assert rung(sqlite, FIRST.due - 0.01) == []
        assert rung(sqlite, FIRST.due) == [FIRST]
        assert sqlite.pending() == [SECOND]

    def test_alarms_outlive_their_process_and_ring_earliest_first(self, path):
        reopened = SqliteAlarms(path)
        assert reopened.pending() == [FIRST, SECOND]
        assert rung(reopened, SECOND.due) == [FIRST, SECOND]

    def test_a_failed_alarm_rings_later_and_does_not_stop_the_others(self, sqlite):
        assert sqlite.ring(SECOND.due, lambda alarm: alarm == FIRST and fail(alarm)) == 2
        assert sqlite.pending() == [FIRST]
        assert rung(sqlite, SECOND.due) == []
        assert rung(sqlite, SECOND.due + RING_AGAIN_AFTER) == [FIRST]

    def test_an_alarm_whose_process_dies_rings_later(self, sqlite, path):
        with pytest.raises(SystemExit):
            sqlite.ring(SECOND.due, die)
        restarted = SqliteAlarms(path)
        assert rung(restarted, SECOND.due) == [SECOND]
        assert rung(restarted, SECOND.due + RING_AGAIN_AFTER) == [FIRST]

    def test_an_alarm_that_always_fails_is_given_up(self, sqlite, caplog):
        counts = [sqlite.ring(SECOND.due + n * RING_AGAIN_AFTER, fail) for n in range(MOST_RINGS + 1)]
        assert counts == [2] * MOST_RINGS + [0]
        assert sqlite.pending() == []
        assert "RuntimeError" in caplog.text
        assert "9S" not in caplog.text

    def test_an_alarm_set_while_ringing_waits_for_the_next_call(self, sqlite):
        assert sqlite.ring(SECOND.due, lambda alarm: sqlite.set(alarm, NOW)) == 2
        assert sqlite.pending() == [FIRST, SECOND]

    def test_two_ringers_share_the_work(self, sqlite, path):
        by_the_other = []
        assert (
            sqlite.ring(SECOND.due, lambda _: SqliteAlarms(path).ring(SECOND.due, by_the_other.append)) == 1
        )
        assert by_the_other == [SECOND]


@pytest.mark.parametrize("damage", ["table_key = CAST(x'ff' AS TEXT)", "rings = 'many'", "due = x'00'"])
def test_a_malformed_row_does_not_silence_the_other_alarms(tmp_path, damage):
    path, rung = tmp_path / "alarms.sqlite3", []
    alarms = SqliteAlarms(path)
    alarms.set(Alarm("malformed", 1), 0)
    SqliteFile(path, AssertionError).write(f"UPDATE alarms SET {damage}")
    alarms.set(Alarm("sound", 2), 0)
    alarms.ring(3, rung.append)
    assert Alarm("sound", 2) in rung
    assert not alarms.pending()
