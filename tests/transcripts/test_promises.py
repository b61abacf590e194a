"""Every promise is kept, and every word on a screen is true."""

import re
from unittest import mock

import pytest

from bot.features.daily import deal as daily
from bot.table.kinds import DAY
from bot.table.state import Presence
from bot.table.venues import HOUR
from engine.ramee import DROP
from tests.page.test_alone import own_page
from tests.pages import WITH_PAGE, Page
from tests.room import link_in, open_room
from tests.transcripts.test_evening import ROTATE
from tests.transcripts.test_group_settings import choose
from tests.transcripts.test_matches import COSTLY_DROP


@pytest.fixture
def room():
    with (
        open_room(6, env=WITH_PAGE) as room,
        mock.patch.object(daily, "par_of", lambda _: daily.Finish(2, 1)),
    ):
        yield room


def end(room, player):
    page = Page(room, player.person)
    assert page.post("end", turn=page.look()["turn"]).status == 200
    room.wait(2)


def leave(room, player):
    """Gives the question that the page asks first."""
    page = Page(room, player.person)
    (action,) = [each for each in page.look()["menu"] if each["route"] == "leave"]
    page.press(action)
    room.wait(2)
    return action["question"]


def seated(room):
    return [seat.name for seat in room.stored().seats if seat.is_taken]


def with_esha_waiting(room, *choices):
    room.start("/tienlen", seated=4, choices=["Instant wins: on", *choices])
    assert "I will call you" in room.players[4].tap("Join").text
    return room.players[4]


def told(player):
    return " ".join(message.text for message in (*player.sees, *player.in_private().sees))


def test_the_waiting_list_outlasts_an_end_in_the_first_deal(room):
    esha = with_esha_waiting(room)
    end(room, room.players[0])
    ended = room.public()[-1]
    assert "First in line at the next table: Esha" in ended.text
    room.players[1].say("/rummy")
    assert seated(room) == ["Binh", "Esha"] and "your seat is ready" in told(esha)


def test_a_table_by_link_tells_those_waiting_that_its_list_is_closed(room):
    room.invite("tienlen", seated=5)
    end(room, room.players[0])
    assert "The waiting list is closed too." in room.players[4].sees[-1].text


def test_on_a_later_evening_the_waiting_list_is_called_and_not_seated(room):
    esha = with_esha_waiting(room)
    end(room, room.players[0])
    room.wait(7 * HOUR)
    room.players[1].say("/rummy")
    assert seated(room) == ["Binh"] and "a table is open" in told(esha)


@pytest.mark.slow
def test_a_seat_that_is_ready_stays_so_through_end_match_and_rematch(room):
    an = room.players[0]
    with_esha_waiting(room, ROTATE)
    room.play_deal()
    loser = re.search(r"(\w+) came last", room.table.text)[1]
    room.rewrite(lambda stored: [setattr(s, "points", -99) for s in stored.table.seats if s.name == loser])
    an.tap("Next deal")
    room.play_deal()
    assert f"{loser}: your seat is ready" in room.table.text
    host = next(player for player in room.players if player.id == room.stored().host.id)
    end(room, host)
    assert f"{loser}: your seat is ready" in room.table.text and "came last" not in room.table.text
    host.tap("Rematch")
    assert loser in seated(room)


@pytest.mark.parametrize("command", ["/tienlen", "/house", "/rummy pool101"])
@pytest.mark.parametrize("is_wanted", [False, True])
def test_leave_promises_the_seat_back_only_if_join_gives_it(command, is_wanted):
    with open_room(9, env=WITH_PAGE) as room:
        room.players[0].say(command)
        size = room.stored().seat_counts[-1]
        for player in room.players[1 : size + is_wanted]:
            player.tap("Join")
        room.players[0].tap("Deal")
        chi = room.players[2]
        question = leave(room, chi)
        chi.tap("Join", room.table)
        assert ("Join" in question) == ("Chi" in seated(room)) == (not is_wanted)
        assert ("end of the line" in question) == is_wanted


