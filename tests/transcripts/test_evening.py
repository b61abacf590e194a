"""A whole evening: an endless match, its score sheet, the waiting list, and rematches."""

import re
import zlib
from collections import Counter

import pytest

from bot.app.formats import pack
from bot.table.state import Seat
from bot.words.result import crown
from engine import record
from engine.chance import seal
from tests.pages import WITH_PAGE, Page, pages_of, play_deal
from tests.room import labels, open_room
from tests.sampling import sample_size
from tests.secrecy import Watchman

HOUR = 3600
ROTATE = "If friends wait: all keep seats"


def recount(room):
    """Each deal's scores by name, from the saved records alone."""
    names = {member.number: member.name for member in room.members()}
    return [
        {names[seat]: score for seat, score in zip(saved.seats, record.read(text).scores, strict=True)}
        for saved, text in room.records()
    ]


def totals_of(deals):
    totals = Counter()
    for deal in deals:
        totals.update(deal)
    return dict(totals)


def read_sheet(player):
    """The deals and the totals, as /score shows them."""
    (message,) = player.say("/score")
    deals, _, totals = message.text.replace("\u00a0", " ").replace("−", "-").partition("The evening's totals")

    def cells(text):
        return {
            name: int(points)
            for name, points in re.findall(r"([A-Z][a-z]+|\?) ([-+]?\d+)(?: ·|$)", text, re.M)
        }

    return [cells(row) for row in re.findall(r"^\d+\. (.*)", deals, re.M)], cells(totals)


def seated(room):
    return [seat.name for seat in room.stored().seats]


def careers(room, game="thirteen"):
    members = room.members()
    return {each.name: (each.games[game].all_time.played, each.games[game].all_time.won) for each in members}


@pytest.mark.slow
def test_six_people_play_many_deals_at_four_seats_and_the_sheet_equals_the_records():
    joins_at, leaves_at, last = sample_size((2, 3, 5), full=(4, 7, 12))
    with open_room(6) as room:
        an, *_, esha, giang = room.players
        room.after_each.append(Watchman(room))
        room.open_lobby("/tienlen", seated=5, choices=[ROTATE])
        assert "Waiting for a seat: Esha" in room.table.text
        an.tap("Deal")
        for number in range(1, last + 1):
            if number == joins_at:
                assert "number 2 on the waiting list" in giang.tap("Join").text
            if number == leaves_at:
                leaver = next(each for each in room.players[1:] if room.stored().seat_of(each.id))
                leaver.leave()
            room.play_deal(think=0)
            room.wait(5)
            table, result = room.stored(), room.table
            places = table.game.places(table.deal.state)
            first_in_line = next(each for each in room.players if each.id == table.lobby.waiting_list[0].id)
            assert f'<a href="tg://user?id={first_in_line.id}">' in room.public()[-1].html
            if number == last:
                break
            said = result.text
            before, shown = seated(room), {message.serial for message in room.public()}
            first_in_line.tap("Next deal", result)
            assert first_in_line.name in seated(room)
            if number != leaves_at:
                (gone,) = set(before) - set(seated(room))
                assert places[before.index(gone)] == max(places)
                assert f"{gone} came last" in said
            if room.stored().mover:
                # One tap, by one person: everybody holds their cards, and only the table is new.
                assert all(each.hand for each in room.players if room.stored().seat_of(each.id))
                assert len({message.serial for message in room.public()} - shown) == 1
        deals = recount(room)
        assert len(deals) == last and set(totals_of(deals)) == {each.name for each in room.players}
        assert not any(leaver.name in deal for deal in deals[leaves_at:])
        assert read_sheet(esha) == (deals, totals_of(deals))
        assert sum(totals_of(deals).values()) == 0

        an.insist("/end")
        final = room.stored().final
        assert {seat.name: seat.points for seat in final.seats} == totals_of(deals)
        assert careers(room) == {seat.name: (1, seat is final.winner) for seat in final.seats}
        assert f"{last} deals" in room.table.text and "Rematch" in labels(room.table)
        assert sum(bool(message.file) for message in room.chat.history.values()) == 1


@pytest.mark.parametrize(
    ("command", "is_endless"),
    [("/tienlen", True), ("/rummy", True), ("/thirteen", False), ("/ramee", False), ("/rummy 3", False)],
)
def test_which_commands_open_an_endless_match(room, command, is_endless):
    room.open_lobby(command, seated=2)
    assert ("until you stop" in room.table.text) is is_endless
    room.players[0].tap("Deal")
    assert room.stored().match.kind.runs_until_stopped is is_endless


