"""What the bot's host can see and stop: the counts, the monthly limit, blocks, and ALLOWED_CHATS."""

import json
import zlib
from collections import Counter
from contextlib import contextmanager
from unittest import mock

import pytest

from bot.app.events import DealStarted
from bot.app.ports import Alarm, StoreError
from bot.app.usage import Usage
from bot.features.usage import count_deal
from bot.table.ids import TableId
from bot.table.kinds import Fixed
from infra.storage.sqlite import SqliteStore
from tests.host import thirteen
from tests.pages import WITH_PAGE, Page, http
from tests.room import Player, labels, open_room

LIMITED = "none are left here until 2027-02-01"
BLOCKED = "owner has blocked"
GROUP = "-1000000001005"
DAY = 86_400


def limited_to(deals, people=2, **env):
    return open_room(people, env={"MONTHLY_DEALS": str(deals), **env})


def usage(*words):
    return json.loads(thirteen("usage", "--json", *words))


def deals_by_chat(*words):
    return {chat["id"]: chat["deals"] for chat in usage(*words)["chats"]}


def deal_alone(player):
    """Gives the reply to the tap."""
    return player.in_private().start("Thirteen")


@contextmanager
def nothing_sent(room):
    room.telegram.calls.clear()
    yield
    assert not room.telegram.calls


def test_each_deal_counts_for_its_group_or_for_whoever_opened_its_table(room):
    room.start(seated=2)
    group, (an, _binh, chi, _dev) = room.home, room.players
    deal_alone(an), deal_alone(chi)
    room.invite("rummy", seated=2)
    room.players[0].tap("Deal")
    assert deals_by_chat() == {an.id: 2, group: 1, chi.id: 1}
    report = usage()
    assert [(chat["title"], chat["dollars"]) for chat in report["chats"][:2]] == [
        ("", 0.00046),
        ("Friday cards", 0.0003),
    ]
    assert (report["deals"], report["limited_deals"], report["limit"]) == (4, 4, 10_000)
    room.now += 20 * DAY
    assert not deals_by_chat() and usage("2027-01") == report
    assert not deals_by_chat("9999-12")


def test_a_title_stays_text_in_a_terminal(game):
    title = "\x1b]0;x\x07a\nb\u202e\x9b"
    Usage(game.store, game.now).of(game.home).update(lambda count: setattr(count, "title", title))
    assert thirteen("usage").splitlines()[1].endswith(" ]0;xa b")
    assert thirteen("usage", "--json").isascii()


def test_a_deal_counts_once_although_counting_it_was_cut_short(room):
    put = SqliteStore.put

    def failing(store, key, item):
        if key.sk.startswith("count#"):
            raise StoreError("throttled")
        put(store, key, item)

    with mock.patch.object(SqliteStore, "put", failing):
        room.start()
    (pending,) = room.item().events
    room.wait(5)
    count_deal(room.app, room.item(), pending.event)
    assert not room.item().events
    assert (usage()["deals"], usage()["limited_deals"]) == (1, 1)


def test_no_partition_is_written_by_many_of_the_deals_of_many_chats(game):
    stored, written = game.app.table(game.table_id).get(), Counter()
    with mock.patch.object(SqliteStore, "put", lambda store, key, item: written.update([key.pk])):
        for chat in range(1, 161):
            stored.id = TableId(-chat * 7)
            count_deal(game.app, stored, DealStarted(Fixed(), (), "ramee", 1, game.now))
    assert max(written.values()) <= written.total() / 16


@pytest.mark.slow
def test_past_its_fifth_a_chat_finishes_its_match_and_starts_none_until_next_month():
    with limited_to(5, **WITH_PAGE) as room:
        an, binh = room.players
        room.start("/rummy pool101").play_match(think=0)
        assert deals_by_chat()[room.home] > 1
        version, reply = room.stored().version, an.tap("Rematch")
        assert LIMITED in reply.text and reply.alert
        assert LIMITED in an.say("/thirteen")[0].text
        assert LIMITED in Page(room, binh.person).post("rematch", turn=version).json["reason"]
        assert room.stored().version == version
        room.now += 17 * DAY
        assert room.start().stored().in_match


def test_an_endless_match_gets_no_further_deal_until_its_chat_is_trusted():
    with limited_to(5) as room:
        room.start("/tienlen").play_deal(think=0)
        assert LIMITED in room.players[0].tap("Next deal").text
        thirteen("trust", room.home)
        room.wait(60)
        room.players[0].tap("Next deal")
        assert room.stored().deal.number == 2
        assert (usage()["deals"], usage()["limited_deals"]) == (2, 1)


def test_a_deal_that_would_follow_by_itself_waits_for_next_month_and_the_chat_is_told_why():
    with limited_to(5) as room:
        room.start("/tienlen slow").play_deal(think=0)
        room.wait(3600)
        assert room.stored().deal.number == 1 and LIMITED in room.table.text
        room.now += 17 * DAY
        room.ring(Alarm(str(room.home), room.now))
        assert room.stored().deal.number == 2


