import pytest

from bot.table.choices import Pace
from bot.table.state import Phase
from tests.room import Player, labels, open_room


def seated(room):
    return [seat.name for seat in room.stored().seats]


def test_join_leave_and_computers(room):
    an, binh, chi, _ = room.players
    an.say("/thirteen")
    binh.tap("Join")
    chi.tap("Join")
    assert binh.tap("Join").text == "You already have a seat."
    binh.leave()
    an.tap("Add computer")
    an.tap("Add computer")
    an.tap("Remove computer")
    assert "1. An\n2. Chi\n3. 🤖 Mai\n\n" in room.table.text
    assert len(room.public()) == 1
    assert [message for message in binh.sees if message.receiver] == []


def test_the_opener_deals_or_after_a_minute_anyone_seated(room):
    _, binh, _, dev = room.players
    room.open_lobby(seated=3)
    room.wait(45)
    assert binh.tap("Deal").text == "An deals. If they do not, you can in 15 s."
    room.wait(15)
    assert "no seat" in dev.tap("Deal").text
    binh.tap("Deal")
    assert room.stored().phase is Phase.PLAYING


def test_dealing_alone_offers_to_fill_the_seats(room):
    an = room.open_lobby(seated=1)
    an.tap("Deal")
    assert room.stored().phase is Phase.LOBBY
    an.tap("Deal with 3 computers")
    assert seated(room) == ["An", "Mai", "Ravi", "Linh"]
    assert "Your turn" in an.hand.text


def test_the_lobby_becomes_the_table(room):
    an = room.open_lobby()
    lobby = room.table
    an.tap("Deal")
    assert room.table.id == lobby.id
    assert "My hand" in labels(room.table)


def test_the_last_choices_are_remembered(room):
    an = room.open_lobby("/thirteen party", choices=["Match: one deal", "Pace: relaxed"])
    an.insist("/end")
    an.say("/thirteen")
    table = room.stored()
    assert (table.choices.setup_of(table.game).preset, table.rules.target, table.choices.pace) == (
        "party",
        5,
        Pace.FAST,
    )
    assert table.rules.scoring == "places"


def test_a_preset_too_small_for_the_people_seated_is_refused():
    with open_room(5) as room:
        an = room.open_lobby(choices=["Instant wins: on"])
        assert an.tap("party").text == "Those rules seat at most 4 players."
        assert len(seated(room)) == 5


@pytest.mark.parametrize("text", ["/THIRTEEN@thirteenbot  Party ", "/thirteen\nparty", "/Thirteen PARTY"])
def test_a_command_is_read_as_people_type_it(room, text):
    room.players[0].say(text)
    assert "party" in room.table.text


def test_an_unknown_preset_lists_the_presets(room):
    (reply,) = room.players[0].say("/thirteen <b>poker")
    assert (
        reply.text
        == "I do not know those rules. Choose from: classic, party, southern, tienlen, demla, mienbac."
    )


def test_commands_that_are_not_for_us_are_ignored(room):
    room.telegram.privacy = False
    an = room.players[0]
    for text in ("/thirteen@OtherBot", "/weather", "thirteen"):
        assert an.say(text) == []
    typed = room.telegram.seen_by(an.person, room.chat)[-1]
    room.deliver(room.telegram.edit(typed, "/thirteen"))
    assert room.stored() is None


def test_a_game_command_during_a_game_shows_the_running_table(game):
    deal = game.stored().deal
    (table,) = game.players[1].say("/tienlen")
    assert game.public() == [table]
    assert "My hand" in labels(table)
    assert game.stored().deal == deal


@pytest.mark.slow
def test_a_rematch_keeps_seats_hands_and_the_evenings_tally(game):
    game.play_deal()
    result, winner = game.table, game.stored().next_deal.last_winner
    game.players[1].tap("Change setup")
    assert seated(game) == ["An", "Binh", "Chi", "Dev"]
    assert [labels(message) for message in game.public() if message.id == result.id] == [["Review", "Record"]]

    game.players[1].tap("Deal")
    assert all(player.hand for player in game.players)
    assert game.mover.id == winner
    assert game.stored().deal.opening.first == 1
    game.play_deal()
    assert sum(wins.count for wins in game.stored().evening) == 2
    assert "Wins tonight" in game.table.text


@pytest.mark.slow
def test_the_tally_starts_again_on_another_evening(game):
    game.play_deal()
    game.wait(20 * 3600)
    game.start().play_deal()
    assert sum(wins.count for wins in game.stored().evening) == 1


