"""A group with thousands of members, and an evening with a hundred visitors."""

import json
import re
import zlib
from contextlib import suppress
from random import Random
from unittest import mock

import pytest

from bot.app.documents import Document, chat_key
from bot.app.events import Participant, Result
from bot.app.ports import Item, Retry, StoreError
from bot.app.standings import Member
from bot.features.standings import counting
from engine.ramee import DROP
from infra.storage.sqlite import SqliteStore
from tests.pages import WITH_PAGE, Page
from tests.room import open_room
from tests.transcripts.test_standings import said


def tallies(room):
    return {each.id: each.games["thirteen"].all_time for each in room.members()}


@pytest.mark.slow
def test_onlookers_past_a_thousand_erase_nobodys_results(game):
    game.play_match()
    top, standings = said(game.players[0], "/top"), game.app.standings(game.home)
    for person in range(5000, 6200):
        standings.member(person).create(Member(person, person, "Onlooker", seen=game.now))
    game.players[1].say("/daily")
    assert said(game.players[0], "/top") == top


def test_equal_ratings_share_a_rank_in_the_order_of_their_names(game):
    game.play_match()
    _winner, *others = re.findall(r"(\d)\. (\w+)", said(game.players[0], "/top"))[:4]
    assert [rank for rank, _ in others] == ["2"] * 3
    assert others == sorted(others)


def store_format_2_book(room, people):
    random = Random(1)

    def tally():
        return {"played": 3, "mu": round(random.uniform(15, 35), 4), "sigma": round(random.uniform(3, 8), 4)}

    members = [
        {"id": person, "number": person, "name": f"P{person}", "games": {"thirteen": {"all_time": tally()}}}
        for person in range(1, people + 1)
    ]
    book = {"members": members, "numbers_used": people, "month": "2027-01"}
    room.store.put(
        chat_key(room.home, "book"), Item(zlib.compress(json.dumps({"format": 2, "book": book}).encode()), 1)
    )
    return {each["id"]: each["games"]["thirteen"]["all_time"] for each in members}


@pytest.mark.slow
@pytest.mark.parametrize("meanwhile", ["nothing", "another invocation", "death"])
def test_a_book_of_1000_moves_with_every_rating_the_same(room, meanwhile):
    before, create, created = store_format_2_book(room, 1000), Document.create, []

    def interrupted(document, member):
        created.append(member)
        if len(created) == 400 and meanwhile == "death":
            raise StoreError("gone")
        if len(created) == 400 and meanwhile == "another invocation":
            room.app.standings(room.home).erase(900)
            del before[900]
        create(document, member)

    update = room.telegram.say(room.players[0].person, room.chat, "/top")
    with mock.patch.object(Document, "create", interrupted):
        if meanwhile == "death":
            room.deliver(update, status=503)
        room.deliver(update)
    assert room.public()[-1].text.count("won 0 of 3") == 8
    after = tallies(room)
    assert {
        person: {"played": t.played, "mu": t.mu, "sigma": t.sigma} for person, t in after.items()
    } == before


def test_a_result_whose_counting_is_cut_short_gives_the_same_ratings(room):
    people = tuple(Participant(person, "P", place=person) for person in (1, 2, 3, 4))
    stored, put = room.app.table(room.table_id).blank(), SqliteStore.put

    def count_twice(home, fails_at):
        room.home = home
        stored.id = room.table_id

        def failing(store, key, item):
            if key.sk == fails_at:
                raise StoreError("throttled")
            put(store, key, item)

        counting.count(room.app, stored, Result(1, room.now, "thirteen", people[::2]))
        with mock.patch.object(SqliteStore, "put", failing), suppress(Retry):
            counting.count(room.app, stored, Result(2, room.now, "thirteen", people))
        counting.count(room.app, stored, Result(2, room.now, "thirteen", people))
        return tallies(room)

    assert count_twice(-1, "member#3") == count_twice(-2, None)


def test_a_subscriber_runs_after_the_messages_and_holds_no_lease(game):
    seen, count = [], counting._rated

    def look(*arguments):
        seen.append(("🏆" in game.table.text, game.item().chat.delivery.lease))
        return count(*arguments)

    with mock.patch.object(counting, "_rated", look):
        game.play_match()
    assert seen == [(True, None)]


@pytest.mark.slow
def test_every_visitor_of_an_evening_has_their_own_total_and_is_rated():
    names = ["An", *(f"V{number}" for number in range(45))]
    with open_room(len(names), names=names) as room:
        an, *visitors = room.players
        room.start("/rummy", seated=2)
        for visitor, following in zip(visitors, [*visitors[1:], None], strict=True):
            room.mover.play(DROP)
            if following:
                following.say("/join")
                visitor.leave()
                an.tap("Next deal")
        room.wait(60)
        score = said(visitors[-1], "/score").partition("The evening's totals")[2]
        assert "?" not in score and visitors[-1].name in score
        assert re.search(r"… and [56] more", score)
        an.tap("End match")
        an.tap("End the match", an.sees[-1])
        assert [member.games["ramee"].all_time.played for member in room.members()] == [1] * len(names)


@pytest.mark.slow
def test_an_onlooker_on_the_page_changes_nothing():
    with open_room(5, env=WITH_PAGE) as room:
        room.start(seated=4)
        page, before = Page(room, room.players[4].person), room.store.get(chat_key(room.home, "table#0"))
        for request in range(1, 70):
            assert page.post("attend", id=request).status == 200
            assert page.post("pause", id=request).status == 409
        page.post("away")
        assert room.store.get(chat_key(room.home, "table#0")) == before