def test_the_length_steps_through_endless_and_the_table_remembers_it(room):
    lengths = ["Match: one deal", "Match: first to 5", "Match: first to 10", "Match: first to 20"]
    room.start(seated=2, choices=lengths).play_deal(think=0)
    assert "deal 1" in room.table.text and "level" not in room.table.text
    room.players[0].insist("/end")
    room.open_lobby(seated=2, choices=["Match: endless"])
    assert not room.stored().kind.runs_until_stopped
    room.players[0].insist("/tienlen")
    room.players[0].tap("Match: endless")
    assert "one deal" in room.table.text


def test_end_match_asks_first_and_only_of_the_host_and_only_for_that_moment(room):
    an, binh = room.start("/tienlen", seated=2).players[:2]
    room.play_deal(think=0)
    assert binh.tap("End match").text.startswith("Only An or a group admin")
    result = room.table
    an.tap("End match")
    question = an.sees[-1]
    assert room.stored().in_match
    binh.tap("Next deal", result)
    assert an.tap("End the match", question).text.startswith("The game has moved on")
    room.play_deal(think=0)
    an.tap("End match")
    an.tap("End the match", an.sees[-1])
    assert "An ended the game." in room.table.text and "2 deals" in room.table.text


def test_a_deal_that_is_under_way_at_the_end_does_not_count_and_stays_secret(room):
    room.after_each.append(Watchman(room))
    an = room.start("/tienlen", seated=2).players[0]
    room.play_deal(think=0)
    totals = {seat.name: seat.points for seat in room.stored().seats}
    an.tap("Next deal")
    room.mover.play()
    an.insist("/end")
    assert {seat.name: seat.points for seat in room.stored().final.seats} == totals
    an.tap("Rematch")
    assert (room.stored().deal.number, room.stored().match.kind.runs_until_stopped) == (1, True)
    assert [seat.points for seat in room.stored().seats] == [0, 0]


@pytest.mark.parametrize("is_mid_deal", [False, True])
def test_six_idle_hours_give_an_endless_match_its_result(room, is_mid_deal):
    room.start("/tienlen", seated=2).play_deal(think=0)
    if is_mid_deal:
        room.players[0].tap("Next deal")
    room.wait(6 * HOUR - 60)
    assert room.stored().in_match
    room.wait(120)
    assert "Nobody played for six hours" in room.table.text
    assert sorted(careers(room).values()) == [(1, 0), (1, 1)]
    assert not room.alarms
    room.players[0].tap("Rematch")
    assert "Deal" in labels(room.table) and not room.stored().sheets


@pytest.mark.slow
def test_whoever_leaves_an_endless_match_comes_back_to_their_total(room):
    an, _, chi, _ = room.start("/tienlen", seated=3).players
    room.play_deal(think=0)
    an.tap("Next deal")
    room.play_deal(think=0)
    total = room.stored().seat_of(chi.id).points
    assert "Your total stays on the sheet" in chi.leave().text
    an.tap("Next deal")
    assert seated(room) == ["An", "Binh"]
    chi.tap("Join")
    room.play_deal(think=0)
    an.tap("Next deal")
    assert total and room.stored().seat_of(chi.id).points == total
    assert sum(seat.points for seat in room.stored().seats) == 0


def test_a_seat_that_falls_free_in_the_lobby_goes_to_the_first_in_line_who_is_mentioned():
    with open_room(6) as room:
        room.open_lobby("/tienlen")
        assert "Waiting for a seat: Esha, Giang" in room.table.text
        room.players[1].insist("/leave")
        assert seated(room) == ["An", "Chi", "Dev", "Esha"]
        call = room.public()[-1]
        assert call.text == "Esha: your seat is ready." and f"id={room.players[4].id}" in call.html
        room.players[5].tap("Leave")
        assert "Waiting" not in room.table.text


@pytest.mark.slow
def test_a_person_takes_a_computers_place_and_without_the_option_nobody_elses():
    with open_room(5) as room:
        room.start("/tienlen", seated=3, computers=1)
        assert room.players[3].tap("Join").text == "You get a seat at the next deal."
        assert "number 2" in room.players[4].tap("Join").text
        room.play_deal(think=0)
        assert "Dev: your seat is ready.\nWaiting for a seat: Esha" in room.table.text
        room.players[0].tap("Next deal")
        assert seated(room) == ["An", "Binh", "Chi", "Dev"]
        room.play_deal(think=0)
        room.players[0].insist("/end")
        assert sum(seat.points for seat in room.stored().final.seats) == 0
        assert set(careers(room)) == {"An", "Binh", "Chi", "Dev"}


