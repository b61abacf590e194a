import pytest

from bot.chat.delivery.calls import EditHand
from bot.chat.messages import Address
from bot.chat.screen import PrivateScreen
from bot.games.cards import faces
from tests.room import labels, open_room
from tests.secrecy import Watchman, cards_in


def cards_of(room, player):
    table = room.stored()
    return faces(table.view(table.seat_of(player.id)).hand)


def test_my_hand_always_sends_a_new_message_and_takes_the_old_away(game):
    binh = game.players[1]
    old = binh.hand
    binh.tap("My hand")
    (new,) = [message for message in binh.sees if message.receiver]
    assert new.serial != old.serial
    assert (new.text, new.buttons) == (old.text, old.buttons)


def test_the_private_chat_shows_the_same_hand_and_plays_from_it(game):
    mover = game.mover
    in_group = mover.hand
    mover.tap("In private chat")
    in_private = mover.in_private(home=game.home)
    assert in_private.hand.text == f"Thirteen · Friday cards\n\n{in_group.text}"
    assert in_private.hand.buttons == in_group.buttons
    assert mover.hand is None

    in_private.play()
    assert game.mover is not mover
    assert "Your hand" in in_private.hand.text


def test_a_hand_in_the_private_chat_is_told_the_result():
    with open_room(1) as room:
        room.start(computers=1)
        room.mover.tap("In private chat")
        an = room.mover.in_private(home=room.home)
        while room.stored().mover:
            an.play()
        assert an.sees[-1].text.startswith(room.table.text)


def test_peek_shows_the_cards_in_a_pop_up(game):
    answer = game.players[2].tap("Peek")
    assert answer.alert
    assert cards_of(game, game.players[2]) in answer.text


def test_an_onlooker_is_shown_no_cards():
    with open_room(5) as room:
        room.start(seated=4)
        for label in ("My hand", "Peek"):
            assert "no seat" in room.players[4].tap(label).text
        assert room.players[4].hand is None


def test_a_server_that_publishes_ephemeral_messages_publishes_no_card(room):
    room.telegram.knows_ephemeral = False
    room.after_each.append(Watchman(room))
    room.start()
    answer = room.mover.tap("My hand")
    assert answer.alert
    assert cards_of(room, room.mover) in answer.text
    room.wait(4)
    (table,) = room.public()
    assert not cards_in(table.text)
    assert "An, Binh, Chi, Dev: tap My hand" in table.text


def test_a_hand_cannot_be_addressed_to_a_public_message_or_another_person():
    for address in (Address(-100, 5), Address(-100, 5, receiver=8), Address(8, 5)):
        with pytest.raises(ValueError, match="owner"):
            EditHand("hand 7", address, PrivateScreen("3♠", owner=7))


def test_whoever_has_no_hand_open_is_told_on_the_table(room):
    an, binh, *_ = room.players
    an.say("/thirteen")
    binh.say("/join")
    an.tap("Deal")
    assert "Binh: tap My hand" in room.table.text
    binh.tap("My hand")
    room.wait(4)
    assert "tap My hand" not in room.table.text


def test_an_ephemeral_command_opens_the_hand_and_a_public_one_offers_the_button(game):
    an = game.players[0]
    assert an.say("/hand", ephemeral=True) == [an.hand]
    (offer,) = an.say("/hand")
    assert labels(offer)[0] == "My hand"
    old = an.hand
    an.tap("My hand", offer)
    assert an.hand.serial != old.serial
    assert len(game.public()) == 1


@pytest.mark.slow
def test_the_game_is_playable_when_late_edits_are_refused(room):
    room.telegram.late_edit_after = 5
    room.after_each.append(Watchman(room))
    room.start().play_deal(think=6)
    assert "🏆" in room.table.text


def test_a_hand_left_above_later_messages_moves_down_with_its_owners_next_move(game):
    game.play_deal()
    game.players[0].tap("Change setup")
    game.players[0].tap("Deal")
    for _ in range(4):
        game.mover.play()
    assert all(player.sees[-1] == player.hand for player in game.players)
