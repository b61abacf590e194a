"""The Review button, the warnings in a hand, and reading every move."""

import json

import pytest

from bot.chat.buttons import Press, Verb, move_detail
from bot.words.games import WORDS
from bot.words.names import label
from bot.words.text import plain
from engine.thirteen import PASS
from tests.room import labels, open_room
from tests.secrecy import audience, cards_in


def passed_throughout(room):
    """An passes whenever that is allowed, and so loses. Gives An, and the result."""
    an = room.start(seated=1, computers=1, choices=["Instant wins: on"]).players[0]
    while table := room.stored().mover and room.stored():
        view = table.view(table.mover)
        an.play(PASS if PASS in view.moves else None)
    return an, room.table


def test_a_review_shows_the_position_the_better_move_and_why_to_its_player_alone(room):
    an, result = passed_throughout(room)
    calls = len(room.telegram.calls)
    an.tap("Review", result)
    review = an.sees[-1]
    assert review.receiver.id == an.id
    assert 1 <= review.text.count("Your move ") == review.text.count("💡") <= 3
    assert "Beat 🤖 Mai's" in review.text and "You chose: Pass\nBetter: Play " in review.text
    for call in room.telegram.calls[calls:]:
        assert audience(room.telegram, call) == an.id or not cards_in(
            json.dumps(call.params, ensure_ascii=False)
        )
    assert "for those who played" in room.players[1].tap("Review", result).text


@pytest.mark.parametrize("why", ["no ephemeral messages", "private hands"])
def test_it_goes_to_the_private_chat_where_a_group_cannot_keep_it_private(why):
    with open_room(env={"PRIVATE_HANDS": "true"} if why == "private hands" else {}) as room:
        room.start(seated=2, choices=["Pace"] * 2, computers=0)
        room.wait(1)
        for _ in range(200):
            if not (table := room.stored()).mover:
                break
            move = table.game.safe_move(table.view(table.mover))
            room.mover.tap_data(move_data(room, table, move), room.table)
        room.telegram.knows_ephemeral = why == "private hands"
        an, shown = room.players[0], len(room.public())
        link = an.tap("Review", room.table).url
        assert len(room.public()) == shown
        assert "Thirteen · Review" in an.in_private().follow(link)[0].text
        assert "for those who played" in room.players[2].in_private().follow(link)[0].text


def move_data(room, table, move):
    view = table.view(table.mover)
    return str(
        Press(room.chat_state().table_id, Verb.MOVE, table.counter, view.seat, move_detail(move, view.hand))
    )


@pytest.mark.parametrize("game", ["Thirteen", "Ramee", "House Thirteen"])
def test_there_is_nothing_to_find_for_somebody_who_took_every_hint(room, an, game):
    an.start(game)
    while (table := an.stored()).mover:
        if table.mover.is_computer:
            room.wait(1)
        else:
            an.play(table.deal.choice(table.view(table.mover), "hard"))
    an.tap("Review")
    assert "Nothing to find" in an.sees[-1].text


def test_moves_that_were_made_for_a_player_are_not_held_against_them(room):
    room.start(seated=2, choices=["Instant wins: on"])
    an, binh = room.players[:2]
    while mover := room.stored().mover:
        if mover.id == an.id:
            an.play()
        else:
            room.wait(30)
    binh.tap("Review", room.table)
    assert "no choice of your own" in binh.sees[-1].text


def test_an_old_result_is_still_reviewed_and_leads_back_to_the_hand(room):
    an, result = passed_throughout(room)
    an.tap("Rematch")
    an.tap("Review", next(message for message in an.sees if message.serial == result.serial))
    assert labels(next(message for message in an.sees if "· Review" in message.text)) == ["My hand"]


@pytest.mark.parametrize("hints", [True, False])
def test_a_hand_warns_only_where_there_are_hints(hints):
    with open_room(3) as room:
        room.start("/thirteen demla", choices=["Instant wins: on", *["Hints: off"] * hints])
        warned = due = 0
        while table := room.stored().mover and room.stored():
            found = WORDS["thirteen"].warnings(table.view(table.mover), list(map(label, table.players)), ())
            due, warned = due + bool(found), warned + ("⚠️" in room.mover.hand.text)
            room.mover.play()
    assert due and warned == due * hints


@pytest.mark.parametrize("command", ["/tienlen", "/rummy", "/house"])
def test_every_turn_can_be_read_during_the_deal_and_in_its_result(room, command):
    an = room.start(command, seated=1, computers=3).players[0]

    def turns():
        table = room.stored()
        log = WORDS[table.game.name].log(table.view(None), list(map(label, table.players)))
        return "\n".join(["Moves, latest first", *map(plain, reversed(log))])

    for _ in range(3):
        an.play()
    assert an.say("/moves")[0].text == turns()
    room.play_deal()
    assert turns()[:2000] in room.table.text
