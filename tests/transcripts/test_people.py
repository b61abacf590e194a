"""People who come and go."""

import pytest

from bot.table.state import Phase, Presence
from engine.ramee import DRAW_STOCK, Move
from tests.room import Player, labels, open_room
from tests.sampling import only_in_full

GAMES = ["/thirteen", "/ramee", "/house"]


def presence(room, player):
    return next(seat.presence for seat in room.stored().seats if seat.id == player.id)


def play_while_one_sleeps(room, sleeper, turns):
    while room.stored().seat_of(sleeper.id).missed < turns:
        room.wait(120) if room.mover is sleeper else room.mover.play()


@pytest.mark.parametrize("command", GAMES)
def test_after_two_missed_turns_a_computer_keeps_the_seat_until_its_owner_taps(room, command):
    room.start(command)
    sleeper = room.mover
    play_while_one_sleeps(room, sleeper, 1)
    assert presence(room, sleeper) is Presence.HERE
    play_while_one_sleeps(room, sleeper, 2)
    room.wait(4)
    assert f"{sleeper.name}: tap My hand to take your seat back" in room.table.text
    room.mover.play()
    assert room.mover is not sleeper

    sleeper.tap("My hand")
    assert presence(room, sleeper) is Presence.HERE


def test_anyone_seated_pauses_and_resumes(game):
    first, second = game.waiting[:2]
    first.tap("Pause")
    game.wait(1800)
    assert f"{first.name} paused" in game.table.text
    assert game.is_at_rest
    assert "paused" in game.mover.tap(game.mover.hand.button("Play")).text
    assert game.stored().deal.moves == ()

    second.tap("Resume")
    game.wait(119)
    assert game.stored().deal.moves == ()
    game.wait(1)
    assert len(game.stored().deal.moves) == 1


def test_an_idle_lobby_closes_after_an_hour(room):
    room.open_lobby()
    room.wait(3599)
    assert "Join" in labels(room.table)
    room.wait(1)
    assert ([message.buttons for message in room.players[1].sees], room.alarms) == ([[]], [])


def test_an_idle_table_expires_after_30_days_and_its_buttons_stay_dead(game):
    mover, hand = game.mover, game.mover.hand
    game.now += 31 * 86_400
    game.start()
    assert game.stored().deal.moves == ()
    mover.tap("Play", hand)
    assert game.stored().deal.moves == ()


@pytest.mark.slow
@pytest.mark.parametrize("command", GAMES)
def test_a_finished_game_takes_its_buttons_and_hands_away(room, command):
    room.start(command).play_match()
    room.wait(600)
    for player in room.players:
        assert [labels(message)[-1] for message in player.sees if message.buttons] == ["Rematch"]
        assert not any(message.receiver for message in player.sees)
    room.wait(900)
    assert room.alarms == []


@pytest.mark.slow
@pytest.mark.parametrize("command", GAMES)
@pytest.mark.parametrize("offset", [-1, 0, 1], ids=["previous", "current", "next"])
def test_when_a_player_leaves_the_right_seat_moves_next(room, command, offset):
    room.start(command)
    number = room.players.index(room.mover)
    leaver = room.players[(number + offset) % 4]
    leaver.leave()
    assert room.mover is room.players[(number + (offset == 0)) % 4]
    assert leaver.hand is None
    if offset in (0, *only_in_full(-1, 1)):
        room.play_match()
    assert len(room.stored().seats) == 4


@pytest.mark.slow
def test_when_a_player_plays_a_2_and_leaves_the_others_pay_for_their_own_cards_alone(room):
    room.start(choices=["Scoring: winner", "Scoring: 3, 2, 1"])
    while " 2" not in str(move := room.mover.easy_move()):
        room.mover.play(move)
    leaver = room.mover
    leaver.play(move)
    next_up = room.mover
    leaver.leave()
    assert room.mover is next_up
    room.play_deal()
    table = room.stored()
    owed = [sum(3 if card.rank == 2 else 1 for card in cards) for cards in table.view(None).shown]
    assert [seat.points for seat in table.seats] == [-each or sum(owed) for each in owed]


@pytest.mark.slow
def test_a_wrong_declarer_who_leaves_still_pays_and_alone(room):
    room.start("/ramee", choices=["Assistance: on"])
    an = room.mover
    an.play(DRAW_STOCK)
    an.play(Move("declare", room.stored().view(room.stored().mover).hand[0]))
    an.leave()
    room.play_deal()
    mine, *others = [seat.points for seat in room.stored().seats]
    assert (mine, sum(others)) == (-100, 0)


def test_leaving_the_group_gives_up_seats_in_every_topic():
    with open_room(forum=True) as room:
        for topic in (7, 9):
            an, binh = (player.in_topic(topic) for player in room.players[:2])
            an.say("/thirteen")
            binh.tap("Join")
            an.tap("Deal")
        room.deliver(room.telegram.leave(binh.person, room.chat))
        assert [room.stored(topic).seats[1].presence for topic in (7, 9)] == [Presence.GONE] * 2


def test_a_member_update_is_taken_for_leaving_too(game):
    binh = game.players[1].person.json()
    change = {"chat": game.chat.json(), "new_chat_member": {"status": "kicked", "user": binh}}
    game.deliver({"update_id": 1, "chat_member": change})
    assert presence(game, game.players[1]) is Presence.GONE


