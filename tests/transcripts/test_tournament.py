"""A tournament, from its sign-up to its champion."""

import zlib
from itertools import combinations
from random import Random
from unittest import mock

import pytest

from bot.app.documents import chat_key
from bot.app.ports import Item
from bot.features.tournament import pairing
from bot.features.tournament.state import table_id
from bot.table.state import Presence
from tests.host import thirteen
from tests.pages import WITH_PAGE, Page, key_on
from tests.room import labels, open_room
from tests.tournaments import open_club, play_whole


@pytest.fixture
def club():
    with open_club(6, deals=1) as club:
        yield club


def change_settings(club, **values):
    def change(settings):
        for name, value in values.items():
            setattr(settings, name, value)

    club.room.app.settings(club.room.home).update(change)


def test_tables_are_as_even_as_can_be():
    assert pairing.table_sizes(14) == [4, 4, 3, 3]
    for people in range(2, 65):
        sizes = pairing.table_sizes(people)
        assert sum(sizes) == people
        assert 2 <= min(sizes) <= max(sizes) <= min(4, min(sizes) + 1)


@pytest.mark.parametrize("places", [(1, 2), (1, 1), (1, 2, 3), (1, 2, 2), (1, 2, 3, 4), (1, 1, 1, 4)])
def test_the_mean_is_the_same_at_a_table_of_any_size(places):
    assert sum(pairing.points(place, places) for place in places) == 6 * len(places)


def test_like_sits_with_like_but_not_twice():
    def pairs(tables):
        return {pair for table in tables for pair in combinations(sorted(table), 2)}

    plain = pairing.seat(range(32), [])
    assert plain[0] == [0, 1, 2, 3]
    earlier = [table for seed in (1, 2) for table in pairing.seat(Random(seed).sample(range(32), 32), [])]
    tables = pairing.seat(range(32), earlier)
    assert sorted(person for table in tables for person in table) == list(range(32))
    assert pairs(earlier) & pairs(plain)
    assert not pairs(earlier) & pairs(tables)
    assert max(tables[0]) < 16 <= min(tables[-1])


@pytest.mark.slow
@pytest.mark.parametrize(("people", "rules"), [(5, "house"), (5, "rummy"), (11, "mienbac")])
def test_it_ends_with_a_champion_and_the_standings_equal_a_recount(people, rules):
    play_whole(people, rules, deals=2)


def test_the_sign_up_leads_each_person_to_the_private_chat_and_starts_with_five(club):
    an, binh, chi, _dev, esha, _last = club.players
    club.sign_up("/tournament tienlen fast", people=4)
    assert club.message.text.startswith("Tournament · Thirteen · Tiến Lên · 45 s a turn")
    assert "It takes 5 people" in an.tap("Start", club.message).text
    link = esha.tap("Join", club.message).url
    club.room.wait(5)
    assert "An, Binh, Chi, Dev, Esha ⏳" in club.message.text
    assert chi.tap("Join", club.message).text == "You are in already."
    assert "Only whoever opened" in binh.tap("Start", club.message).text
    assert "on already" in chi.say("/tournament")[-1].text
    an.tap("Start", club.message)
    club.room.wait(2)
    assert "Round 1 of 3 · deal 1 of 1" in binh.in_private().hand.text
    esha.in_private().follow(link)
    assert esha.in_private().hand


