"""A day a turn: the hand comes to its owner, deals follow by themselves, and nothing ends unannounced."""

import re
from unittest import mock

import pytest
from msgspec.structs import replace

from bot.app.ports import LONGEST_WAIT, RELAY
from bot.table.choices import Pace
from bot.table.clock import deadline_to_show
from bot.table.kinds import DAY
from bot.table.knockouts import may_rejoin
from bot.table.state import Clock, Turn
from bot.table.venues import HOUR
from engine import record
from infra.storage.sqlite import SqliteStore
from tests.room import labels, open_room
from tests.secrecy import Watchman

COSTLY_DROP = ["House rules", "First drop", *["+10"] * 9]


def privately(player):
    return player.in_private(player.room.home)


def sounds_for(player, first_call):
    """The texts that have rung in their private chat since that call."""
    sends = [call.params for call in player.room.telegram.calls[first_call:] if call.method == "sendMessage"]
    return [
        send["text"] for send in sends if send["chat_id"] == player.id and not send["disable_notification"]
    ]


def drop(room):
    privately(room.mover).play(room.stored().game.parse_move("drop"))


@pytest.fixture
def slow(room):
    room.start_the_bot()
    return room.start("/thirteen slow")


@pytest.mark.parametrize(
    ("command", "preset", "pace"),
    [
        ("/rummy pool101 slow", "pool101", Pace.SLOW),
        ("/rummy Slow pool 101", "pool101", Pace.SLOW),
        ("/thirteen classic 21 blitz", "classic", Pace.BLITZ),
        ("/invite slow", "classic", Pace.SLOW),
        ("/invite rummy deals slow", "deals", Pace.SLOW),
    ],
)
def test_a_command_takes_a_pace(room, command, preset, pace):
    if "invite" in command:
        room.move_to_private_chats()
    room.players[0].say(command)
    table = room.stored()
    assert (table.choices.setup_of(table.game).preset, table.pace) == (preset, pace)


def test_the_hand_comes_with_its_turn_and_one_reminder_six_hours_before_time_is_up(slow):
    slow.wait(HOUR)
    first = len(slow.telegram.calls)
    privately(slow.mover).play()
    mover, began = privately(slow.mover), slow.now
    assert mover.hand.has_sound
    assert [each["unix_time"] for each in mover.hand.entities if "unix_time" in each] == [int(began + DAY)]
    slow.wait(18 * HOUR - 1)
    assert len(sounds_for(mover, first)) == 1
    slow.wait(6 * HOUR)
    assert ["it is your turn" in text for text in sounds_for(mover, first)] == [False, True]
    assert len(slow.stored().deal.moves) == 1
    slow.wait(1)
    assert len(slow.stored().deal.moves) == 2
    assert slow.public_sounds(first) == []


def test_a_wait_for_telegram_leaves_the_deadline_that_is_shown_as_it_was(slow):
    shown = deadline_to_show(table := slow.stored())
    assert (
        deadline_to_show(replace(table, clock=Clock(turn=Turn(table.clock.turn.began, waited=60)))) == shown
    )


def test_somebody_who_never_started_the_bot_is_mentioned_and_keeps_their_hand_in_the_group(room):
    mover = room.start("/thirteen slow").mover
    assert re.match(f"{mover.name}, it is your turn. Time is up .* UTC", room.public()[-1].text)
    assert "tap My hand" not in room.table.text
    before = mover.taps
    mover.play()
    assert (mover.taps - before, room.public()[-1].text.split(",")[0]) == (1, room.mover.name)


@pytest.mark.slow
def test_a_pool_with_a_nights_gap_a_missed_day_and_a_rejoin_adds_up_and_announces_each_turn_once(room):
    room.after_each.append(Watchman(room))
    room.start_the_bot()
    host = room.open_lobby("/rummy pool101 slow", choices=COSTLY_DROP)
    room.wait(9 * HOUR)
    first, turns, rejoined = len(room.telegram.calls), {player.id: 0 for player in room.players}, {}
    host.tap("Deal")
    gaps = iter([8 * HOUR, 60, DAY])
    while (table := room.stored()).in_match:
        if table.mover:
            mover, gap = privately(room.mover), next(gaps, 60)
            turns[mover.id] += 1
            room.wait(gap)
            if sum(turns.values()) == 1:
                drop(room)
            elif gap < DAY:
                mover.play()
                if room.stored().mover and room.stored().game.is_mid_turn(room.stored().deal.state):
                    mover.play()
        elif may_rejoin(table) and not rejoined:
            seat = may_rejoin(table)[0]
            player = privately(next(each for each in room.players if each.id == seat.id))
            room.wait(DAY - HOUR)
            player.tap("Rejoin", next(m for m in player.sees if "Rejoin" in labels(m)))
            rejoined[seat.name] = room.stored().seat_of(seat.id).points - seat.points
        else:
            room.wait(DAY if may_rejoin(table) else 20)
    totals = {player.name: rejoined.get(player.name, 0) for player in room.players}
    deals = list(room.records())
    for _saved, text in deals:
        for name, score in zip(re.findall(r"# Seat \d: (\w+)", text), record.read(text).scores, strict=True):
            totals[name] += score
    assert rejoined and any(saved.made_for for saved, _text in deals)
    assert {seat.name: seat.points for seat in table.seats} == totals
    for player in room.players:
        rung = sounds_for(player, first)
        assert sum("<b>Your turn" in text for text in rung) == turns[player.id]
        assert sum("A fair shuffle" in text for text in rung) == len(deals)
    assert not any(room.public_sounds(first))


