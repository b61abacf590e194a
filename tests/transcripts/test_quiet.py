"""A reminder goes to its person alone, and the group hears of a new lobby and little else."""

from random import Random

import pytest

from tests.room import labels, open_room

SERVER_ERROR = {"ok": False, "error_code": 502, "description": "Bad Gateway"}


def limit(seconds):
    wait = {"retry_after": seconds}
    return {"ok": False, "error_code": 429, "description": "Too Many Requests", "parameters": wait}


def make_bot_admin(room):
    room.deliver(room.telegram.make_admin(room.telegram.bot, room.chat))


def mentions(room):
    return [message for message in room.public() if "tg://user" in message.html]


def fail_sends_to(room, chat, failure):
    room.telegram.fault = lambda method, params: failure if params.get("chat_id") == chat else None


@pytest.mark.slow
def test_a_deal_of_people_who_have_started_the_bot_is_two_silent_messages(room):
    room.start_the_bot()
    host, random = room.open_lobby(), Random(1)
    first = len(room.telegram.calls)
    host.tap("Deal")
    while room.stored().mover:
        room.wait(random.uniform(30, 70))
        room.mover.play()
    assert room.public_sounds(first) == [False, False]  # the picture and the result


@pytest.mark.slow
def test_only_each_persons_first_mention_of_a_match_has_sound(room):
    host, random = room.open_lobby("/tienlen"), Random(1)
    first = len(room.telegram.calls)
    host.tap("Deal")
    while room.stored().deal.number < 2 or room.stored().mover:
        room.wait(random.uniform(30, 70))
        room.mover.play() if room.stored().mover else host.tap("Next deal")
    host.insist("/end")
    sounds = room.public_sounds(first)
    assert (sum(sounds), len(sounds) > 40) == (4, True)
    host.tap("Rematch")
    room.wait(30)
    assert mentions(room)[0].has_sound


def test_a_private_reminder_is_one_tap_from_the_hand_and_goes_with_the_move(game):
    game.start_the_bot()
    game.wait(30)
    mover = game.mover.in_private(game.home)
    reminder = mover.sees[-1]
    assert (mentions(game), reminder.has_sound) == ([], True)
    assert f"Friday cards\n{mover.name}, it is your turn" in reminder.text
    mover.tap("My hand", reminder)
    mover.play()
    assert reminder not in mover.sees


def test_an_admin_bot_reminds_by_an_ephemeral_message(room):
    make_bot_admin(room)
    mover = room.start().mover
    room.wait(30)
    reminder = mover.sees[-1]
    assert (reminder.receiver, mentions(room)) == (mover.person, [])
    assert "it is your turn" in reminder.text
    mover.play()
    assert reminder not in mover.sees


def test_a_server_that_makes_ephemeral_reminders_public_is_tried_once(room):
    make_bot_admin(room)
    room.telegram.knows_ephemeral = False
    room.start().wait(30 + 120)
    texts = [call.params.get("text", "") for call in room.telegram.calls if call.status == 200]
    assert ["tg://user" in text for text in texts if "it is your turn" in text] == [False, True, True]
    assert [message for message in room.public() if "your turn" in message.text] == mentions(room)


def test_the_mention_offers_private_reminders_and_blocking_brings_it_back():
    with open_room(2) as room:
        mover = room.start().mover
        room.wait(30)
        mover.tap("Remind me in private", *mentions(room))
        assert "I will remind you here" in mover.in_private().sees[-1].text
        for is_blocked in (False, True):
            room.mover.play()
            room.mover.play()
            if is_blocked:
                room.deliver(room.telegram.block_bot(mover.person))
            room.wait(30)
            assert (room.mover, len(mentions(room))) == (mover, is_blocked)


@pytest.mark.parametrize("failure", [SERVER_ERROR, limit(600)])
def test_a_private_chat_in_trouble_gives_way_to_the_mention(game, failure):
    game.start_the_bot()
    fail_sends_to(game, game.mover.id, failure)
    game.wait(40)
    assert len(mentions(game)) == 1


def test_the_clock_waits_for_a_reminder_that_cannot_be_sent(game):
    fail_sends_to(game, game.chat.id, limit(150))
    game.wait(30)
    game.telegram.fault = None
    game.wait(200)
    assert (len(mentions(game)), game.stored().deal.moves) == (1, ())
    game.wait(60)
    assert len(game.stored().deal.moves) == 1


def test_nextgame_tells_in_private_whom_it_can_and_mentions_the_rest(room):
    an, binh, chi, _dev = room.players
    room.start_the_bot(binh)
    for player in (binh, chi):
        player.say("/nextgame")
    an.say("/thirteen")
    call, (mention,) = binh.in_private().sees[-1], mentions(room)
    assert call.text == "Thirteen · Friday cards\nBinh: a table is open."
    assert call.button("Go to the table")["url"] == f"https://t.me/c/1005/{room.table.id}"
    assert (mention.text, labels(mention)) == ("Chi: a table is open.", ["Remind me in private"])
    assert room.item().chat.reminders == []


def test_the_waiting_list_is_called_in_private():
    with open_room(5) as room:
        room.open_lobby("/tienlen")
        room.start_the_bot()
        binh = room.players[1]
        binh.tap("Leave")
        binh.tap("Leave", binh.sees[-1])
        assert "Esha: your seat is ready." in room.players[4].in_private().sees[-1].text
        assert mentions(room) == []


def test_a_lobby_has_sound_only_when_it_is_new(room):
    for _ in range(10):
        room.players[0].say("/tienlen")
    assert room.public_sounds() == [True] + [False] * 9


@pytest.mark.parametrize("command", ["/moves", "/rules", "/stats", "/help"])
def test_an_answer_for_the_asker_is_folded_or_if_the_bot_is_an_admin_private(game, command):
    for _ in range(4):
        game.mover.play()
    (public,) = game.players[1].say(command)
    (fold,) = [entity for entity in public.entities if "blockquote" in entity["type"]]
    assert (fold["type"], fold["offset"], public.has_sound) == ("expandable_blockquote", 0, False)
    assert fold["length"] >= len(public.text)
    make_bot_admin(game)
    (private,) = game.players[1].say(command)
    assert (private.receiver, private.text) == (game.players[1].person, public.text)


@pytest.mark.parametrize("command", ["/leave", "/end", "/forget"])
def test_a_question_is_never_folded_and_if_the_bot_is_an_admin_is_private(game, command):
    (public,) = game.players[0].say(command)
    assert (public.receiver, "blockquote" in public.html) == (None, False)
    make_bot_admin(game)
    (private,) = game.players[0].say(command)
    assert (private.receiver, private.text) == (game.players[0].person, public.text)


def test_a_lobby_that_its_last_player_leaves_says_so(room):
    room.open_lobby(seated=1).tap("Leave")
    assert [message.text for message in room.public()] == ["Everyone has left, so the game is over."]
