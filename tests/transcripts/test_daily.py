"""The deal of the day."""

import json
from unittest import mock

import pytest

from bot.features.daily import deal as daily
from bot.table.kinds import DAY
from bot.text import signed
from engine import record
from tests.room import labels, open_room


@pytest.fixture(autouse=True)
def cheap_par(request):
    """`hard` thinks for half a second a deal, and most tests do not care how it did."""
    if "hard" in request.node.name:
        yield
        return
    with mock.patch.object(daily, "par_of", lambda deal: daily.Finish(2, 1)):
        yield


def hand_of(player):
    return player.stored().deal.view(0).hand


def played(room, number=0, command="/daily"):
    """Gives the person, and their result."""
    player = room.alone(number)
    player.say(command)
    room.play_deal()
    return player, player.sees[-1]


def test_everybody_gets_the_same_hand_and_the_same_answers_to_the_same_moves(room):
    deals = []
    for number in range(2):
        player, _ = played(room, number)
        deals.append(player.stored().deal)
        room.wait(3600)
    assert deals[0].preset == "tienlen"
    assert deals[0].moves == deals[1].moves
    assert deals[0].state == deals[1].state


def test_the_hand_changes_at_midnight_utc_and_differs_from_bot_to_bot(room, an):
    room.wait(DAY - room.now % DAY - 1)
    an.say("/daily")
    first = hand_of(an)
    room.wait(1)
    binh = room.alone(1)
    binh.say("/daily")
    assert hand_of(binh) != first
    seeds = {daily.deal_of(day, secret).seed for day in (1, 2) for secret in ("one", "other")}
    assert len(seeds) == 4


def test_no_day_has_an_instant_win():
    with mock.patch("engine.thirteen.state.instant_win", side_effect=["four 2s", *[None] * 4]):
        assert daily.deal_of(1, "secret").state.to_move is not None

    assert all(daily.deal_of(day, "secret").state.to_move is not None for day in range(300))


def test_it_is_dealt_once_however_it_ends(room, an):
    an.say("/daily")
    an.play()
    under_way = an.stored().deal
    an.say("/daily")
    assert an.stored().deal == under_way and an.sees[-1] is an.hand
    assert "Hint" not in labels(an.hand)
    an.insist("/end")
    assert "have not finished it" in an.say("/daily")[0].text
    assert "have not finished it" in an.in_topic(7).say("/daily")[0].text
    an.forget()
    for where in (an, an.in_topic(7)):
        assert "You have had this deal of the day" in where.say("/daily")[0].text
    assert not an.stored().deal


def test_following_hard_gets_the_result_shown_for_hard(room, an):
    an.say("/daily")
    while (table := an.stored()).mover:
        if table.mover.is_computer:
            room.wait(1)
        else:
            an.play(table.deal.choice(table.view(table.mover), "hard"))
    finish = daily.finishes_of(table.deal)[0]
    told = f"place {finish.place}, score {signed(finish.points)}"
    assert f"You: {told}\nA hard computer with the same cards: {told}\nYou matched it." in an.sees[-1].text


@pytest.mark.slow
def test_the_seed_and_the_record_come_the_day_after(room):
    an, result = played(room)
    seed = an.stored().deal.seed
    assert not set("♠♣♦♥") & set(result.text) and not any(message.file for message in an.sees)
    assert "There is a new one every day, from 00:00 UTC." in result.text
    assert "after midnight UTC" in an.tap("Record", result).text
    an.tap("Review", result)
    an.say("/rules")
    assert not any(seed in json.dumps(call.params, default=str) for call in room.telegram.calls)
    room.wait(DAY - room.now % DAY)
    an.tap("Record", result)
    assert record.read(an.sees[-1].file.content.decode()).seed.hex() == seed


@pytest.mark.slow
def test_a_streak_grows_day_by_day_and_ends_with_a_day_missed_or_given_up(room):
    streaks = []
    for gap in (1, 1, 2, 1, 1):
        room.wait(gap * DAY)
        if len(streaks) == 3:
            an = room.alone()
            an.say("/daily")
            an.insist("/end")
            streaks.append("")
            continue
        an, result = played(room)
        streaks.append(result.text.partition("Streak: ")[2].split("\n")[0])
        assert streaks[-1] in an.say("/daily")[0].text
    assert streaks == ["1 day", "2 days in a row", "1 day", "", "1 day"]


def test_a_match_is_given_up_for_it_only_when_asked_and_a_rematch_is_an_ordinary_deal(room, an):
    an.start("Ramee")
    an.play()
    question = an.say("/daily")[0]
    an.tap("End it, and go on", question)
    an.start("Ramee")
    assert "breaks your streak" in an.sees[-1].text
    an.tap("Keep playing", an.sees[-1])
    room.play_deal()
    an.tap("Rematch")
    assert an.stored().deal.preset == "tienlen" and not an.stored().kind.is_set_deal


@pytest.mark.slow
def test_a_group_sees_how_its_members_did(room):
    an, binh, chi, dev = room.players
    (page,) = an.say("/daily")
    assert "Nobody here has played it yet" in page.text
    link = f"/start {page.buttons[0][0]['url'].partition('start=')[2]}"
    played(room, 0)
    played(room, 1, link)
    room.alone(2).say(link)
    room.deliver(room.telegram.leave(dev.person, room.chat))
    played(room, 3, link)
    lines = an.say("/daily")[0].text.split("\n")[2:6]
    assert [line.split(" · ")[0] for line in lines[:3]] in (["An", "Binh", "Chi"], ["Binh", "An", "Chi"])
    assert lines[0].endswith("🔥 1") and lines[2] == "Chi · not finished"
    assert lines[3] == "A hard computer with the same cards: place 2, score +1"
    room.deliver(room.telegram.leave(binh.person, room.chat))
    room.alone(2).forget()
    assert not {"Binh", "Chi"} & set(an.say("/daily")[0].text.split())
    room.wait(DAY)
    assert "Nobody here" in chi.say("/daily")[0].text


def test_a_private_bot_deals_it_only_where_it_may_play():
    with open_room(1, env={"ALLOWED_CHATS": "-5"}) as room:
        an = room.alone()
        for command in ("/daily", "/start daily-5"):
            assert "This bot is private" in an.say(command)[0].text
