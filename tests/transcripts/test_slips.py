"""After any tap, and when a message arrives, what lands under the finger is harmless."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from bot.chat.buttons import Press, Verb
from engine.ramee import DROP
from infra.storage.items import chat_key
from tests.fingers import spots, under
from tests.room import labels, open_room

MOVES = (Verb.MOVE, Verb.SHORTCUT, Verb.MOVE_AHEAD)


@contextmanager
def undone(room, player):
    """Whatever happens in the block is taken back: the table, the alarms and everybody's messages."""
    key = chat_key(player.home, f"table#{room.topic}")
    item, alarms, now = room.store.get(key), list(room.alarms), room.now
    chats = [(chat, dict(chat.history), dict(chat.reachable)) for chat in room.telegram.chats.values()]
    yield
    room.store.put(key, replace(item, version=room.store.get(key).version + 1))
    room.alarms[:], room.now = alarms, now
    for chat, history, reachable in chats:
        chat.history, chat.reachable = history, reachable


def what_counts(player):
    table = player.stored()
    seats = [
        (seat.id, seat.is_taken, seat.ahead, seat.points) for seat in table.seats if not seat.is_computer
    ]
    return table.deal and (table.deal.stamp, table.deal.moves), [seat for seat in seats if seat[1]]


def double_tap_everything(room, player):
    """Gives how many buttons were tried."""
    tried = [each for each in spots(player) if "callback_data" in each[1]]
    for message, button, places in tried:
        with undone(room, player):
            player.tap(button, message)
            hits = {id(hit[1]): hit for spot in places if (hit := under(player, spot))}
            before = what_counts(player)
            for second_message, second in hits.values():
                if "callback_data" in second:
                    with undone(room, player):
                        player.tap(second, second_message)
                        assert what_counts(player) == before, (button["text"], second["text"], second_message)
    return len(tried)


def is_move(button):
    press = Press.parse(button.get("callback_data", ""))
    return bool(press) and press.verb in MOVES and button["text"] != "You lead"


def check_arrival(player, arrive):
    """A finger on its way to any button of the hand comes down on no other move."""
    aimed = [(button, places) for message, button, places in spots(player) if message == player.hand]
    arrive()
    for button, places in aimed:
        for _message, hit in filter(None, (under(player, spot) for spot in places)):
            is_same = hit["text"] == button["text"] or hit["text"][0] == button["text"][0] == "❓"
            assert is_same or not is_move(hit), (button["text"], hit["text"], player.hand)


TABLES = {
    "thirteen": ("/thirteen", 2, 2, ["Match: one deal", "Hints: off"]),
    "thirteen alone": ("/tienlen", 1, 2, ["Instant wins: on"]),
    "ramee": ("/rummy", 2, 0, ["Hints: off"]),
    "ramee unassisted": ("/ramee", 1, 1, ["Assistance: on"]),
    "house": ("/house", 2, 2, ["Hints: off"]),
}


@pytest.mark.parametrize(("command", "people", "computers", "choices"), TABLES.values(), ids=TABLES)
def test_a_second_tap_on_the_same_spot_makes_no_move_and_loses_no_seat(command, people, computers, choices):
    with open_room(people) as room:
        host = room.open_lobby(command, computers=computers, choices=choices)
        tried = sum(double_tap_everything(room, player) for player in room.players)
        host.tap("Deal")
        while mover := (table := room.stored()).mover:
            if mover.is_computer:
                room.wait(1)
                continue
            mover, move = room.mover, room.mover.easy_move()
            if table.counter % 3 == 0:
                check_arrival(mover, lambda: room.wait(30))
            tried += double_tap_everything(room, mover)
            if table.counter % 4 == 0:
                for player in room.players:
                    with undone(room, player):
                        if player.hand:
                            player.tap(player.hand.buttons[-1][0], player.hand)
                        tried += double_tap_everything(room, player)
            mover.play(move)
        tried += sum(double_tap_everything(room, player) for player in room.players)
        assert tried > 150


@pytest.mark.parametrize("command", ["/tienlen", "/rummy pool101", "/rummy twentyone"])
def test_a_second_tap_in_the_house_rules_deals_nothing_and_loses_no_seat(command):
    with open_room(2) as room:
        host = room.open_lobby(command, choices=["House rules"])
        assert "Back to the usual prices" in labels(room.table)
        assert sum(double_tap_everything(room, player) for player in room.players) > 30
        host.tap("◂ Rules")
        assert double_tap_everything(room, host) > 10