def test_whoever_leaves_and_waits_for_a_seat_again_keeps_their_name(room):
    with_esha_waiting(room)
    leave(room, chi := room.players[2])
    chi.tap("Join", room.table)
    room.wait(10)
    assert "Waiting for a seat: Chi\n" in room.table.text + "\n"


def test_whoever_comes_back_to_the_group_is_on_its_daily_list_again(room):
    an, binh = room.players[:2]
    binh.say("/daily")
    binh.in_private().say("/daily")
    room.deliver(room.telegram.leave(binh.person, room.chat))
    assert "Binh" not in an.say("/daily")[0].text
    room.deliver(room.telegram.join(binh.person, room.chat))
    assert "Binh" in an.say("/daily")[0].text


def test_a_result_does_not_say_that_somebody_who_rejoined_is_out(room):
    out = room.start("/rummy 101", seated=3, choices=COSTLY_DROP).mover
    out.play(DROP)
    room.play_deal()
    result = room.table
    assert f"Out of the match: {out.name}" in result.text
    out.tap("Rejoin")
    assert "Out of the match" not in room.table.text + str(Page(room, out.person).look()["result"])
    out.tap("Next deal")
    kept = room.chat.history[result.serial].text
    assert "Out of the match" not in kept and "rejoined" in kept


def let_an_win(room):
    """Binh throws away whatever he draws."""
    while mover := (table := room.stored()).mover:
        if not mover.plays_in_person:
            room.wait(1)
        else:
            move = room.mover.easy_move() if mover.name == "An" else table.game.safe_move(table.view(mover))
            Page(room, room.mover.person).play(str(move))


def test_a_capped_loss_says_why_the_melds_count_too():
    with open_room(2, seed=2, env=WITH_PAGE) as room:
        let_an_win(room.start("/rummy"))
        room.wait(2)
        chat, rows = room.table.text, Page(room, room.players[0].person).look()["result"]["rows"]
    why = "80 pts, the most that a hand can lose: with no pure run, every card counts"
    assert why in chat.replace("\u00a0", " ")
    assert why in " ".join(rows[1]["notes"]).replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("command", "headline"),
    [("/rummy", "A computer takes the deal for An"), ("/ramee", "A computer wins for An")],
)
def test_a_deal_that_a_computer_won_for_somebody_is_told_so(room, command, headline):
    an = room.start(command, seated=2).players[0]
    room.rewrite(lambda stored: setattr(stored.table.seats[0], "presence", Presence.AWAY))
    room.players[1].tap("Peek")
    let_an_win(room)
    room.wait(2)
    assert headline in room.table.text and "A computer finished the deal for An." in room.table.text
    assert headline in Page(room, an.person).look()["result"]["headline"]
    assert "Best hand" not in an.say("/stats")[0].text
    assert room.stored().sheets[-1].best is None and not any(wins.count for wins in room.stored().evening)
    tallies = {member.name: member.games["ramee"].all_time for member in room.members()}
    assert (tallies["An"].played, tallies["An"].won, tallies["An"].mu) == (0, 0, tallies["Binh"].mu)


@pytest.mark.parametrize("way", ["settings", "command"])
def test_the_openers_language_comes_back_at_once(room, way):
    an = room.open_lobby(seated=2)
    choose(room, "Language", "Tiếng Việt") if way == "settings" else an.say("/language vi")
    assert "Tap Join" not in room.table.text
    (settings,) = an.say("/settings")
    an.tap_data(f"{room.home}|G|0||language/", settings)
    assert "Tap Join" in room.table.text


def test_the_page_speaks_the_chosen_language_before_one_sits(room):
    room.open_lobby(seated=1)
    binh = room.players[1]
    binh.in_private().say("/language vi")
    assert Page(room, binh.person).look()["language"] == "vi"
    assert (
        "link"
        not in Page(room, binh.person, key=f"{room.chat_state().page_key}"[:-4] + "0000").call("GET").text
    )
    assert own_page(room, 1).look()["language"] == "vi"


