"""Sockets, reactions, and actions that come too late."""

import json
import threading
from unittest import mock

import pytest

from bot.page.state import SOCKET_LASTS, SOCKETS_A_TABLE
from infra.push import gateway
from tests.loopback import serve
from tests.pages import SOCKET_URL, WITH_PAGE, WITH_SOCKETS, Page, Sockets, http, key_on, send_frame
from tests.room import open_room


@pytest.fixture
def sockets():
    with (sockets := Sockets()).in_use():
        yield sockets


@pytest.fixture
def room(sockets):
    with open_room(env=WITH_SOCKETS) as room:
        yield room


def listening(room, sockets, players):
    pages = [Page(room, player.person) for player in players]
    assert all(map(sockets.connect, pages))
    return pages


def test_a_change_from_the_chat_the_page_or_the_clock_is_pushed_as_each_may_see_it(room, sockets):
    room.start(seated=3)
    pages = listening(room, sockets, room.players)
    sockets.take()

    room.mover.play()
    *players, onlooker = sockets.take()
    assert [frame["table"] for _, frame in players] == [page.look() for page in pages[:3]]
    assert onlooker == (pages[3], {"changed": True})

    mover = next(page for page in pages if page.id == room.mover.id)
    mover.play()
    frames = dict(sockets.take())
    assert list(frames) == [page for page in pages if page is not mover]
    assert {len(frame["table"]["deal"]["events"]) for frame in frames.values() if "table" in frame} == {1}

    turn = room.stored().version
    while room.stored().version == turn:
        sockets.take()
        room.wait(1)
    assert [page for page, _ in sockets.take()] == pages


def test_a_socket_names_its_owner_only_while_they_are_at_the_table(room, sockets):
    room.open_lobby(seated=2)
    [page] = listening(room, sockets, room.players[2:3])
    named = [room.item().page.sockets[page.socket].player]
    for label in ("Join", "Leave"):
        page.tap(label)
        named.append(room.item().page.sockets[page.socket].player)
    assert named == [0, page.id, 0]


def test_a_table_too_large_for_a_frame_is_only_announced(room, sockets):
    room.start()
    [page] = listening(room, sockets, room.waiting[:1])
    with mock.patch("bot.app.push.LARGEST_FRAME", 500):
        room.mover.play()
    assert sockets.take()[-1] == (page, {"changed": True})


def test_what_changes_nothing_on_show_is_not_pushed(room, sockets):
    room.start()
    [page] = listening(room, sockets, room.waiting[:1])
    sockets.take()
    Page(room, room.mover.person).look()
    page.post("move", turn=0, move="pass")
    assert sockets.take() == []


def test_a_socket_that_does_not_prove_itself_is_closed(room, sockets):
    page = Page(room, room.open_lobby().person)
    good = {"initData": page.init_data, "key": page.key}
    wrong = [
        {"initData": page.init_data + "0"},
        {"key": page.key[:-4] + "0000"},
        {"key": None},
        {"initData": 1},
    ]
    for frame in ["", "[", "[]", "{}", "x" * 5000, *(json.dumps(good | change) for change in wrong)]:
        sockets.open["stranger"] = page
        assert send_frame("stranger", frame) == 200
        assert not sockets.open and not sockets.take() and not room.item().page.sockets


def test_one_person_has_two_sockets_and_onlookers_leave_room_for_players(room, sockets):
    room.start(seated=2)
    own = listening(room, sockets, [room.players[0]] * 3)
    assert list(room.item().page.sockets) == [page.socket for page in own[1:]]

    crowd = [Page(room, room.telegram.person(f"Guest {n}")) for n in range(SOCKETS_A_TABLE)]
    assert list(map(sockets.connect, crowd)) == [True] * (SOCKETS_A_TABLE - 2) + [False] * 2
    assert sockets.connect(Page(room, room.players[1].person))
    assert str(crowd[0].id) not in repr(room.item().page.sockets)


def test_a_socket_that_is_gone_closed_or_old_is_forgotten(room, sockets):
    room.start()
    gone, closed, kept = listening(room, sockets, room.players[:3])
    del sockets.open[gone.socket]
    closed.post("away")
    room.mover.play()
    room.wait(1)
    assert list(room.item().page.sockets) == [kept.socket]
    assert room.item().page.open_sockets(room.now + SOCKET_LASTS) == {}