@pytest.fixture
def out():
    """Somebody whom the first deal of a slow pool has put out, and who may rejoin."""
    with open_room(3) as room:
        room.start_the_bot()
        out = room.start("/rummy 101 slow", choices=COSTLY_DROP).mover
        drop(room)
        while room.stored().mover:
            privately(room.mover).play()
        yield out


@pytest.mark.slow
def test_a_rejoin_waits_a_day_and_then_the_next_deal_follows(out):
    room = out.room
    other = next(player for player in room.players if player is not out)
    assert other.tap("Next deal", room.table).text.startswith(f"{out.name} has a day to rejoin.")
    assert {
        "A fair shuffle" in privately(each).sees[-1].text for each in room.players if each is not out
    } == {True}
    assert f"{out.name} may rejoin" in privately(other).say("/table")[0].text
    room.wait(DAY - 1)
    assert "Rejoin" in labels(privately(out).sees[-1])
    room.wait(1)
    assert (room.stored().deal.number, len(room.stored().players)) == (2, 2)
    assert "Rejoin" not in labels(privately(out).sees[-1])


@pytest.mark.parametrize("rejoins", [True, False])
def test_whoever_may_rejoin_has_a_say_until_that_chance_is_gone(out, rejoins):
    room = out.room
    one, other = (player for player in room.players if player is not out)
    propose(one)
    answer(other, "End by agreement")
    assert f"{out.name} 110" in privately(out).sees[-1].text
    assert "only chance to rejoin" in privately(out).say("/leave")[0].text
    hand = privately(out).say("/hand")[-1]
    if rejoins:
        room.now += HOUR
        assert privately(out).tap("Rejoin", hand).text == "You are back in."
        result = next(message.text for message in privately(one).sees if "A fair shuffle" in message.text)
        assert "rejoined" in result and "Out of the match" not in result
    room.now += DAY
    room.wait(0)
    assert room.stored().in_match == rejoins


def test_join_and_the_waiting_list_outlast_a_night_after_a_slow_match(room):
    an, _binh, chi, dev = room.players
    room.start("/rummy slow", seated=2)
    chi.tap("Join")
    room.mover.play(room.stored().game.parse_move("drop"))
    an.insist("/end")
    room.wait(12 * HOUR)
    assert dev.tap("Join").text == "You get a seat at the next match."
    an.say("/rummy")
    assert [seat.name for seat in room.stored().seats] == ["An", "Chi", "Dev"]


def test_hand_lists_first_the_games_that_wait_for_its_sender(slow):
    mover = slow.mover.in_private()
    slow.wait(60)
    mover.say("/invite rummy slow")
    slow.wait(60)
    slow.waiting[0].tap("Peek", slow.table)
    (games,) = mover.say("/hand")
    assert re.search(r"1\. Thirteen · Friday cards\n.*\nYour turn\nTime is up .*\n\n2\. Ramee", games.text)


@pytest.mark.parametrize(("command", "waits"), [("/thirteen", HOUR), ("/thirteen slow", 7 * DAY)])
def test_a_lobby_that_closes_says_so(room, command, waits):
    room.open_lobby(command, seated=2)
    room.now += waits - 1
    room.wait(0)
    assert "Deal" in labels(room.table)
    room.wait(1)
    *too_old_to_delete, closed = room.public()
    assert (closed.text, closed.has_sound) == ("Nobody dealt, so the lobby is closed.", False)
    assert [(message.text, message.buttons) for message in too_old_to_delete] == [("…", [])] * (waits > DAY)


