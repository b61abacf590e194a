"""An item that is damaged, or newer than the bot, never locks a chat out."""

import json
import os
import re
import sqlite3
import zlib
from contextlib import closing

import boto3
import pytest

from bot.app.documents import KEPT_FOR, chat_key
from bot.app.formats import FORMAT
from bot.app.ports import Alarm, Item, Key
from bot.table.choices import Setup
from tests.room import Player, labels, open_room

JUNK = b"\x00junk"
NEWER = zlib.compress(json.dumps({"format": FORMAT + 1}).encode())


def spoil(room, key, body=JUNK):
    old = room.store.get(key)
    room.store.put(key, Item(body, old.version + 1 if old else 1))
    return room.store.get(key)


def set_aside(room):
    return room.store.keys(f"chat#{room.home}", "aside#")


@pytest.mark.slow
@pytest.mark.parametrize(("body", "word"), [(JUNK, "damaged"), (NEWER, "newer version")])
def test_an_unreadable_table_is_reported_and_left_until_somebody_starts_afresh(game, caplog, body, word):
    key, (an, binh, *_) = chat_key(game.home, "table#0"), game.players
    item = spoil(game, key, body)
    assert word in an.tap("My hand").text
    assert (an.sees[-1].receiver, labels(an.sees[-1])) == (an.person, ["Start afresh"])
    game.ring(Alarm(str(game.home), game.now))
    (offer,) = an.insist("/end")
    assert word in offer.text
    assert f"pk=chat#{game.home} sk=table#0" in caplog.text
    assert game.store.get(key) == item

    player = an if body == NEWER else binh
    player.tap("Start afresh", offer)
    assert (
        game.public()[-1].text == f"{player.name} started afresh. Send /thirteen@ThirteenBot to open a table."
    )
    (aside,) = set_aside(game)
    assert game.store.get(aside) == Item(body, item.version, int(game.now + KEPT_FOR))
    game.start().play_deal()
    assert "🏆" in game.table.text


def test_help_and_the_standings_do_not_need_the_table(game):
    game.play_match()
    spoil(game, chat_key(game.home, "table#0"))
    assert "/thirteen" in game.players[0].say("/help")[0].text
    assert "won 1 of 1" in game.players[0].say("/top")[0].text


def test_a_second_or_late_tap_harms_no_new_game_and_old_buttons_make_no_move(game):
    an, mover, old_hand = game.players[0], game.mover, game.mover.hand
    spoil(game, chat_key(game.home, "table#0"))
    (offer,) = an.say("/thirteen")
    an.tap("Start afresh", offer)
    game.start()
    deal = game.stored().deal
    assert "nothing was changed" in an.tap("Start afresh", offer).text
    assert "earlier turn" in mover.tap("Play", old_hand).text
    assert (game.stored().deal, len(set_aside(game))) == (deal, 1)


def test_only_people_in_that_chat_can_start_it_afresh(game):
    an = game.players[0]
    an.tap("In private chat")
    in_private = an.in_private(home=game.home)
    spoil(game, chat_key(game.home, "table#0"))
    assert "in that group" in in_private.tap(labels(in_private.hand)[1], in_private.hand).text
    data = an.say("/table")[0].button("Start afresh")["callback_data"]
    elsewhere = Player(game, an.person, game.telegram.group("Elsewhere", [an.person]))
    elsewhere.say("/thirteen")
    assert "does not work" in elsewhere.tap_data(data).text
    assert set_aside(game) == []


def test_a_topic_starts_afresh_by_itself():
    with open_room(forum=True) as room:
        here, there = room.players[0].in_topic(7), room.players[0].in_topic(9)
        there.say("/ramee")
        spoil(room, chat_key(room.home, "table#7"))
        here.tap("Start afresh", here.say("/thirteen")[0])
        assert "started afresh" in here.sees[-1].text
        assert "Join" in labels(here.say("/thirteen")[0])
        assert there.stored().is_on