@pytest.mark.slow
def test_a_gateway_that_fails_or_hangs_is_left_to_an_alarm():
    answers, posts, is_hanging_over = {}, [], threading.Event()

    def respond(path, headers, body):
        socket = path.rpartition("/")[2]
        posts.append((socket, body))
        if answers.get(socket) == "hang":
            is_hanging_over.wait(30)
            return 200, {}, b""
        error = {410: "GoneException", 403: "ForbiddenException"}.get(status := answers.get(socket, 200), "")
        return status, {"x-amzn-errortype": error}, b""

    with (
        serve(respond) as url,
        mock.patch("infra.wiring._sockets", lambda _: gateway.GatewaySockets(url)),
        mock.patch("bot.app.push.LONGEST_PUSH", 30),
        open_room(env=WITH_SOCKETS) as room,
    ):
        room.start()
        for name, player in zip(("well", "gone", "denied", "slow"), room.players, strict=True):
            page = Page(room, player.person)
            send_frame(name, json.dumps({"initData": page.init_data, "key": page.key}))
        answers.update(gone=410, denied=403, slow="hang")

        Page(room, room.mover.person).play()
        assert len(room.item().page.sockets) == 4

        is_hanging_over.set()
        room.wait(1)
        assert list(room.item().page.sockets) == ["well", "slow"]
        assert ("slow", b'{"changed":true}') in posts


def test_the_page_is_told_of_its_socket_and_may_connect_to_it(room):
    page = http("GET", "/app/")
    assert f'data-socket="{SOCKET_URL}"' in page.text
    assert f"connect-src 'self' {SOCKET_URL};" in page.headers["content-security-policy"]


def test_a_reaction_reaches_every_page_and_not_the_chat_and_is_limited(room, sockets):
    room.start(seated=3)
    room.wait(5)
    an, _binh, _chi, onlooker = pages = listening(room, sockets, room.players)
    sockets.take()
    calls, offered = len(room.telegram.calls), an.look()["reactions"]["offered"]
    assert len(offered) == 6 and onlooker.look()["reactions"]["offered"] == []

    for emoji in offered:
        assert an.post("react", emoji=emoji).status == 200
    assert [page for page, _ in sockets.take()] == pages[1:]
    assert onlooker.look()["reactions"]["sent"] == [
        {"seat": an.table["me"], "emoji": offered[0], "at": room.now}
    ]
    room.wait(3)
    assert an.post("react", emoji=offered[1]).json["reactions"]["sent"][0]["emoji"] == offered[1]
    assert room.telegram.calls[calls:] == []

    assert (an.post("react", emoji="<b>").status, onlooker.post("react", emoji=offered[0]).status) == (
        400,
        409,
    )
    room.wait(10)
    assert onlooker.look()["reactions"]["sent"] == []


@pytest.mark.slow
def test_a_leave_that_was_meant_for_the_last_match_gives_up_no_seat(room):
    room.start("/house")
    page = Page(room, room.players[0].person)
    meant_for = page.look()["match"]
    room.play_match()
    assert key_on(room.table) == page.key
    room.players[0].tap("Rematch", room.table)

    late = page.post("leave", match=meant_for)

    assert (late.status, late.json["isStale"]) == (409, True)
    assert room.stored().seat_of(page.id)
    assert page.post("leave", match=late.json["table"]["match"]).status == 200
    assert not room.stored().seat_of(page.id)


def test_a_member_whom_telegram_will_not_show_is_led_to_the_groups_join():
    with open_room(env=WITH_PAGE) as room:
        room.chat.hides_members = True
        room.open_lobby(seated=1)
        member = room.players[1]
        refused = Page(room, member.person).post("join")
        assert refused.status == 403
        assert refused.json["wayIn"] == f"https://t.me/c/{str(room.chat.id)[4:].lstrip('0')}/{room.table.id}"
        member.tap("Join")
        assert Page(room, member.person).look()["me"] == 1