def test_whoever_left_can_take_the_seat_back(game):
    leaver = game.waiting[0]
    leaver.leave()
    assert "Welcome back" in leaver.tap("Join").text
    assert leaver.hand


@pytest.mark.slow
def test_when_everyone_has_left_the_game_is_over(room):
    room.start(seated=1, computers=3)
    assert "Leave" not in labels(room.table)
    room.players[0].insist("/leave")
    assert room.stored().phase is Phase.IDLE


def test_a_game_does_not_run_on_when_the_last_person_present_leaves(room):
    room.start(seated=2, computers=2)
    an, binh = room.players[:2]
    play_while_one_sleeps(room, an, 2)
    binh.leave()
    assert "Paused" in room.table.text


def test_only_the_host_or_an_admin_ends_a_game_and_the_role_passes_on(room):
    an, binh, chi, dev = room.players
    for player in (binh, chi, dev):
        player.say("/thirteen")
    binh.tap("Deal")
    assert "Only Binh or a group admin" in chi.insist("/end")[0].text
    binh.leave()
    assert "Only Chi or a group admin" in dev.insist("/end")[0].text
    assert an.insist("/end")[0].text == "An ended the game."


def test_an_anonymous_admin_opens_a_lobby_removes_a_player_and_ends_the_game(room):
    an, binh, chi, _ = room.players
    an.say("/thirteen", anonymous=True)
    assert room.stored().seats == []
    binh.tap("Join")
    chi.tap("Join")
    binh.tap("Deal")
    an.insist("/remove chi", anonymous=True)
    assert presence(room, chi) is Presence.GONE
    assert an.insist("/end", anonymous=True)[0].text == "An admin ended the game."


def test_a_player_is_removed_by_the_host_alone_and_stays_out(game):
    an, binh, chi, _ = game.players
    assert "Only An" in binh.say("/remove")[0].text
    (question,) = an.say("/remove")
    assert "somebody else" in binh.tap("Drop Chi", question).text
    an.tap("Drop Chi", question)
    assert presence(game, chi) is Presence.GONE
    assert "removed" in chi.tap("Join").text


@pytest.mark.parametrize(("is_paused", "hours"), [(False, 0), (True, 71)])
def test_anyone_ends_a_table_that_is_deserted_or_paused_for_three_days(is_paused, hours):
    with open_room(5) as room:
        room.start(seated=4)
        if is_paused:
            room.players[1].tap("Pause")
        room.now += hours * 3600
        room.wait(300)
        assert "Only An" in room.players[4].insist("/end")[0].text
        room.wait(3300)
        assert room.players[4].insist("/end")[0].text == "Esha ended the game."


@pytest.mark.parametrize(
    ("command", "seats"),
    [
        ("/thirteen", ["An", "Binh", "Mai", "Ravi", "Chi"]),
        ("/thirteen southern", ["An", "Binh", "Mai", "Chi"]),
    ],
)
def test_somebody_who_joins_mid_match_is_seated_at_the_next_deal(room, command, seats):
    room.start(command, seated=2, computers=2, choices=["Match: one deal"])
    an, _, chi, _ = room.players
    assert chi.tap("Join").text == "You get a seat at the next deal."
    room.play_deal()
    (an if command == "/thirteen" else chi).tap("Next deal")
    assert [seat.name for seat in room.stored().seats] == seats
    assert room.stored().seat_of(chi.id).points == 0
    chi.tap("My hand")
    assert chi.hand


def test_the_private_link_gives_a_stranger_no_seat_and_no_cards(game):
    link = game.table.button("In private chat")["url"]
    person = game.telegram.person("Zed")
    elsewhere = Player(game, person, game.telegram.group("Elsewhere", [person]))
    elsewhere.say("/thirteen")
    before = game.stored()
    game.deliver(game.telegram.follow(person, link))
    stranger = elsewhere.in_private()
    (reply,) = stranger.sees
    assert "no seat" in reply.text
    assert "does not work" in stranger.tap_data(game.table.button("Join")["callback_data"], reply).text
    assert game.stored() == before


@pytest.mark.slow
def test_awkward_names_are_plain_short_and_told_apart():
    names = ["a_b*[<i>&", "x" * 128, "\u202eSam\u200f", "sam", "\u3164", "@all /end", "🤖 Mai"]
    with open_room(len(names), names=names) as room:
        room.start()
        room.wait(30)
        listed = [line[2:].partition(" · ")[0] for line in room.table.text.splitlines()[1:8]]
        assert listed == [
            "a_b*[<i>&",
            "x" * 11 + "…",
            "Sam",
            "sam 2",
            "Player",
            "@\u2060all /\u2060end",
            "Mai",
        ]
        room.play_deal()
        assert room.refused_calls() == []


def test_a_seat_that_has_been_promised_is_not_taken_back():
    with open_room(5) as room:
        room.start("/thirteen party", seated=4, choices=["Instant wins: on"])
        binh, esha = room.players[1], room.players[4]
        binh.leave()
        assert "next deal" in esha.tap("Join").text
        assert binh.tap("Join").text.startswith("The table is full. You are number 2")


@pytest.mark.parametrize("command", ["/remove", "/remove Binh"])
def test_removing_the_last_player_warns_that_the_game_ends(room, command):
    admin, room.players = room.players[0], room.players[1:]
    room.start(seated=1, computers=1)
    assert "Binh is the last player" in admin.say(command)[0].text
    assert not any("A computer plays" in message.text for message in admin.insist(command))
    assert not room.stored().is_on