@pytest.mark.slow
def test_a_rematch_is_one_tap_under_the_seal_that_the_result_showed_and_the_sheet_runs_on():
    with open_room(5) as room:
        room.start("/thirteen party", choices=[ROTATE]).play_deal(think=0)
        sealed = re.search(r"Shuffle seal: (\w+)", room.table.text)[1]
        room.players[1].tap("Rematch")
        assert room.stored().deal and "Esha" in seated(room) and len(room.stored().lobby.waiting_list) == 1
        room.play_deal(think=0)
        assert seal(bytes.fromhex(room.stored().deal.seed)) == sealed
        assert read_sheet(room.players[0]) == (recount(room), totals_of(recount(room)))
        room.players[1].tap("Change setup")
        assert "Deal" in labels(room.table) and len(seated(room)) == 4


def test_somebody_who_was_not_playing_cannot_start_a_rematch_for_the_others(room):
    room.start(seated=2).play_deal(think=0)
    room.players[2].tap("Rematch")
    assert "Deal" in labels(room.table) and seated(room) == ["An", "Binh", "Chi"]


def test_somebody_who_is_forgotten_leaves_only_their_scores_on_the_sheet(room):
    an, binh = room.start("/tienlen", seated=2).players[:2]
    room.play_deal(think=0)
    an.insist("/end")
    binh.forget()
    assert (
        "Binh" not in zlib.decompress(pack("table", room.item())).decode()
        and str(binh.id) not in zlib.decompress(pack("table", room.item())).decode()
    )
    totals = read_sheet(an)[1]
    assert set(totals) == {"An", "?"} and sum(totals.values()) == 0


@pytest.mark.slow
def test_the_page_has_the_waiting_list_the_sheet_and_the_end():
    with open_room(5, env=WITH_PAGE) as room:
        room.open_lobby("/tienlen", seated=4)
        pages = pages_of(room)
        an, esha = (pages[room.players[n].id] for n in (0, 4))
        an.tap("loser gives way")
        assert "Waiting for a seat: Esha" in esha.tap("Join")["notes"]
        an.tap("Deal")
        play_deal(room, pages, think=0)
        assert "Esha: your seat is ready." in esha.look()["notes"]
        assert len(esha.tap("Next deal")["hand"]) == 13
        play_deal(room, pages, think=0)
        room.wait(0)
        (sheet,) = an.call("GET", "/score").json["sheets"]
        assert {each["name"]: each["curve"][-1] for each in sheet["players"]} == totals_of(recount(room))
        host = Page(room, next(each for each in room.players if each.id == room.stored().host.id).person)
        table = host.tap("End match")
        assert table["over"] and len(table["result"]["rows"]) == 5
        assert host.tap("Rematch")["deal"]


@pytest.mark.slow
def test_nobody_gives_way_at_the_end_if_whoever_came_last_is_waiting_already():
    with open_room(6, seed=3) as room:
        an = room.start("/tienlen", choices=[ROTATE]).players[0]
        room.play_deal()
        an.tap("Next deal")
        an.insist("/end")
        table = room.stored()
        assert table.is_joining(table.final.seats[-1].id)
        assert "came last" not in room.table.text


@pytest.mark.slow
def test_a_friend_who_arrives_just_after_a_match_gets_in_line():
    with open_room(6, seed=1) as room:
        an, *_, esha, giang = room.start("/thirteen party", seated=4).players
        room.play_match()
        assert "number 1 on the waiting list" in esha.tap("Join").text
        giang.tap("Rematch")
        assert "Waiting for a seat: Esha, Giang" in room.table.text
        an.tap("Deal")
        room.play_match()
        room.wait(HOUR)
        giang.insist("/leave")
        assert "No game is on" in giang.say("/join")[0].text


def test_those_who_wait_get_the_table_when_everybody_leaves_a_first_deal():
    with open_room(6, seed=1) as room:
        for player in room.start("/tienlen").players[:4]:
            player.insist("/leave")
        assert "1. Esha\n2. Giang" in room.table.text
        assert any("Esha, Giang: your seats are ready." in message.text for message in room.public())


def test_a_first_deal_that_is_left_for_hours_says_that_it_has_closed():
    with open_room(2, seed=1) as room:
        room.start("/tienlen").wait(7 * HOUR)
        assert [message.text for message in room.public()] == [
            "Nobody has played for hours, so the table is closed."
        ]


def test_those_who_share_first_place_are_named():
    seats = [Seat(id_, name) for id_, name in enumerate(("An", "Binh", "Chi"), 1)]
    assert "A tie for first: An, Chi" in crown(seats, (1, 3, 1))
    assert "Nobody wins" in crown(seats, (1, 1, 1))