def malform(room, on):
    """Writes a row with no usable version or expiry, and gives a function that reads any row's body and
    expiry.
    """
    if on == "moto":
        client, table = boto3.client("dynamodb"), os.environ["TABLE_NAME"]
        row = {"pk": {"S": f"chat#{room.home}"}, "sk": {"S": "table#0"}, "body": {"S": "scribble"}}
        client.put_item(TableName=table, Item=row)

        def raw(key):
            item = client.get_item(TableName=table, Key={"pk": {"S": key.pk}, "sk": {"S": key.sk}})["Item"]
            return item["body"]["S"], int(item["expires"]["N"])

        return raw

    def run(sql, *values):
        with closing(sqlite3.connect(os.environ["SQLITE_PATH"], isolation_level=None)) as database:
            return database.execute(sql, values).fetchone()

    run("INSERT INTO items VALUES (?, 'table#0', 'scribble', 'one', 'never')", f"chat#{room.home}")
    return lambda key: run("SELECT body, expires FROM items WHERE pk = ? AND sk = ?", *key)


@pytest.mark.parametrize("on", ["sqlite", "moto"])
def test_a_malformed_row_is_set_aside_with_an_expiry(on):
    with open_room(on=on) as room:
        raw, an = malform(room, on), room.players[0]
        an.tap("Start afresh", an.say("/thirteen")[0])
        (aside,) = set_aside(room)
        assert raw(aside) == ("scribble", room.now + KEPT_FOR)
        assert "Join" in labels(an.say("/thirteen")[0])


@pytest.mark.slow
def test_only_an_admin_starts_the_standings_afresh_and_old_records_name_nobody_new(game):
    an, binh = game.players[:2]
    game.play_match()
    result = game.table
    for name in ("book", f"member#{binh.id}"):
        spoil(game, chat_key(game.home, name))
    (offer,) = binh.say("/top")
    assert "standings are damaged" in offer.text
    assert "Only a group admin" in binh.tap("Start afresh", offer).text
    game.start().play_match()

    an.tap("Start afresh", offer)
    assert game.store.get(set_aside(game)[0]).body == JUNK
    game.wait(300)
    played = re.findall(r"(\w+) · \d+ · won \d of (\d)", an.say("/top")[0].text)
    assert dict(played) == {"An": "2", "Binh": "1", "Chi": "2", "Dev": "2"}
    an.tap("Record", result)
    assert "Binh" not in an.sees[-1].file.content.decode()


def test_text_that_is_not_utf8_is_a_malformed_row_too(game):
    with closing(sqlite3.connect(os.environ["SQLITE_PATH"], isolation_level=None)) as database:
        database.execute("UPDATE items SET body = body || 'x' WHERE sk = 'table#0'")
    an = game.players[0]
    an.tap("Start afresh", an.insist("/end")[0])
    assert "Join" in labels(an.say("/thirteen")[0])


def test_a_preset_that_a_rollback_took_away_gives_way_to_the_default(room):
    an = room.open_lobby()
    room.rewrite(lambda stored: stored.table.choices.setups.update(house=Setup("later")))
    assert "House Thirteen" in an.say("/house")[0].text


def test_only_an_admin_replaces_a_damaged_pointer_since_the_standings_go_with_it(room):
    an, binh = room.players[:2]
    spoil(room, chat_key(room.home, "home"))
    (offer,) = binh.say("/thirteen")
    assert "standings" in offer.text
    assert "Only a group admin" in binh.tap("Start afresh", offer).text
    an.tap("Start afresh", offer)
    assert "Join" in labels(an.say("/thirteen")[0])


@pytest.mark.slow
def test_a_damaged_profile_stops_no_game_and_only_its_owner_replaces_it(room):
    an, binh = room.players[:2]
    spoil(room, Key(f"person#{an.id}", "profile"))
    room.start().play_match()
    assert "An" in binh.say("/top")[0].text
    alone = an.in_private()
    (offer,) = alone.say("/stats")
    assert "does not work" in binh.tap_data(offer.button("Start afresh")["callback_data"]).text
    alone.tap("Start afresh", offer)
    assert "No finished match" in alone.say("/stats")[0].text