def test_alone_in_the_private_chat(room):
    an = room.players[0].in_private()
    an.say("/thirteen")
    an.tap("Deal")
    while mover := an.stored().mover:
        room.wait(1) if mover.is_computer else an.play()
    picture, result = an.sees
    assert picture.file
    assert "Rematch" in labels(result)
    assert room.public() == []


def test_each_topic_has_its_own_table():
    with open_room(forum=True) as room:
        here, there = room.players[0].in_topic(7), room.players[0].in_topic(9)
        here.say("/thirteen party")
        there.say("/tienlen")
        assert "party" in here.table.text
        assert "Tiến Lên" in there.table.text
        assert room.public() == []


def test_one_person_sits_in_two_groups(game):
    an = game.players[0]
    elsewhere = Player(game, an.person, game.telegram.group("Office", [an.person]))
    elsewhere.say("/thirteen")
    elsewhere.tap("Add computer")
    elsewhere.tap("Deal")
    deal, hand = game.stored().deal, an.hand
    elsewhere.play()
    assert (game.stored().deal, an.hand) == (deal, hand)


def test_the_greeting_is_two_lines_and_comes_once(room):
    update = room.deliver(room.telegram.add_bot(room.chat))
    room.deliver(update)
    room.players[0].say("/start@ThirteenBot play")
    (greeting,) = room.public()
    assert len(greeting.text.splitlines()) == 2
    assert "/thirteen@ThirteenBot" in greeting.text


@pytest.mark.parametrize("text", ["/help", "hello?"])
def test_a_newcomer_is_shown_the_games_and_the_add_to_group_link(room, text):
    (page,) = room.players[0].in_private().say(text)
    assert "/thirteen –" in page.text
    assert "untimed" in page.text
    assert page.buttons[0][0]["url"].startswith("https://t.me/ThirteenBot?startgroup=")


def test_an_ephemeral_command_gets_an_ephemeral_reply(room):
    (page,) = room.players[0].say("/help", ephemeral=True)
    assert page.receiver
    assert room.public() == []


@pytest.mark.parametrize("command", ["/table", "/hand", "/end", "/join"])
def test_without_a_game_a_command_says_how_to_start_one(room, command):
    (reply,) = room.players[0].say(command)
    assert reply.text == "No game is on. Send /thirteen@ThirteenBot to open one."


def test_end_takes_the_table_and_the_hands_away(game):
    game.players[0].insist("/end")
    assert [message.text for message in game.players[1].sees] == ["An ended the game."]


@pytest.mark.parametrize(
    ("opened", "bare"), [("/rummy pool101 slow", "/rummy"), ("/tienlen north 20", "/tienlen")]
)
def test_a_bare_command_for_the_same_game_only_posts_the_lobby_again(room, opened, bare):
    room.open_lobby(opened, seated=2)
    room.wait(61)
    lobby = room.table
    for player in room.players[:2]:
        assert [message.text for message in player.say(bare) if not message.receiver] == [lobby.text]


@pytest.mark.parametrize(
    ("command", "preset"),
    [("/tienlen", "tienlen"), ("/tienlen slow", "tienlen"), ("/rummy pool101 slow", "pool101")],
)
def test_another_game_asks_first_where_others_sit(room, command, preset):
    an, binh, chi, _ = room.players
    room.open_lobby(seated=2)
    room.wait(61)
    assert "other rules is open" in chi.say(command)[0].text
    (asked,) = binh.say(command)
    assert an.tap("Change the game", asked).text == "That question is for somebody else."
    assert room.stored().preset == "classic"
    binh.tap("Change the game", asked)
    assert (room.stored().preset, seated(room)) == (preset, ["An", "Binh"])


def test_a_preset_comes_back_with_its_switches(room):
    an = room.open_lobby("/tienlen north 20")
    lobby = room.table.text
    an.say("/thirteen party")
    an.say("/tienlen north")
    assert room.table.text == lobby


@pytest.mark.parametrize(("argument", "heading"), [("north", "Miền Bắc"), ("slow", "a day a turn")])
def test_play_takes_a_preset_or_a_pace_without_the_bots_name(room, argument, heading):
    assert heading in room.players[0].say(f"/play {argument}")[0].text


def test_an_admin_with_no_seat_may_leave_a_lobby_as_it_is_and_open_another(room):
    an, binh, *_ = room.players
    binh.say("/thirteen")
    an.tap("Another table", an.say("/rummy")[0])
    assert (room.stored().preset, room.stored(-1).preset) == ("classic", "points")