def play_with_the_queue_stopped(page):
    while not page.look()["over"]:
        page.play() if page.table["moves"] else page.post("attend")


def test_a_streak_and_the_groups_list_do_not_wait_for_the_queue(room):
    in_group = room.players[0]
    in_group.say("/daily")
    room.now += DAY - room.now % DAY - 60
    page = own_page(room)
    for streak in (1, 2):
        page.tap("Deal of the day")
        play_with_the_queue_stopped(page)
        assert f"Streak: {streak} day" in str(page.table["result"])
        assert f"🔥 {streak}" in in_group.say("/daily")[0].text
        room.now += 120


@pytest.mark.slow
def test_stats_in_private_count_a_groups_result_that_waits_for_the_queue(room):
    let_an_win(room.start("/ramee", seated=2))
    assert "Played 1 · won 1" in room.players[0].in_private().say("/stats")[0].text


@pytest.mark.slow
def test_a_win_that_is_counted_after_a_later_loss_starts_no_streak():
    with open_room(2, env=WITH_PAGE, forum=True) as room:
        let_an_win(room.start("/ramee"))
        room.now += 60
        an, binh = (player.in_topic(7) for player in room.players)
        an.say("/ramee")
        binh.tap("Join")
        an.tap("Deal")
        an.leave()
        binh.tap("End the game", binh.say("/end")[-1])
        assert "Played 2 · won 1 · streak 0" in an.say("/stats")[0].text


def test_somebody_who_is_waiting_is_not_told_to_join(room):
    private = with_esha_waiting(room).in_private()
    assert "number 1 on the waiting list" in private.say(f"/start hand{room.home}")[0].text


def test_a_pause_keeps_the_time_that_was_left_and_tops_it_up_once(room):
    an = room.start(seated=4).players[0]
    for runs_for in (50, 50, 15, 15):  # 120 s, and 15 more when only 5 were left
        room.wait(runs_for)
        an.say("/pause")
        room.wait(300)
        an.say("/resume")
    room.wait(4)
    assert not room.stored().deal.moves
    room.wait(2)
    assert room.stored().deal.moves


def test_a_refused_end_advises_leave_only_to_those_with_a_seat(room):
    room.start(seated=4)
    assert "/leave" in room.players[1].say("/end")[0].text
    assert "/leave" not in room.players[5].say("/end")[0].text


def test_where_only_admins_open_a_table_nobody_else_is_told_to(room):
    room.open_lobby(seated=1).tap("Leave")
    choose(room, "Who opens")
    assert "An admin can open one" in room.players[1].say("/table")[0].text
    assert "Tap a game" not in room.players[1].say("/help")[0].text


def test_moves_works_where_a_groups_hand_in_the_private_chat_advises_it(room):
    mover = room.start(seated=4).mover
    mover.play()
    private = mover.in_private()
    private.say(f"/start hand{room.home}")
    assert mover.name in private.say("/moves")[0].text


def test_an_old_daily_result_no_longer_advises_moves(room):
    an = room.alone()
    an.say("/daily")
    room.play_deal()
    result = an.table
    assert "/moves" in result.text
    an.tap("Rematch", result)
    assert "/moves" not in an.chat.history[result.serial].text


def test_a_guest_who_may_not_open_a_table_is_not_told_to_invite():
    with open_room(2) as room:
        host, guest = (player.in_private() for player in room.players)
        with mock.patch.dict("os.environ", ALLOWED_CHATS=str(host.id)):
            link = link_in(host.say("/invite")[-1])
            assert guest.follow(link[:-4] + "0000")[0].text == "This link no longer works. Ask for a new one."


def test_a_full_rematch_on_another_evening_keeps_the_waiting_list_and_rings_nobody(room):
    esha = room.start("/tienlen 1", seated=4).players[4]
    esha.tap("Join")
    room.play_match()
    room.wait(7 * HOUR)
    room.players[0].tap("Rematch")
    assert room.stored().is_joining(esha.id)
    assert not any("a table is open" in message.text for message in esha.sees)
