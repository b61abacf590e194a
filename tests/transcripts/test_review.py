"""The Review button, the warnings in a hand, and reading every move."""

import json
import re
import threading
import zlib
from unittest import mock

import pytest

from bot.app.documents import KEPT_FOR
from bot.app.ports import Item
from bot.chat.buttons import Press, Verb, move_detail
from bot.features.review.stored import CLAIM_SECONDS, ReviewDocument, StoredReview
from bot.games import WORDS
from bot.table.ids import TableId
from bot.text import plain
from bot.words.names import label
from engine import GAMES
from engine.game import Reason
from engine.review import MOST_JUDGED, Review, review
from engine.thirteen import PASS
from tests.pages import WITH_PAGE, Page
from tests.room import labels, open_room
from tests.secrecy import audience, cards_in


@pytest.fixture
def room():
    with open_room(env=WITH_PAGE) as room:
        yield room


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
    shown = an.sees[-1]
    assert shown.receiver.id == an.id
    assert 1 <= shown.text.count("Your move ") == shown.text.count("💡") <= 3
    assert "Beat 🤖 Mai's" in shown.text and "You chose: Pass\nBetter: Play " in shown.text
    for call in room.telegram.calls[calls:]:
        assert audience(room.telegram, call) == an.id or not cards_in(
            json.dumps(call.params, ensure_ascii=False)
        )
    assert "for those who played" in room.players[1].tap("Review", result).text


@pytest.fixture
def searches():
    with mock.patch("bot.features.review.review", side_effect=review) as counted:
        yield counted


def reviewed(player, result):
    player.tap("Review", result)
    return player.sees[-1].text


def review_keys(room):
    return room.store.keys(f"chat#{room.home}", "review#")


def test_a_review_is_worked_out_once_for_the_chat_the_page_and_every_language(room, searches):
    an, result = passed_throughout(room)
    first, page = reviewed(an, result), Page(room, an.person)
    assert reviewed(an, result) == first
    moves = page.post("review", turn=page.look()["turn"]).json["moves"]
    assert moves and all(move["title"] in first for move in moves)
    an.in_private().say("/language vi")
    assert "Xem lại" in reviewed(an, result) and an.sees[-1].text.count("💡") == len(moves)
    assert searches.call_count == 1


@pytest.mark.slow
def test_each_seat_has_its_own_which_names_nobody_and_expires_with_the_record(room, searches):
    room.start(seated=2, choices=["Instant wins: on"])
    room.play_deal()
    result, (an, binh) = room.table, room.players[:2]
    room.wait(3600)
    for player in (an, binh, an, binh):
        reviewed(player, result)
    assert sorted(call.args[3] for call in searches.call_args_list) == [0, 1]
    (_, record), keys = *room.store.items(f"chat#{room.home}", "record#"), review_keys(room)
    assert len(keys) == 2
    for key in keys:
        item = room.store.get(key)
        assert item.expires == record.expires
        assert set(json.loads(zlib.decompress(item.body))["review"]["found"]) == {"choices", "better"}
        assert not re.search(f"An|Binh|{an.id}|{binh.id}", f"{key.sk} {zlib.decompress(item.body)}")


def some_review(room):
    return ReviewDocument(room.store, TableId(room.home), 1, 0, int(room.now + KEPT_FOR))


def test_whoever_asks_while_it_is_being_worked_out_waits_for_it(room):
    found, second, is_waiting, is_saved = Review(5, ((3, "pass"),)), [], threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: second.append(some_review(room).once(lambda: Review(0, ()))))

    def work_out():
        other.start()
        assert is_waiting.wait(30)
        return found

    with mock.patch("time.sleep", lambda _: (is_waiting.set(), is_saved.wait(30))):
        assert some_review(room).once(work_out) == found
        is_saved.set()
        other.join()
    assert second == [found]


def test_it_is_taken_over_from_an_invocation_that_died(room):
    some_review(room).update(StoredReview.claim)
    began = room.now
    with mock.patch("time.sleep", room.telegram.sleep):
        assert some_review(room).once(lambda: Review(5, ())) == Review(5, ())
    assert room.now - began <= CLAIM_SECONDS
    assert some_review(room).get().found == Review(5, ())


def test_a_damaged_item_does_not_stop_a_review(room):
    an, result = passed_throughout(room)
    first, (key,) = reviewed(an, result), review_keys(room)
    room.store.put(key, Item(b"damaged", room.store.get(key).version + 1))
    assert reviewed(an, result) == first


def test_a_review_that_fails_says_so_and_the_next_tap_need_not_wait(room):
    an, result = passed_throughout(room)
    with mock.patch("bot.features.review.review", side_effect=ValueError):
        assert "I could not finish the review" in reviewed(an, result)
    with mock.patch("time.sleep", side_effect=AssertionError):
        assert "You chose: Pass" in reviewed(an, result)
    assert not any("looking over" in message.text for message in an.sees)


def test_a_review_that_cannot_be_edited_in_leaves_no_message(room):
    an, result = passed_throughout(room)
    refusal = {"ok": False, "error_code": 500, "description": "Internal Server Error"}
    room.telegram.fault = lambda method, _: refusal if method.startswith("edit") else None
    an.tap("Review", result)
    assert not any("· Review" in message.text for message in an.sees)


def test_a_move_with_no_reason_gives_way_to_the_next_and_the_verdict_stays_true(room):
    an, result = passed_throughout(room)
    coach = GAMES["thirteen"].coach
    with mock.patch.object(coach, "margin", return_value=1):
        before = re.findall(r"no\. (\d+)", reviewed(an, result))
    assert len(before) == 3
    for explained in (3, 1, 0):
        reasons = [None, *[Reason("goes out")] * explained, *[None] * MOST_JUDGED]
        with mock.patch.object(coach, "why_better", side_effect=reasons):
            text = reviewed(an, result)
        assert text.count("💡") == explained and re.findall(r"no\. (\d+)", text) != before
        assert {3: "Here are 3 moves", 1: "Here is 1 move", 0: "I see no plain reason"}[explained] in text
        assert "Nothing to find" not in text


def test_a_game_with_no_coach_offers_no_review(room):
    with mock.patch.object(type(GAMES["thirteen"]), "coach", None):
        an, result = passed_throughout(room)
        assert "Record" in labels(result) and "Review" not in labels(result)
        press = Press(room.table_id, Verb.REVIEW, room.stored().deal.version)
        assert an.tap_data(str(press), result).text == "That game has no Review."
        page = Page(room, an.person)
        assert not page.look()["hasReview"]
        assert page.post("review", turn=page.look()["turn"]).status == 409


@pytest.mark.slow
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
        Press(room.chat_state().table_id, Verb.MOVE, table.version, view.seat, move_detail(move, view.hand))
    )


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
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
