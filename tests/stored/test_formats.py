"""What any release stored opens whole today, and plays on by the buttons and alarms that it left."""

import json
import re
import zlib
from dataclasses import replace
from unittest import mock

import pytest

from bot.app.documents import chat_key
from bot.app.formats import FORMAT, BadFormat, NewerFormat, pack, unpack
from bot.app.ports import Item
from bot.app.stored import StoredTable
from bot.chat.buttons import Verb
from bot.table.deal import MadeBy
from bot.table.state import Phase
from engine import GAMES, record
from tests.engine.test_options import add_an_option
from tests.room import labels, open_room, presses
from tests.sampling import only_in_full
from tests.secrecy import Watchman
from tests.stored.samples import FIRST_SCENES, FOLDER, SCENES, thawed

FORMATS = range(1, FORMAT + 1)


@pytest.fixture(params=FORMATS, ids="format-{}".format)
def sample(request):
    return lambda scene: thawed(FOLDER / f"format-{request.param}" / f"{scene}.json")


def stored_json(number, scene):
    items = json.loads((FOLDER / f"format-{number}" / f"{scene}.json").read_text("utf-8"))["items"]
    return next(item["body"] for item in items if "table" in item["body"])


def deflated(item):
    return zlib.compress(json.dumps(item).encode())


def finish(room):
    room.after_each.append(Watchman(room))
    room.after_each[-1].calls_read = len(room.telegram.calls)
    room.play_match(think=0)
    assert "🏆" in room.table.text
    room.players[0].tap("Record", room.table)
    assert record.read(room.players[0].sees[-1].file.content.decode()).scores


def test_every_format_has_every_sample():
    for number in FORMATS:
        scenes = FIRST_SCENES if number == 1 else SCENES
        assert {stored_json(number, scene.__name__)["format"] for scene in scenes} == {number}


@pytest.mark.slow
@pytest.mark.parametrize("scene", ["thirteen", "ramee", "house"])
def test_a_deal_plays_on_by_its_old_buttons(sample, scene):
    with sample(scene) as room:
        mover, before = room.mover, room.stored().deal
        offer = next(button for button, press in presses(mover.hand) if press.verb is Verb.MOVE)
        assert mover.tap(offer, mover.hand).text.startswith("You ")
        after = room.stored().deal
        assert after.history[: len(before.history)] == before.history != after.history
        finish(room)


def test_an_upgraded_deal_knows_whose_each_move_was(sample):
    with sample("ramee") as room:
        seats = [(played.seat, played.by) for played in room.stored().deal.history[:6:2]]
        assert seats == [(0, MadeBy.OWNER), (1, MadeBy.OWNER), (2, MadeBy.COMPUTER)]


def test_picks_a_pass_ahead_and_the_old_alarm_still_hold(sample):
    with sample("thirteen") as room:
        an, binh, chi = room.players[:3]
        made = len(room.stored().deal.moves)
        picks = [button for button, press in presses(chi.hand) if press.verb is Verb.PICK and press.detail]
        assert chi.tap(picks[1]).text.count(" ") == 2  # "Picked:" and two cards
        assert "Undo pass" in labels(an.hand)
        room.wait(room.stored().clock.turn.began + 119 - room.now)
        assert len(room.stored().deal.moves) == made
        room.wait(1)
        assert room.stored().deal.history[made] == (1, "pass", MadeBy.CLOCK)
        assert room.mover is not binh


def test_a_game_in_the_private_chat_plays_on(sample):
    with sample("private") as room:
        an = room.players[0].in_private()
        while mover := an.stored().mover:
            room.wait(1) if mover.is_computer else an.play()
        assert "🏆" in an.table.text


@pytest.mark.slow
def test_a_lobby_keeps_its_choices_and_is_dealt(sample):
    with sample("lobby") as room:
        assert room.players[2].tap("Join").text == "You have a seat."
        assert "party · 45 s a turn" in room.table.text
        room.players[0].tap("Deal")
        assert "first to 5" in room.table.text
        finish(room)


