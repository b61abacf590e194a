"""A group's further tables."""

import pytest

from bot.app.documents import chat_key
from bot.app.ports import Item
from tests.pages import WITH_PAGE, Page, key_on
from tests.room import labels, open_room

CROWD = tuple(f"P{number}" for number in range(20))


@pytest.fixture
def club():
    """An and Binh are playing at the group's own table."""
    with open_room(6) as room:
        yield room.start("/thirteen", seated=2)


def with_text(room, text):
    return [message for message in room.public() if text in message.text]


def arrive(player, answer):
    if answer.url:
        player.in_private().follow(answer.url)


def open_another(room, host, *guests, command="/thirteen"):
    """Gives the new lobby."""
    (offer,) = [message for message in host.say(command) if labels(message) == ["Another table"]]
    arrive(host, host.tap("Another table", offer))
    lobby = with_text(room, "played in your private chat")[-1]
    for guest in guests:
        arrive(guest, guest.tap("Join", lobby))
    return lobby


def deal_another(room, host, *guests, **how):
    host.tap("Deal", open_another(room, host, *guests, **how))


def play_out(room, number=1):
    group = room.players
    room.topic, room.players = -number, [player.in_private(room.home) for player in group]
    room.play_deal()
    room.topic, room.players = 0, group


@pytest.mark.slow
def test_a_further_table_meets_in_the_group_is_played_in_private_and_counts(club):
    chi, dev = club.players[2:4]
    lobby = open_another(club, chi, dev, command="/rummy deals 1")
    assert "Table 2 · Ramee · deals" in lobby.text
    before = len(club.telegram.calls)
    chi.tap("Deal", lobby)
    assert "Friday cards · Table 2" in dev.in_private().hand.text
    (listed,) = with_text(club, "More tables")
    assert "Table 2 · Ramee · deals · playing\nChi, Dev" in listed.text
    assert labels(listed) == ["Join table 2", "Open table 2"]

    club.players[0].say("/pause")
    play_out(club)
    (result,) = with_text(club, "🏆")
    assert result.text.startswith("Table 2\n")
    assert not with_text(club, "More tables")
    posts = [
        call.params
        for call in club.telegram.calls[before:]
        if call.method.startswith("send") and call.params["chat_id"] == club.home
    ]
    assert [post.get("disable_notification") for post in posts] == [True] * 3  # the list, a reply, the result
    assert "Chi" in chi.say("/top")[-1].text
    assert "Played 1" in dev.say("/stats")[-1].text
    private = dev.in_private()
    private.tap("Record", private.table)
    assert private.sees[-1].file


def test_somebody_who_has_not_started_the_bot_is_led_there_and_shown_as_on_the_way(club):
    chi, dev, esha = club.players[2:5]
    lobby = open_another(club, chi)
    esha.in_private().say("/start")
    assert not esha.tap("Join", lobby).url
    link = dev.tap("Join", lobby).url
    assert "on the way there: Dev." in with_text(club, "Table 2")[-1].text
    assert "Your next hand will appear here" in dev.in_private().follow(link)[-1].text
    assert "on the way" not in with_text(club, "Table 2")[-1].text


def test_the_host_deals_from_the_private_chat_or_is_led_there(club):
    chi, dev, esha, giang = club.players[2:]
    open_another(club, chi, dev)
    waiting = chi.in_private().sees[-1]
    assert "1. Chi\n2. Dev" in waiting.text
    chi.in_private().tap("Deal", waiting)
    assert chi.in_private().hand and dev.in_private().hand
    assert "?start=" in esha.tap("Deal", open_another(club, esha, giang)).url


def test_a_table_beside_a_slow_game_is_not_slow_and_tables_brings_its_lobby_down():
    with open_room() as room:
        room.start("/rummy pool101 slow", seated=2)
        open_another(room, room.players[2])
        (lobby,) = room.players[3].say("/tables")
        assert lobby.text.startswith("Table 2 · Thirteen · classic · 2 min a turn")