def test_an_onlooker_cannot_end_a_slow_game_overnight(room):
    room.start("/tienlen slow", seated=2).wait(12 * HOUR)
    assert "Only" in room.players[3].say("/end")[0].text
    assert room.stored().in_match


@pytest.mark.parametrize("is_kept", [True, False])
def test_an_idle_match_warns_its_players_three_days_before_it_is_forgotten(room, is_kept):
    an, binh = room.start("/rummy pool101 untimed", seated=2).players[:2]
    room.start_the_bot(an)
    room.wait(60)
    room.now += 27 * DAY - 60
    room.wait(0)
    assert "Binh: nobody has played here for weeks" in room.public()[-1].text
    warning = privately(an).sees[-1]
    if is_kept:
        assert privately(an).tap("Keep the game", warning).text == "The game is kept."
        assert not any("for weeks" in message.text for message in (*binh.sees, *privately(an).sees))
    room.now += 3 * DAY + 1
    assert bool(room.app.table(room.table_id).find()) == is_kept


def test_most_links_of_a_long_wait_touch_no_item(slow):
    slow.wait(HOUR)
    with mock.patch.object(SqliteStore, "get", autospec=True, side_effect=SqliteStore.get) as get:
        slow.wait(16 * HOUR)
    assert 0 < sum(call.args[1].sk.startswith("table") for call in get.call_args_list) <= 9
    (alarm,) = slow.alarms
    assert alarm.table.startswith(RELAY) and alarm.due <= slow.now + LONGEST_WAIT


@pytest.fixture
def pool():
    """A slow pool of three, in its second deal."""
    with open_room(3) as room:
        room.start_the_bot()
        room.start("/rummy pool101 slow")
        drop(room)
        privately(room.mover).play()
        privately(room.mover).play()
        privately(room.mover).play()
        privately(room.mover).play()
        drop(room)
        room.wait(20)
        yield room


def answer(player, label):
    player = privately(player)
    return player.tap(label, next(m for m in reversed(player.sees) if "Keep playing" in labels(m)))


def propose(player):
    player.tap("End by agreement", player.table)
    return player.tap("End by agreement", player.sees[-1])


def test_a_pool_ends_once_all_who_are_still_in_agree_and_places_them_by_their_totals(pool):
    an, binh, chi = pool.players
    totals = sorted((-seat.points, seat.name) for seat in pool.stored().seats)
    assert [total for total, _name in totals] == [0, 20, 40]
    (question,) = chi.say("/end")
    chi.tap("End by agreement", question)
    answer(an, "End by agreement")
    pool.wait(5)
    assert "Agreed to end the pool: An, Chi" in pool.table.text
    answer(binh, "End by agreement")
    rows = "\n".join(f"{place}. {name} · {total} pts" for place, (total, name) in enumerate(totals, 1))
    assert f"The players agreed to end the pool.\n\n{rows}" in pool.table.text
    assert rows in privately(an).sees[-1].text
    won = {member.name: member.games["ramee"].all_time.won for member in pool.members()}
    assert won == {name: total == 0 for total, name in totals}


def test_one_refusal_keeps_a_pool_going_and_the_proposer_is_told(pool):
    an, binh, chi = pool.players
    propose(an)
    answer(binh, "Keep playing")
    assert "the pool goes on" in privately(an).sees[-1].text
    assert not any("Keep playing" in labels(message) for message in privately(chi).sees)
    propose(binh)
    answer(chi, "End by agreement")
    assert pool.stored().in_match


def test_an_agreement_lapses_when_the_totals_change(pool):
    an, binh, _chi = pool.players
    propose(an)
    asked = privately(binh).sees[-1]
    drop(pool)
    drop(pool)
    assert asked not in privately(binh).sees
    privately(binh).tap("End by agreement", asked)
    assert pool.stored().match.agreed == []


def test_an_endless_match_waits_for_the_monthly_limit_to_end():
    with open_room(2) as room:
        room.start("/rummy slow")
        room.mover.play(room.stored().game.parse_move("drop"))
        with mock.patch("bot.app.context.limited_until", return_value=int(room.now + 2 * HOUR)):
            room.wait(HOUR)
        assert "monthly limit of deals" in room.table.text
        room.wait(HOUR)
        assert room.stored().deal.number == 2


def test_a_groups_game_takes_commands_where_its_hands_arrive(slow):
    an, binh = map(privately, slow.players[:2])
    assert an.say("/pause")[0].text.startswith("Paused") and slow.stored().clock.pause
    (asked,) = binh.say("/leave")
    assert asked.text.startswith("Thirteen · Friday cards\nLeave this match?")
    binh.tap("Leave the match", asked)
    assert not slow.stored().seat_of(binh.id)
    an.insist("/end")
    assert not slow.stored().is_on