@pytest.mark.slow
def test_a_match_between_deals_keeps_its_totals_and_its_promised_seat(sample):
    with sample("between_deals") as room:
        result = room.table
        room.players[0].tap("Next deal", result)
        seats = [(seat.name, seat.points) for seat in room.stored().seats]
        assert seats == [("An", 1), ("Binh", 0), ("Chi", 2), ("Esha", 0)]
        assert re.search("Dev takes the deal|takes the deal for Dev", room.public()[0].text)
        assert labels(room.public()[0]) == ["Review", "Record"]
        finish(room)


@pytest.mark.slow
def test_a_pause_lasts_until_it_is_resumed(sample):
    with sample("paused") as room:
        room.wait(600)
        assert "paused" in room.mover.tap(room.mover.hand.button("Pass")).text
        assert "Binh paused" in room.players[0].say("/table")[0].text
        room.players[2].tap("Resume", room.table)
        finish(room)


@pytest.mark.slow
def test_standings_a_record_and_a_profile_are_read(sample):
    with sample("over") as room:
        an, binh, _, dev, _ = room.players
        result = room.table
        assert "1. Binh · 1120 · won 1 of 1" in an.say("/top")[0].text
        assert "Bombs: 1\nBest hand: 3♠ 3♦ 4♠ 4♣ 5♣ 5♥" in binh.say("/stats")[0].text
        an.tap("Record", result)
        text = an.sees[-1].file.content.decode()
        assert (record.read(text).scores, "# Seat 1: Binh" in text) == ((0, 1, 0, 0), True)
        assert "Tiến Lên" in dev.in_private().say("/stats")[0].text
        an.tap("Rematch", result)
        if room.stored().phase is Phase.LOBBY:  # format 1 sealed no deal for a rematch
            an.tap("Deal")
        finish(room)
        assert sum(wins.count for wins in room.stored().evening) == 2


def test_a_result_that_was_still_pending_is_posted_and_counted(sample):
    with sample("undelivered") as room:
        room.wait(60)
        an, best = room.players[0], max(room.stored().seats, key=lambda seat: seat.points)
        winner = next(player for player in room.players if player.id == best.id)
        assert f"🏆 {winner.name} wins" in room.table.text
        assert sum(bool(message.file) for message in an.sees) == 1
        assert f"Best hand: +{best.points}" in winner.say("/stats")[0].text
        an.tap("Change setup")
        assert room.stored().phase is Phase.LOBBY


@pytest.mark.slow
@pytest.mark.parametrize("number", FORMATS[1:])
def test_an_endless_match_a_pool_and_a_table_by_link_play_on(number):
    with thawed(FOLDER / f"format-{number}" / "evening.json") as room:
        assert len(room.stored().lobby.waiting_list) == 1
        room.play_match()
        assert "3 deals" in room.players[0].say("/score")[0].text
    with thawed(FOLDER / f"format-{number}" / "pool.json") as room:
        assert "Back in: An" in room.players[0].say("/score")[0].text
        room.players[1].tap("Next deal")
        assert len(room.stored().players) == 3
    with thawed(FOLDER / f"format-{number}" / "by_link.json") as room:
        room.move_to_private_chats()
        room.play_match()
        assert "🏆" in room.players[2].table.text


def format_2(scene):
    return thawed(FOLDER / "format-2" / f"{scene}.json")


def test_a_lesson_goes_on_from_its_second_step():
    with format_2("lesson") as room:
        an = room.alone()
        assert "Step 2 of 6" in an.hand.text
        while room.stored().mover:
            an.tap(next(key for row in an.hand.buttons for key in row if key.get("style") == "success"))
            room.wait(3)
        assert labels(an.sees[-1]) == ["Play Ramee now"]


def test_a_deal_of_the_day_counts_whether_it_was_half_played_or_not_yet_counted():
    with format_2("daily") as room:
        an, binh = room.players[0].in_private(), room.players[1].in_private()
        assert "Streak: 1 day" in binh.say("/daily")[0].text
        assert "Played 1" in binh.say("/stats")[0].text
        room.alone()
        room.play_deal()
        assert "Streak: 1 day" in an.say("/daily")[0].text