def test_strangers_share_the_limit_and_the_host_is_warned_at_four_fifths_and_at_the_end(caplog):
    with limited_to(5, people=6) as room:
        *others, last = room.players
        warned = []
        for player in others:
            deal_alone(player)
            warned.append(caplog.text.count("MONTHLY_DEALS"))
        assert warned == [0, 0, 0, 1, 2]
        assert LIMITED in deal_alone(last).text
        assert LIMITED in last.in_private().say("/daily")[0].text
        with mock.patch.dict("os.environ", MONTHLY_DEALS="6"):
            last.in_private().say("/daily")
        assert last.in_private().stored().in_match


@pytest.mark.parametrize("env", [{"MONTHLY_DEALS": "none"}, {"MONTHLY_DEALS": "0", "ALLOWED_CHATS": GROUP}])
def test_there_is_no_limit_with_none_or_for_an_allowed_chat(env):
    with open_room(env=env) as room:
        Usage(room.store, room.now).of(room.home).update(lambda count: count.deals.update(ramee=10**6))
        assert room.start().stored().in_match


def test_forget_lifts_neither_the_limit_nor_a_block_and_its_counts_go_with_the_month():
    with limited_to(5) as room:
        an = room.alone()
        deal_alone(an)
        an.say("/end")
        room.now += 20 * DAY
        an.say("/daily")
        thirteen("block", an.id)
        room.wait(60)
        assert "erased" in an.forget().text
        assert BLOCKED in an.say("/start")[0].text
        assert not deals_by_chat("2027-01") and deals_by_chat() == {an.id: 1}
        counts = [item for key, item in room.store.scan() if key.pk.startswith("usage#")]
        assert not any(b"An" in zlib.decompress(item.body) for item in counts)
        room.now += 30 * DAY
        assert not deals_by_chat("2027-02")


def test_a_blocked_group_stops_in_the_chat_on_the_page_and_on_the_clock_and_goes_on_when_unblocked():
    with open_room(2, env=WITH_PAGE) as room:
        mover = room.start().mover
        mover.tap("My hand")
        page, version = Page(room, mover.person), room.stored().version
        thirteen("block", room.home)
        room.wait(60)
        with nothing_sent(room):
            room.wait(3600)
        assert not room.alarms
        assert BLOCKED in mover.tap("My hand", room.table).text
        assert BLOCKED in mover.say("/thirteen")[0].text
        assert page.call("GET").status == 404
        assert room.stored().version == version
        thirteen("unblock", room.home)
        room.wait(60)
        mover.play()
        room.wait(121)
        assert room.stored().version == version + 2


def test_a_blocked_person_can_play_nowhere_and_their_group_plays_on():
    with open_room(2, env=WITH_PAGE) as room:
        mover = room.start().mover
        page, version = Page(room, mover.person), room.stored().version
        thirteen("block", mover.id)
        room.wait(60)
        assert BLOCKED in mover.tap("My hand", room.table).text
        assert BLOCKED in mover.in_private().say("/daily")[0].text
        assert page.call("GET").status == http("GET", "/api/table", page.headers).status == 403
        room.wait(61)
        room.mover.play()
        assert room.stored().version == version + 2


@pytest.mark.parametrize("is_blocked_first", [True, False])
def test_a_block_follows_a_group_to_its_new_id(is_blocked_first):
    with open_room(1, supergroup=False) as room:
        if is_blocked_first:
            thirteen("block", room.home)
        for update in room.telegram.migrate(room.chat):
            room.deliver(update)
        if not is_blocked_first:
            thirteen("block", room.chat.id)
        room.wait(60)
        assert BLOCKED in room.players[0].say("/thirteen")[0].text
        assert usage()["blocked"] == [room.home]


def test_a_name_is_no_id(room):
    assert "is not an id" in thirteen("block", "@friends", status=2)


def test_the_clock_stops_in_a_group_that_allowed_chats_has_shut_out(game):
    version = game.stored().version
    with mock.patch.dict("os.environ", ALLOWED_CHATS="-5"), nothing_sent(game):
        game.wait(3600)
    assert game.stored().version == version and not game.alarms


def test_an_allowed_groups_players_may_play_alone_but_invite_nobody():
    with open_room(env={"ALLOWED_CHATS": GROUP}) as room:
        room.start(seated=2)
        an, binh, chi, _dev = (player.in_private() for player in room.players)
        deal_alone(an)
        binh.say("/daily")
        assert "is private" in chi.say("/daily")[0].text
        chi.say(f"/start daily{GROUP}")
        for player in an, binh, chi:
            assert player.stored().in_match and labels(player.hand)
            assert "is private" in player.say("/invite")[0].text


def test_knowing_an_allowed_groups_id_lets_nobody_in():
    with open_room(env={"ALLOWED_CHATS": GROUP}) as room:
        person = room.telegram.person("Stranger", "en")
        stranger = Player(room, person, room.telegram.private_chat(person))
        room.app.note_chat(person.id, room.home)
        for command in (f"/start daily{GROUP}", "/daily"):
            assert "is private" in stranger.say(command)[0].text


def test_a_groups_id_without_its_minus_sign_is_pointed_out():
    with open_room(1) as room:
        room.open_lobby()
        assert f"its id is {room.home}." in thirteen("block", -room.home)
        assert "its id" not in thirteen("block", room.players[0].id)