@pytest.mark.parametrize(
    ("argument", "told"),
    [
        ("pool101", "cannot be played in rounds. Choose from: classic, party"),
        ("rummy deals", "cannot be played in rounds"),
        ("untimed", "needs a clock"),
        ("chess", "I do not know that game"),
        ("in 10 minutes", "For example: /tournament tienlen fast 20:30"),
        ("tienlen tonight", "I do not know those rules"),
        ("25:00", "cannot read that time"),
        ("0 rounds", "1 to 9 rounds"),
        ("classic 21", "1 to 9 rounds"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(club, argument, told):
    assert told in club.opener.say(f"/tournament {argument}")[-1].text
    assert not club.stored.id


@pytest.mark.parametrize("when", ["15:30", "at 3:30pm", "3.30 P.M.,", "15g30"])
def test_it_starts_by_itself_in_the_groups_time_zone(club, when):
    change_settings(club, utc_offset=420)  # it is 08:00 in UTC
    club.sign_up(f"/tournament {when} house 2 rounds")
    assert "starts by itself at 15:30 UTC+07:00" in club.message.text
    club.room.wait(1790)
    assert not club.stored.stages
    club.room.wait(10)
    assert "Round 1 of 2" in club.message.text
    assert [seat.is_computer for seat in club.table(0).seats] == [False, False, False, True]


def test_its_opener_can_change_a_sign_up_and_what_is_not_named_stays(club):
    an, binh = club.sign_up("/tournament rummy fast 2 rounds").players[:2]
    assert "/tournament tienlen fast 20:30 5 rounds" in club.message.text
    assert "on already" in binh.say("/tournament house")[-1].text
    heading = club.message.text.splitlines()[0]
    assert "changed" in an.say("/tournament 9:00")[-1].text
    assert "changed.\nIt starts by itself at 09:00" in binh.in_private().sees[-1].text
    club.room.wait(3610)
    assert club.message.text.startswith(f"{heading}\n\nRound 1 of 2")
    assert len(club.stored.entrants) == 6
    assert "on already" in an.say("/tournament house")[-1].text


def test_nextgame_calls_once_to_a_sign_up(club):
    an, binh, chi = club.players[:3]
    club.room.start_the_bot(binh)
    for player in (an, binh, chi):
        player.say("/nextgame")
    an.say("/tournament")
    club.room.deliver(club.room.last_update)
    assert [each.text for each in binh.in_private().sees[1:]] == [
        "Friday cards\nBinh: a tournament is open. Tap Join in the group."
    ]
    assert [each.text[:4] for each in club.room.public() if "is open" in each.text] == ["Chi:"]


def test_too_few_at_the_starting_time_are_told_that_it_is_off(club):
    assert "it waits an hour for more" in club.sign_up("/tournament 8:10", people=4).message.text
    club.room.wait(3 * 3600)
    assert "Fewer than 5 people joined" in club.message.text
    assert not club.message.buttons
    assert not club.room.alarms
    for player in club.players[:4]:
        assert sum("called off" in message.text for message in player.in_private().sees) == 1


def test_with_enough_people_it_starts_however_late_the_queue_is(club):
    club.sign_up("/tournament 9:00").room.now += 3 * 3600
    club.room.wait(10)
    assert "Round 1 of 3" in club.message.text


def test_only_an_admin_opens_one_where_the_settings_say_so(club):
    change_settings(club, only_admins_open=True)
    assert "only an admin" in club.players[1].say("/tournament")[-1].text


@pytest.mark.parametrize("so_far", ["sign_up", "start"])
def test_somebody_who_is_banned_is_out_and_cannot_join_again(club, so_far):
    an, binh = getattr(club, so_far)().players[:2]
    club.room.chat.members[an.id] = "administrator"
    an.say("/settings")
    for label in "Ban somebody ▸", "Binh", "Ban them":
        an.tap(label, an.sees[-1])
    assert so_far == "sign_up" or "An admin removed Binh" in binh.in_private().sees[-1].text
    assert binh.id not in [entrant.id for entrant in club.stored.entrants if not entrant.has_left]
    assert "banned" in club.join(binh).text


def test_an_opener_who_has_been_banned_cannot_end_it(club):
    an, binh = club.players[:2]
    club.room.chat.members[an.id], club.opener = "administrator", binh
    club.sign_up()
    an.tap_data(f"{club.room.home}|G|0||banned/{binh.id}", an.say("/settings")[-1])
    assert "Only whoever opened" in binh.tap("End tournament", club.message).text


def test_a_block_cancels_it(club):
    club.start()
    thirteen("block", club.room.home)
    club.room.wait(1200)
    thirteen("unblock", club.room.home)
    club.room.wait(120)
    assert club.players[1].tap("Join", club.message).text == "That tournament is over."
    assert "has been cancelled" in club.message.text


def test_a_sign_up_does_not_start_past_the_monthly_limit():
    with open_club(5, env={"MONTHLY_DEALS": "5"}) as club:
        club.sign_up("/tournament 9:00").room.start(seated=2).play_deal()
        assert "monthly limit" in club.opener.tap("Start", club.message).text
        club.room.wait(3600)
        assert not club.stored.stages
        for message in club.message, club.players[4].in_private().sees[-1]:
            assert "cancelled.\nThis bot's owner has a monthly limit" in message.text


@pytest.mark.slow
def test_one_that_meets_the_monthly_limit_is_played_out_and_no_other_opens():
    with open_club(5, deals=1, env={"MONTHLY_DEALS": "5"}) as club:
        club.start().play_out()
        assert club.standings() == club.recount()
        assert "month" in club.opener.say("/tournament")[-1].text
        assert not club.stored.is_on


@pytest.mark.slow
def test_the_group_gets_one_message_and_a_picture_and_top_remembers():
    with open_club(5, deals=1, env=WITH_PAGE, pictures=True) as club:
        club.start("/tournament 1 round")
        club.play_until(lambda tournament: tournament.final)
        assert "🏆" not in club.message.text
        final = club.stored.final
        (out,) = [player for at, player in enumerate(club.players) if at not in final.entrants]
        page = Page(club.room, out.person, key_on(club.message))
        assert (page.look()["hand"], page.table["inTournament"]) == ([], True)
        assert "Standings" in page.post("standings").text
        club.play_out()
        _message, picture = [each for each in club.room.chat.history.values() if each.from_bot]
        assert picture.file
        champion = club.stored.podium()[0][0].name
        assert out.say("/top")[-1].text.endswith(f"🏆 Tournament champions\n{champion}")
        club.room.wait(7200)
        assert not club.room.alarms


@pytest.mark.slow
def test_tables_that_deal_in_the_same_second_keep_within_the_bots_limit():
    with open_club(24) as club:
        club.start().room.wait(10)
        for index in range(6):
            club.play_at(index)
        club.room.telegram.overall_limit = 30
        club.room.wait(25)
        assert all("deal 2 of 3" in player.in_private().hand.text for player in club.players)
        assert not [call for call in club.room.telegram.calls if call.status == 429]


def test_join_leads_an_entrant_to_a_round_that_began_without_them(club):
    late = club.sign_up(people=5).players[5]
    late.tap("Join", club.message)
    club.opener.tap("Start", club.message)
    club.room.wait(10)
    late.in_private().say("/start")
    club.join(late)
    assert "Round 1 of 3" in late.in_private().hand.text


def test_the_members_of_an_allowed_group_are_let_into_the_private_chat():
    with open_club(5, env={"ALLOWED_CHATS": "-1000000001006"}) as club:
        assert "You are in" in club.sign_up().players[1].in_private().sees[-1].text
        assert "⏳" not in club.message.text
        assert "/daily" in club.players[1].in_private().say("/help")[-1].text


def test_it_follows_its_group_to_a_supergroup():
    with open_club(5, supergroup=False) as club:
        old = club.sign_up().message
        for update in club.room.telegram.migrate(club.room.chat):
            club.room.deliver(update)
        assert club.message is not old
        club.opener.tap("Start", club.message)
        club.room.wait(10)
        club.opener.tap("Open table 1", club.message)
        assert "13 cards" in club.opener.sees[-1].text


@pytest.mark.parametrize("command", ["/join", "/leave", "/end", "/table", "/tables"])
def test_a_command_that_finds_no_game_points_to_the_tournament(club, command):
    assert "has a tournament on" in club.sign_up().opener.say(command)[-1].text


@pytest.mark.parametrize("command", ["/hand", "/leave"])
def test_so_does_an_entrants_in_the_private_chat(club, command):
    entrant, outsider = club.sign_up(people=5).players[4:]
    assert "Its buttons are in the group" in entrant.in_private().say(command)[-1].text
    assert "Tournament" not in outsider.in_private().say(command)[-1].text


def test_another_topic_is_led_to_its_own():
    with open_room(2, forum=True) as room:
        room.players[0].in_topic(7).say("/tournament")
        (answer,) = room.players[1].in_topic(9).say("/tournament")
        assert answer.button("Go to its topic")["url"].endswith("/7")


def test_it_follows_a_change_of_language(club):
    binh = club.sign_up().players[1].in_private()
    binh.say("/language hi")
    change_settings(club, language="vi")
    club.opener.tap("Start", club.message)
    club.room.wait(10)
    assert club.room.public()[0].text.startswith("Giải đấu")
    assert "राउंड 1/3" in binh.hand.text


@pytest.mark.slow
@pytest.mark.parametrize("absent", [2, 4])
def test_only_those_who_play_the_final_to_its_end_are_placed(absent):
    with open_club(5) as club:
        club.start("/tournament blitz 1 round").play_until(lambda tournament: tournament.stages[0].ended)
        club.room.wait(20)
        away = [club.players[number] for number in club.stored.final.entrants[:absent]]
        club.play_out(absent=away)
        assert len(club.stored.podium()) == 4 - absent
        assert all(f"\n💤 {player.name}" in club.message.text for player in away)
        assert ("no champion" in club.message.text) == (absent == 4)


def test_an_end_without_a_final_is_told_in_private(club):
    last, *leavers = club.start().players
    for player in leavers:
        club.answer(player, "Leave", "Leave the tournament")
    club.play_out()
    assert last.in_private().sees[-1].text.endswith("🏆 An is the champion")


@pytest.mark.slow
def test_somebody_who_never_starts_the_bot_is_mentioned_in_one_round_only():
    with open_club(6, deals=1) as club:
        stranger = club.sign_up(people=5).players[5]
        stranger.tap("Join", club.message)
        club.opener.tap("Start", club.message)
        club.play_out(absent=[stranger])
        assert len(club.stored.stages) == 4
        assert sum(club.room.public_sounds()) == 2  # with the sign-up


@pytest.mark.slow
def test_leave_in_the_group_withdraws_between_rounds_and_asks_nothing_after_the_final(club):
    club.start("/tournament 1 round").play_until(lambda t: t.tables[0].scores, still=[1])
    leaver = club.players[club.stored.tables[0].entrants[0]]
    leaver.insist("/leave")
    assert club.stored.entrant(leaver.id).has_left
    club.play_out()
    champion = club.players[club.stored.entrants.index(club.stored.podium()[0][0])]
    assert champion.say("/leave")[-1].text == "You have left the table."


def test_its_tables_take_no_orders_from_their_players(club):
    binh = club.start().players[1]
    for command in ("/pause", "/end", "/remove"):
        assert "The tournament runs this table" in binh.say(command)[-1].text
    assert labels(binh.in_private().table) == ["My hand", "Rules", "Leave"]


def test_it_is_cancelled_only_after_a_question_and_every_table_is_told(club):
    an, binh = club.start().players[:2]
    assert "Only whoever opened" in binh.tap("End tournament", club.message).text
    an.tap("End tournament", old := club.message)
    assert club.stored.is_on
    an.tap("End the tournament", an.sees[-1])
    assert "has been cancelled" in club.message.text
    club.room.wait(10)
    for player in club.players:
        assert player.in_private().sees[-1].text == "The tournament has been cancelled."
        assert not player.in_private().hand
    club.start("/tournament ramee")
    assert "Ramee" in binh.in_private().hand.text
    assert binh.tap_data(f"{club.room.home}|4|1||join", old).text == "That tournament is over."


@pytest.mark.slow
def test_a_player_withdraws_and_a_latecomer_joins_before_the_last_round():
    with open_club(7, deals=1) as club:
        binh, late, too_late = club.players[1], *club.players[5:]
        club.start("/tournament 2 rounds", people=5)
        (question,) = binh.say("/leave")
        assert "you are out of the tournament" in question.text
        assert "You have left" in binh.tap("Leave the match", question).text
        club.join(late)
        club.play_until(lambda tournament: len(tournament.stages) == 2)
        assert (club.stored.table_of(binh.id), club.stored.table_of(late.id) is None) == (None, False)
        assert "Join" not in labels(club.message)
        data = f"{club.room.home}|4|{club.stored.id}||join"
        assert "too late" in too_late.tap_data(data, club.message).text


@pytest.mark.slow
def test_one_slow_table_holds_up_the_rest_for_ten_minutes():
    with open_club(8) as club:
        club.start().play_until(lambda tournament: tournament.stages[0].is_hurried, still=[1])
        began = club.room.now
        while len(club.stored.stages) == 1:
            if mover := club.table(1).mover:  # each takes nearly all of their time
                slow = next(player for player in club.players if player.id == mover.id).in_private()
                slow.tap("My hand", slow.table)
                assert "The other tables are waiting" in slow.hand.text
            club.room.wait(30)
        assert club.room.now - began < 11 * 60


@pytest.mark.slow
def test_at_the_slow_pace_a_round_is_one_deal_and_a_no_show_is_waited_for_once():
    with open_club(5) as club:
        club.start("/tournament slow 1 round")
        for _hour in range(3 * 24):
            for index in range(len(club.stored.tables)):
                club.play_at(index, absent={club.opener.id})
            club.room.wait(3600)
        assert (club.stored.deals, "🏆" in club.message.text) == (1, True)
        assert "An 💤 · 0 pts" in club.message.text


def test_it_ends_when_nobody_can_reach_the_final_and_a_computers_win_is_nobodys():
    with open_club(5) as club:
        club.start("/tournament blitz").room.wait(3600)
        assert (len(club.stored.stages), "no champion" in club.message.text) == (1, True)
        assert not any(member.games["thirteen"].all_time.won for member in club.room.members())
        results = [player.in_private().sees[-2].text for player in club.players]
        assert any("A computer wins for" in text for text in results)
        assert not any("Wins tonight" in text for text in results)


def test_those_who_are_level_behind_a_leaver_share_the_points(club):
    leaver = club.start().table(0).seats[0].id

    def put_far_ahead(stored):
        stored.table.seats[0].points = 100
        del stored.chat.players[leaver]
        for seat in stored.table.seats:
            seat.presence = Presence.GONE if seat.id == leaver else Presence.HERE

    club.room.app.table(table_id(club.room.home, 0)).update(put_far_ahead)
    with mock.patch.object(type(club.table(0).game), "scores", return_value=(0, 0, 0)):
        club.play_round()
    assert [score.points for score in club.stored.stages[0].tables[0].scores] == [0, 9, 9]


def test_a_table_that_is_lost_is_a_draw_and_is_dealt_afresh(club):
    club.start("/tournament blitz")
    for key in club.room.store.keys(chat_key(club.room.home, "").pk, "table#"):
        club.room.store.put(key, Item(b"damaged", club.room.store.get(key).version + 1))
    club.play_until(lambda tournament: len(tournament.stages) == 2)
    assert {score.points for score in club.stored.stages[0].tables[1].scores} == {6}
    assert club.table(1).kind.number == 2


@pytest.mark.slow
@pytest.mark.parametrize("when", ["sign-up", "round", "end"])
def test_forget_reaches_all_of_it(club, when):
    room, person = club.sign_up("/tournament 1 round").room, club.opener
    if when != "sign-up":
        person.tap("Start", club.message)
    if when == "end":
        club.play_out()
        person = next(each for each in club.players if each.id == club.stored.podium()[0][0].id)
    person.forget()
    room.wait(10)
    if when == "round":
        club.play_out()
    stored = "".join(
        f"{zlib.decompress(item.body)}" for _key, item in room.store.items(f"chat#{room.home}", "")
    )
    assert f'"{person.name}"' not in stored
    assert f":{person.id}," not in stored
    assert f" {person.name} " not in club.message.text
    assert f"{person.name}," not in club.message.text


def test_the_sign_up_names_the_house_rules_that_it_inherits():
    with open_room(1) as room:
        an = room.open_lobby("/tienlen north", choices=["House rules", "+10"])
        assert "House rules: Black two 11" in an.say("/tournament north")[-1].text.replace("\xa0", " ")
