"""Every request gets an answer, and whatever is withheld says why."""

import pytest

from engine.ramee import DRAW_STOCK, DROP, Move, is_joker
from tests.pages import WITH_PAGE, Page
from tests.room import labels, open_room
from tests.transcripts.test_matches import COSTLY_DROP
from tests.transcripts.test_tables import open_another

HELD_BACK = "Telegram limits how much I may say in a group. Try again shortly."


def texts(messages):
    return [message.text for message in messages]


def test_those_who_wait_are_answered_as_players_are():
    with open_room(5) as room:
        esha = room.start("/tienlen").players[-1]
        assert all("No finished match" in esha.say("/stats")[0].text for _ in range(6))


def test_an_onlooker_who_is_held_back_is_told_once_and_forget_is_always_answered(room):
    chi, dev = room.start(seated=2).players[2:]
    assert [texts(chi.say("/stats")) for _ in range(5)][3:] == [[HELD_BACK], []]
    assert texts(dev.say("/top")) == [HELD_BACK]
    assert all("Erase my records" in labels(chi.say("/forget")[0]) for _ in range(5))
    room.wait(61)
    assert "No finished match" in chi.say("/stats")[-1].text


def test_a_crowd_that_is_held_back_is_told_in_private():
    with open_room(9) as room:
        _an, *crowd = room.start(seated=1, computers=3).players
        crowd[-1].in_private().say("/help")
        for _ in range(3):
            crowd[0].say("/help")
        assert [len(player.say("/stats")) for player in crowd] == [1] * 5 + [0] * 3
        assert crowd[-1].in_private().sees[-1].text == HELD_BACK


def test_forget_is_answered_in_private_if_telegram_refuses_the_group(room):
    an = room.players[0]
    private = an.in_private()
    private.say("/help")
    room.telegram.group_limit = 0
    assert an.say("/forget") == []
    assert "erased" in private.tap("Erase my records", private.sees[-1]).text


def test_another_games_command_asks_whether_to_change(an):
    an.start("Thirteen")
    assert an.say("/thirteen")[-1] is an.table
    (asked,) = an.say("/rummy deals 6")
    assert asked.text.startswith("You are in the middle of Thirteen. End it?")
    an.tap("End it", asked)
    assert "6 deals for chips" in an.table.text and "Deal" in labels(an.table)


def test_help_and_the_menu_lead_to_the_lessons(room):
    in_group, an = room.players[0], room.alone()
    assert "/learn – Teach me a game, in a short lesson" in an.say("/help")[0].text
    in_group.tap("Teach me", in_group.say("/learn")[0])
    assert labels(an.sees[-1]) == labels(an.say("/learn")[0])
    an.tap("Teach me Ramee", an.sees[-1])
    assert "Step 1" in an.hand.text


@pytest.mark.parametrize("text", ["{link}", "Come and play!\n{link}.", "/join {link}", "/start {link}"])
def test_a_pasted_invite_link_is_followed(room, text):
    link = room.invite(seated=1)
    binh = room.players[1]
    binh.say(text.format(link=link.replace("https://", "") if "!" in text else link))
    assert room.stored().seat_of(binh.id)


def test_so_is_a_forwarded_one_but_a_forwarded_command_is_not_obeyed(room):
    link, binh = room.invite(seated=1), room.players[1]
    for text in (link, "/leave"):
        update = room.telegram.say(binh.person, binh.chat, text)
        update["message"]["forward_origin"] = {"type": "hidden_user"}
        room.deliver(update)
    assert room.stored().seat_of(binh.id) and "/invite" in binh.sees[-1].text


@pytest.mark.parametrize(("kind", "answers"), [("sticker", 1), ("write_access_allowed", 0)])
def test_a_sticker_gets_the_help_and_a_service_message_nothing(room, an, kind, answers):
    update = room.telegram.say(an.person, an.chat, "x")
    del update["message"]["text"]
    update["message"][kind] = {}
    room.deliver(update)
    assert len(an.sees) == answers


def test_an_unknown_command_that_names_the_bot_gets_the_help(room):
    assert "/thirteen" in room.players[0].say("/poker@ThirteenBot")[0].text
    assert room.players[0].say("/poker") == []


def test_a_hand_says_why_a_joker_cannot_be_taken():
    with open_room(2, env=WITH_PAGE) as room:
        room.start("/rummy")
        why = "A discarded joker cannot be taken."
        for _turn in range(20):
            mover = room.mover
            mover.tap("My hand", room.table)
            assert why not in mover.hand.text
            mover.play(DRAW_STOCK)
            view = room.stored().view(room.stored().mover)
            card = max(view.hand, key=lambda card: is_joker(card, view.wild))
            mover.play(Move("discard", card))
            if is_joker(card, view.wild):
                break
        room.mover.tap("My hand", room.table)
        assert why in room.mover.hand.text
        assert why in str(Page(room, room.mover.person).look()["deal"]["choice"])


@pytest.mark.slow
def test_a_result_says_why_rejoining_is_closed():
    with open_room(3, env=WITH_PAGE) as room:
        an = room.start("/rummy 101", choices=[*COSTLY_DROP, "Rejoin up to", *["−10"] * 7]).players[0]
        room.mover.play(DROP)
        room.mover.play(DRAW_STOCK)
        room.play_deal(think=0)
        why = "Rejoining is closed once anybody who is still in has more than 9."
        assert why in room.table.text and why in Page(room, an.person).look()["notes"]


@pytest.mark.slow
def test_or_that_somebody_has_rejoined_once_already():
    with open_room(3) as room:
        an = room.start("/rummy 201", choices=[*COSTLY_DROP, *["+10"] * 9]).mover
        an.play(DROP)
        room.play_deal(think=0)
        an.tap("Rejoin")
        room.next_deal(an)
        while room.mover is not an:
            room.mover.play()
        an.play(DROP)
        room.play_deal(think=0)
        assert "An has rejoined once already, and cannot again." in room.table.text


def test_the_add_to_group_link_is_answered_where_the_bot_is_already_at_home(game):
    assert "/thirteen" in game.players[0].say("/start@ThirteenBot play")[0].text


def test_closing_a_groups_lobby_from_the_private_chat_is_answered_there(room):
    chi = room.start(seated=2).players[2]
    open_another(room, chi)
    assert texts(chi.in_private().say("/end")) == ["You have ended the game."]