def test_a_second_tap_neither_rejoins_a_pool_nor_deals_past_the_chance():
    with open_room(3) as room:
        room.start("/rummy pool101", choices=["House rules", "First drop", *["+10"] * 9])
        out = room.mover
        out.play(DROP)
        while room.stored().mover:
            mover, move = room.mover, room.mover.easy_move()
            if move.verb == "declare":
                double_tap_everything(room, mover)
            mover.play(move)
        assert "Rejoin" in labels(out.table)
        assert all(double_tap_everything(room, player) for player in room.players)


def test_a_second_tap_in_the_private_chat_makes_no_move(room):
    an = room.players[0].in_private()
    an.say("/thirteen")
    double_tap_everything(room, an)
    an.tap("Deal")
    while mover := an.stored().mover:
        if mover.is_computer:
            room.wait(1)
        else:
            assert double_tap_everything(room, an)
            an.play()


def again(player, label):
    """Tap a button of the hand, and then the same spot. Gives the label that the second tap hit."""
    message, button, (spot, *_) = next(each for each in spots(player) if each[1] == player.hand.button(label))
    player.tap(button, message)
    if hit := under(player, spot):
        player.tap(hit[1], hit[0])
    return hit and hit[1]["text"]


def test_a_double_tap_on_a_play_does_nothing_more(game):
    assert again(game.mover, "Play") in (None, "· · ·")
    assert len(game.stored().deal.moves) == 1


def test_a_double_tap_on_clear_only_clears(game):
    game.mover.play()
    mover = game.mover
    mover.tap(labels(mover.hand)[-1])
    again(mover, "Clear")
    assert (game.mover, "Clear" in labels(mover.hand)) == (mover, False)


def test_a_double_tap_on_lay_and_more_lays_one_set(room):
    room.start("/house").mover.play()
    again(room.mover, ", and more")
    assert sum(move.startswith("lay") for move in room.stored().deal.moves) == 1


def test_the_notice_of_a_removal_brings_no_other_move_under_a_finger(game):
    game.mover.play()
    host, gone = game.players[0], game.players[3]
    (menu,) = host.say("/remove", ephemeral=True)
    assert game.mover not in (host, gone)
    check_arrival(game.mover, lambda: host.tap(f"Drop {gone.name}", menu))


def test_somebody_who_is_picking_cards_finds_no_move_there_when_the_mention_goes(game):
    picker = game.players[(game.players.index(game.mover) + 1) % 4]
    game.wait(30)
    picker.tap(labels(picker.hand)[-1])
    aimed = [
        spot
        for _message, button, places in spots(picker)
        if "|p|" in button.get("callback_data", "")
        for spot in places
    ]
    game.mover.play()
    assert game.mover is picker
    assert not any(is_move(hit[1]) for spot in aimed if (hit := under(picker, spot)))


def test_the_gap_goes_once_another_person_has_moved(game):
    opener = game.mover
    opener.play()
    assert "· · ·" in labels(opener.hand)
    while game.mover is not opener:
        game.mover.play()
    assert "· · ·" not in labels(opener.hand)


def test_leave_asks_during_a_match_and_stay_brings_the_hand_back(game):
    mover = game.mover
    cards = labels(mover.hand)[-13:]
    mover.tap("Leave")
    assert game.stored().seat_of(mover.id)
    question = mover.sees[-1]
    assert (question.receiver, labels(question)) == (mover.person, ["Leave the match", "Stay"])
    assert mover.tap("Stay", question).text == "You keep your seat."
    assert labels(mover.hand)[-13:] == cards


def test_where_the_question_cannot_be_shown_leave_names_the_command(game):
    game.telegram.knows_ephemeral = False
    assert "/leave" in game.mover.tap("Leave").text
    assert len(game.stored().people) == 4


def test_commands_that_give_up_a_seat_or_a_game_are_never_links(game):
    binh = game.players[1]
    for command in ("/help", "/end"):
        html = binh.say(command)[0].html
        assert html.count("/leave") + html.count("/end") == html.count("<code>/") > 0


def test_an_unchecked_declaration_has_its_own_button_and_asks(room):
    room.start("/ramee", seated=2, choices=["Assistance: on"])
    an = room.mover
    an.play()
    an.tap(labels(an.hand)[-1])
    assert [label for label in labels(an.hand) if "Declare" in label] == ["Declare…"]
    an.tap("Declare…")
    assert "Declare, and lose 100 if wrong" in labels(an.hand)
    an.tap("Not yet")
    assert room.stored().deal.moves[1:] == ()


def test_forget_says_what_will_go_and_asks_only_its_sender(game):
    an, binh = game.players[:2]
    game.play_match()
    (question,) = binh.say("/forget")
    assert "standings in every chat" in question.text
    assert "somebody else" in an.tap("Erase my records", question).text
    assert binh.tap("Keep them", question).text == "Nothing was erased."
    assert "Nobody was erased" in binh.say("/forget An")[0].text
    assert all(name in an.say("/top")[0].text for name in ("An", "Binh"))