@pytest.mark.parametrize(
    ("scene", "unsent"),
    [
        ("calls", ["Esha: a table is open."]),
        ("removed", ["An removed Chi", "An ended the game."]),
        ("finished", ["Thirteen · deal 1", "🏆 Binh wins"]),
    ],
)
def test_what_telegram_had_yet_to_take_is_sent_once(scene, unsent):
    with format_2(scene) as room:
        assert not any(unsent[-1] in message.text for message in room.public())
        room.wait(130)
        seen = [message.text for message in room.players[4].sees]
        assert [sum(part in text for text in seen) for part in unsent] == [1] * len(unsent)


def test_an_endless_match_that_had_ended_uncounted_is_counted():
    with format_2("finished") as room:
        room.wait(10)
        assert "all time\n1. Binh · 1130 · won 1 of 1" in room.players[0].say("/top")[0].text


def test_a_supergroups_pointer_was_a_bare_id():
    with open_room() as room:
        room.store.put(chat_key(-1007, "home"), Item(b"-7", 1))
        assert room.app.home_of(-1007) == -7


def test_a_match_and_its_records_keep_their_rules_when_a_preset_changes(sample):
    presets = GAMES["thirteen"].presets
    retuned = replace(presets["southern"], bomb_ladder=False, seats=range(2, 4))
    with sample("between_deals") as room, mock.patch.dict(presets, southern=retuned):
        result, an = room.table, room.players[0]
        an.tap("Next deal", result)
        assert room.stored().deal.state.rules.bomb_ladder
        an.tap("Record", result)
        assert record.read(an.sees[-1].file.content.decode()).rules.bomb_ladder


@pytest.mark.slow
@pytest.mark.parametrize("game", ["ramee", *only_in_full("thirteen", "house")])
def test_a_table_plays_on_after_its_game_gains_an_option(sample, game, monkeypatch):
    add_an_option(GAMES[game], monkeypatch)
    with sample(game) as room:
        room.mover.play()
        assert room.stored().rules.added == 7
        finish(room)


def test_a_table_comes_back_as_it_went_at_every_step():
    with open_room() as room:
        chats = []
        room.after_each.append(lambda: chats.append(room.item()))
        room.start().play_deal()
    assert len(chats) > 20
    for chat in chats:
        assert unpack("table", StoredTable, pack("table", chat)) == chat
        assert len(pack("table", chat)) < 3500


@pytest.mark.parametrize(
    "damage",
    [
        lambda chat: chat["table"].update(seats=[]),
        lambda chat: chat["table"].update(version="7"),
        lambda chat: chat["table"]["choices"].update(game="bridge"),
        lambda chat: chat["chat"]["players"]["1001"].update(picked=[40]),
        lambda chat: chat["table"]["clock"].pop("turn"),
        lambda chat: chat["table"]["match"]["deal"]["cards"].update(state=None),
        lambda chat: chat["table"]["match"]["deal"].update(history=[[0, "pass", "nobody"]]),
        lambda chat: chat["table"]["match"].update(seat_map=[0, 1, 2, 9]),
        lambda chat: chat["table"]["seats"].pop(),
        lambda chat: chat["chat"]["players"].popitem(),
    ],
)
def test_damage_is_noticed(damage):
    item = stored_json(FORMAT, "thirteen")
    damage(item["table"])
    with pytest.raises(BadFormat):
        unpack("table", StoredTable, deflated(item))


@pytest.mark.parametrize("change", [{"seats": []}, {"game_name": "bridge"}, {"deal": {}}, {"turn": None}])
def test_damage_in_an_older_format_is_noticed(change):
    item = stored_json(1, "thirteen")
    item["table"] |= change
    with pytest.raises(BadFormat):
        unpack("table", StoredTable, deflated(item))


@pytest.mark.parametrize(
    "change",
    [
        lambda item: item.update(format=FORMAT + 1),
        lambda item: item["table"]["table"].update(added=1),
        lambda item: item["table"]["table"]["match"]["deal"]["cards"]["state"]["rules"].update(added=1),
    ],
)
def test_what_a_later_release_wrote_is_told_from_damage(change):
    item = stored_json(FORMAT, "thirteen")
    change(item)
    with pytest.raises(NewerFormat):
        unpack("table", StoredTable, deflated(item))
