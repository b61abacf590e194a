"""Who may call the table page's routes, and what a bad call costs."""

import base64
import gzip
import json
import re
from unittest import mock

import pytest

from bot.app.ports import StoreError
from infra.storage.sqlite import SqliteStore
from infra.web import files
from tests.pages import WITH_PAGE, Page, http, key_on
from tests.room import open_room


def counting(method):
    return mock.patch.object(SqliteStore, method, autospec=True, side_effect=getattr(SqliteStore, method))


def test_without_good_init_data_a_call_gets_401_and_reads_nothing(room):
    room.start()
    an, binh = room.players[:2]
    good, key = room.telegram.init_data(an.person), key_on(room.table)
    room.now -= 86_401
    old = room.telegram.init_data(an.person)
    room.now += 86_401
    forged = good.replace(str(an.id), str(binh.id))
    with counting("get") as reads:
        for given in (
            "",
            "tma",
            "tma é",
            f"Bearer {good}",
            f"tma {forged}",
            f"tma {old}",
            "tma " + "a&" * 10**5,
        ):
            for method, route in (("GET", ""), ("GET", f"/{key}"), ("POST", f"/{key}/move")):
                assert http(method, f"/api/table{route}", {"authorization": given}).status == 401
        assert not reads.called
        assert http("GET", f"/api/table/{key}", {"Authorization": f"TMA {good}"}).status == 200
        assert reads.called


def test_a_wrong_key_tells_nothing_of_whether_there_is_a_table(room):
    room.start()
    key, person = key_on(room.table), room.players[0].person
    wrong = [key[:-32] + "0" * 32, "t-5-" + key[-32:], key[:-33], "nonsense"]
    replies = {
        (reply.status, reply.text) for reply in (Page(room, person, each).call("GET") for each in wrong)
    }
    assert [status for status, _ in replies] == [404]
    assert Page(room, person, wrong[0]).post("pause").status == 404
    assert room.stored().deal.seed not in key


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 400),
        ("[]", 400),
        ("{}", 400),
        ('{"turn": "1", "move": 5}', 400),
        ('{"turn": 1, "move": "pass", "id": -1}', 400),
        ("[" * 3_900, 400),
        ("x" * 1_000_000, 413),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_is_refused_with_its_cause(room, body, status):
    room.start()
    before = room.item()
    reply = Page(room, room.mover.person).call("POST", "/move", body)
    assert reply.status == status and reply.json["reason"]
    assert room.item() == before


def test_no_value_of_the_wrong_type_reaches_the_stored_rules(room):
    page = Page(room, room.open_lobby("/tienlen").person)
    for route, name in (("switch", "target"), ("switch", "instant_wins"), ("price", "quad_price")):
        for value in (True if name != "instant_wins" else 1, "5", 1.0, [1], 10**30):
            assert page.post(route, name=name, value=value).status in (400, 409)
    assert page.post("switch", name="target", value=21).status == 200


def test_the_key_lets_a_stranger_watch_but_not_sit(room):
    room.open_lobby(seated=2)
    stranger = Page(room, room.telegram.person("Zed"))
    assert stranger.look()["phase"] == "lobby"
    for route, body in (("join", {}), ("open", {"game": "house"}), ("rematch", {"turn": 1})):
        assert stranger.post(route, **body).status == 403
    assert stranger.post("deal", fill=True).status == 409
    assert len(Page(room, room.players[2].person).tap("Join")["seats"]) == 3


def test_a_member_is_not_turned_away_because_telegram_failed_to_answer(room):
    room.open_lobby(seated=1)
    page = Page(room, room.players[1].person)
    room.telegram.fault = lambda method, params: {
        "ok": False,
        "error_code": 502,
        "description": "Bad Gateway",
    }
    assert page.post("join").status == 503
    room.telegram.fault = None
    assert page.post("join").status == 200


def test_nobody_else_can_sit_at_a_private_chats_table(room):
    alone = room.players[0].in_private()
    alone.say("/thirteen")
    assert Page(room, room.players[1].person, key_on(alone.table)).post("join").status == 403


def test_whoever_sat_down_from_the_page_can_be_forgotten(room):
    room.open_lobby(seated=1)
    Page(room, room.players[1].person).tap("Join")
    assert room.app.profile(room.players[1].id).get().chats == [room.home]


def test_a_chat_that_is_no_longer_allowed_has_no_page(room, monkeypatch):
    page = Page(room, room.open_lobby().person)
    monkeypatch.setenv("ALLOWED_CHATS", "-77")
    assert page.call("GET").status == 404
    assert http("GET", "/api/table", page.headers).status == 403


def test_a_poll_writes_only_now_and_then_and_is_told_when_nothing_has_changed(room):
    room.start(choices=["Pace: relaxed, 2 min a turn", "Pace: fast", "Pace: blitz"], seated=3)
    room.wait(60)
    page, onlooker = Page(room, room.waiting[0].person), Page(room, room.players[3].person)
    statuses = []
    with counting("put") as writes:
        for _ in range(180):
            room.now += 1
            statuses.append(page.poll().status)
            onlooker.poll()
            assert room.chat_state().is_on_page(page.id, room.now)
    assert 2 <= writes.call_count <= 4 and statuses.count(304) > 160
    Page(room, room.mover.person).play()
    assert len(page.poll().json["deal"]["events"]) == 1


def test_a_store_that_fails_is_a_503(room):
    page = Page(room, room.open_lobby().person)
    with mock.patch.object(SqliteStore, "get", side_effect=StoreError("down")):
        assert page.call("GET").status == page.post("pause").status == 503


def test_the_page_loads_nothing_from_elsewhere_and_is_under_100_kb():
    with open_room(1, env=WITH_PAGE):
        page = http("GET", "/app/")
        policy = page.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert re.findall(r"https?:\S+", policy) == ["https://web.telegram.org", "https://webk.telegram.org"]
        version = re.search(r'data-version="([0-9a-f]{12})"', page.text)[1]
        names = [name for name in files.files() if not name.endswith(".html")]
        size = len(page.text)
        for name in (*names, "words.json?language=hi"):
            reply = http("GET", f"/app/{version}/{name}", {"accept-encoding": "gzip, br"})
            assert reply.status == 200 and "max-age" in reply.headers["cache-control"]
            body = (
                base64.b64decode(reply.text) if "content-encoding" in reply.headers else reply.text.encode()
            )
            size += len(body)
        assert size < 100_000
        words = gzip.decompress(body) if "content-encoding" in reply.headers else body
        assert json.loads(words)["language"] == "hi"
        assert http("GET", f"/app/old/{names[0]}").headers["cache-control"] == "no-store"
        for path in (f"/app/{version}/../files.py", f"/app/{version}/page/app/api.d.ts", "/app/x"):
            assert http("GET", path).status == 404