def test_nextgame_calls_to_a_further_tables_lobby(club):
    club.players[3].say("/nextgame")
    open_another(club, club.players[2])
    assert with_text(club, "Table 2\nDev: a table is open.")


def test_somebody_who_arrives_after_the_deal_gets_their_cards_by_the_list(club):
    chi, dev = club.players[2:4]
    lobby = open_another(club, chi)
    dev.tap("Join", lobby)
    chi.tap("Deal", lobby)
    arrive(dev, dev.tap("Join table 2", with_text(club, "More tables")[0]))
    assert dev.in_private().hand
    assert with_text(club, "More tables")


def test_a_full_lobby_offers_another_table_and_a_double_tap_opens_one():
    with open_room(5) as room:
        room.open_lobby("/tienlen", seated=3)
        assert "Another table" not in labels(room.table)
        room.players[3].tap("Join")
        full, esha = room.table, room.players[4]
        assert "The table is full" in esha.say("/tienlen")[-1].text
        esha.tap("Another table", full)
        esha.tap("Another table", full)
        (further,) = room.app.further_tables(room.home)
        assert further.table.choices.preset_key(further.table.game) == "thirteen tienlen"


def test_a_command_in_the_group_means_the_senders_own_table(club):
    an, _binh, chi, dev, esha, _giang = club.players
    deal_another(club, chi, dev, esha)
    chi.say("/pause")
    assert club.stored(-1).clock.pause
    assert not club.stored().clock.pause
    assert "private chat" in dev.say("/table")[-1].text
    esha.insist("/leave")
    club.wait(5)
    assert with_text(club, "More tables")[0].text.endswith("Chi, Dev")
    chi.insist("/end")
    assert (club.stored().is_on, club.stored(-1).is_on) == (True, False)

    deal_another(club, an, chi, command="/ramee")
    (question,) = an.say("/leave")
    an.tap(next(label for label in labels(question) if "Table 2" in label), question)
    an.tap("Leave the match", an.sees[-1])
    assert club.stored().seat_of(an.id)
    assert not club.stored(-1).seat_of(an.id)


def test_leave_in_the_group_gives_up_a_seat_that_is_kept_for_the_rematch(club):
    chi, dev = club.players[2:4]
    deal_another(club, chi, dev)
    play_out(club)
    assert "You have left" in dev.say("/leave")[-1].text
    assert not club.stored(-1).has_person(dev.id)


def test_the_list_follows_its_group_to_a_supergroup():
    with open_room(supergroup=False) as room:
        deal_another(room.start(seated=2), *room.players[2:])
        for update in room.telegram.migrate(room.chat):
            room.deliver(update)
        assert len(with_text(room, "More tables")) == 2  # the old one is out of reach


def test_further_tables_obey_the_groups_settings(club):
    an, chi = club.players[0], club.players[2]
    club.app.settings(club.home).update(lambda settings: setattr(settings, "only_admins_open", True))
    assert "only an admin" in chi.tap("Another table", club.table).text
    assert not any(stored.table.is_on for stored in club.app.further_tables(club.home))
    club.chat.members[an.id] = "administrator"
    an.tap("Another table", club.table)
    assert club.stored(-1).is_on


@pytest.mark.slow
def test_a_seventeenth_table_is_refused():
    with open_room(18, names=CROWD) as room:
        table = room.start(seated=2).table
        answers = [player.tap("Another table", table) for player in room.players[2:]]
        assert len(room.app.further_tables(room.home)) == 15
        assert "16 tables, which is the most" in answers[-1].text


def test_anybody_can_watch_on_the_page_or_without_one_in_the_chat(club):
    deal_another(club, *club.players[2:4])
    giang = club.players[5]
    giang.tap("Open table 2", with_text(club, "More tables")[0])
    assert "Chi · 13 cards" in giang.sees[-1].text
    with open_room(5, env=WITH_PAGE) as room:
        room.start(seated=2)
        lobby = open_another(room, *room.players[2:4])
        key = key_on(lobby)
        room.players[2].tap("Deal", lobby)
        assert with_text(room, "More tables")[0].buttons[-1][-1]["url"].endswith(key)
        assert Page(room, room.players[4].person, key).look()["hand"] == []
        assert len(Page(room, room.players[3].person, key).look()["hand"]) == 13