def test_hand_finds_a_slow_game_behind_a_dozen_later_chats(slow):
    an = privately(slow.players[0])
    for chat in range(12):
        slow.app.note_chat(an.id, -500 - chat)
    assert "Friday cards" in an.say("/hand")[0].text


@pytest.mark.parametrize("command", ["/rummy pool101 slow", "/tienlen slow", "/house slow"])
def test_the_pace_is_kept_through_the_question_before_changing_games(an, command):
    an.say("/tienlen")
    an.tap("Deal")
    an.insist(command)
    assert an.stored().is_slow and not an.stored().in_match


def test_the_private_chat_shows_whose_turn_it_is_and_leads_to_the_table(room):
    room.start_the_bot()
    waiting = privately(room.start("/rummy slow", seated=2).waiting[0])
    assert f"It is {room.mover.name}'s turn." in waiting.say("/hand")[0].text
    assert f"▶ {room.mover.name}" in waiting.say("/table")[0].text
    outsider = privately(room.players[3])
    data = waiting.hand.buttons[-1][0]["callback_data"]
    assert outsider.tap_data(data, outsider.sees[-1]).text == "You have no seat at this table."
    drop(room)
    room.players[0].insist("/end")
    waiting.tap("Show the table", waiting.sees[-1])
    assert waiting.sees[-1].buttons[0][0]["url"].endswith(f"/{room.table.id}")


@pytest.mark.parametrize("is_muted", [True, False])
def test_a_game_that_pauses_by_itself_rings_once_with_resume(room, is_muted):
    room.start_the_bot()
    an = privately(room.start("/rummy pool101 slow", seated=2).players[0])
    first = len(room.telegram.calls)
    if is_muted:
        room.deliver(room.telegram.block_bot(room.players[1].person))
        room.deliver(room.telegram.mute_bot(room.chat))
        an.say("/hand")
        an.play()
        an.play()
        room.wait(60)
        assert "Ask an admin" in an.sees[-1].text
        room.deliver(room.telegram.unmute_bot(room.chat))
    for _ in range(6):
        room.now += DAY
        room.wait(0)
    assert sum("paused by itself" in text for text in sounds_for(an, first)) == 1
    an.tap("Resume", an.sees[-1])
    assert not room.stored().clock.pause
    assert not any("paused by itself" in message.text for message in privately(room.players[1]).sees[-1:])


def test_somebody_whose_seat_goes_to_a_computer_is_rung_once_with_the_way_back(room):
    room.start_the_bot()
    absent, first = privately(room.start("/rummy pool101 slow", seated=2).mover), len(room.telegram.calls)
    while room.stored().seat_of(absent.id).plays_in_person:
        if room.mover.id == absent.id:
            room.now += DAY
            room.wait(0)
        else:
            privately(room.mover).play()
    room.wait(HOUR)
    assert sum("missed your turns" in text for text in sounds_for(absent, first)) == 1
    absent.tap("Take my seat back", absent.sees[-1])
    assert room.stored().seat_of(absent.id).plays_in_person


def test_a_game_goes_on_in_private_with_one_sound_a_turn_after_the_bot_is_kicked(slow):
    slow.deliver(slow.telegram.kick_bot(slow.chat))
    for _ in range(3):
        first = len(slow.telegram.calls)
        assert "may not write" not in privately(slow.mover).play().text
        slow.wait(60)
        (rung,) = (text for player in slow.players for text in sounds_for(player, first))
        assert "Your turn" in rung and not slow.stored().clock.pause


def test_the_others_are_told_of_a_pause(slow):
    pauser, other, _ = map(privately, slow.waiting)
    first = len(slow.telegram.calls)
    pauser.say("/pause")
    assert sounds_for(pauser, first) == []
    assert f"{pauser.name} paused the game" in sounds_for(other, first)[0]
    assert f"{pauser.name} paused the game" in other.say("/hand")[0].text


def test_the_table_from_afar_is_as_the_command_leaves_it(slow):
    late = slow.mover
    slow.now += DAY + HOUR
    shown = privately(late).say("/table")[0].text
    assert slow.mover is not late and f"▶ {slow.mover.name}" in shown


def test_only_a_result_leads_to_the_table(slow):
    slow.players[0].insist("/end")
    told = privately(slow.players[1]).sees[-1]
    assert "An ended the game." in told.text and not told.buttons