def test_the_list_outlasts_the_rate_limit_a_deletion_and_damage(club):
    chi, dev, esha, giang = club.players[2:]
    lobby = open_another(club, chi, dev, esha, giang)
    club.telegram.group_limit = 0
    chi.tap("Deal", lobby)
    assert dev.in_private().hand
    club.telegram.group_limit = None
    club.wait(70)
    (listed,) = with_text(club, "More tables")
    club.telegram.perform("deleteMessage", {"chat_id": club.home, "message_id": listed.id})
    esha.insist("/leave")
    club.wait(70)
    assert "Esha" not in with_text(club, "More tables")[0].text
    giang.say("/tables")
    assert with_text(club, "More tables") == club.public()[-1:]
    key = chat_key(club.home, "message#tables#0")
    club.store.put(key, Item(b"damaged", club.store.get(key).version + 1))
    giang.insist("/leave")
    assert with_text(club, "More tables")[-1].text.endswith("Chi, Dev")


def test_a_group_that_has_muted_the_bot_does_not_stop_a_further_table(club):
    deal_another(club, *club.players[2:4])
    club.telegram.fault = lambda method, params: (
        {
            "ok": False,
            "error_code": 400,
            "description": "Bad Request: not enough rights to send text messages",
        }
        if params.get("chat_id") == club.home
        else None
    )
    play_out(club)
    assert len(club.members()) == 2
    club.wait(3600)
    assert not [alarm for alarm in club.alarms if alarm.table.endswith("-1")]


def test_the_group_gets_the_result_of_a_further_table_that_has_a_page():
    with open_room(env=WITH_PAGE) as room:
        deal_another(room.start(seated=2), *room.players[2:])
        play_out(room)
        room.wait(10)
        assert "Open table" in labels(with_text(room, "🏆")[-1])


def test_a_player_who_names_other_rules_is_offered_another_table(club):
    an = club.players[0]
    assert ["Another table"] not in map(labels, an.say("/thirteen"))
    assert ["Another table"] in map(labels, an.say("/thirteen mienbac slow"))


@pytest.mark.parametrize("has_started", [False, True])
def test_whoever_a_further_table_cannot_reach_is_mentioned_in_the_group(club, has_started):
    deal_another(club, *club.players[2:4])
    mover = next(each for each in club.players if each.id == club.stored(-1).mover.id)
    if not has_started:
        club.deliver(club.telegram.block_bot(mover.person))
    club.wait(40)
    mentions = with_text(club, f"Table 2\n{mover.name}, it is your turn")
    assert len(mentions) == (not has_started)
    for mention in mentions:
        arrive(mover, mover.tap("My hand", mention))
        mover.in_private(club.home).tap(mover.in_private().hand.buttons[0][0])
        assert not with_text(club, "Table 2\n" + mover.name)


def test_a_command_in_the_group_means_a_finished_further_table_for_that_evening():
    with open_room() as room:
        admin, binh, chi, dev = room.players
        binh.say("/thirteen untimed")
        chi.tap("Join")
        binh.tap("Deal")
        deal_another(room, admin, dev)
        play_out(room)
        assert "Dev" in dev.say("/score")[0].text and "Dev" in dev.say("/moves")[0].text
        for table, said in enumerate(["Table 2\nThe match is over.", "End the game for everybody?"]):
            (question,) = admin.say("/end")
            admin.tap(labels(question)[table], question)
            assert admin.sees[-1].text.startswith(said)
        room.wait(7 * 3600)
        assert dev.say("/moves")[0].text == "Nobody has moved yet."


def test_the_players_of_a_further_table_are_not_held_back_as_onlookers(club):
    deal_another(club, *club.players[2:])
    club.wait(61)
    assert all("No finished match" in player.say("/stats")[0].text for player in club.players[2:])
