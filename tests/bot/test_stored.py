import json
import zlib
from pathlib import Path

import pytest

from bot.standings.book import Book
from bot.standings.profile import Profile
from bot.standings.records import record_file
from bot.standings.results import DealRecord
from engine import record
from infra.storage.formats import FORMAT, NewerFormat, Unreadable, pack, unpack, unpack_value
from infra.storage.store import Item
from infra.storage.tables import chat_key
from tests.room import open_room

SAMPLES = sorted((Path(__file__).parent / "stored").glob("format-*-table-*.json"))


def stored(item):
    return zlib.compress(json.dumps(item).encode())


def test_a_table_comes_back_as_it_went_at_every_step():
    with open_room() as room:
        tables = []
        room.after_each.append(lambda: tables.append(room.stored()))
        room.start().play_deal()
    assert len(tables) > 20
    for table in tables:
        assert unpack(pack(table)) == table
        assert len(pack(table)) < 3500


def test_there_is_a_sample_of_each_format():
    assert {json.loads(path.read_text())["format"] for path in SAMPLES} == set(range(1, FORMAT + 1))


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_stored_in_mid_game_plays_on(path):
    item = json.loads(path.read_text())
    with open_room() as room:
        room.store.put(chat_key(room.home, "table#0"), Item(stored(item), 1))
        assert list(room.stored().deal.moves) == item["table"]["deal"]["moves"]
        for _ in range(500):  # past the message and update ids that the sample remembers
            room.telegram.say(room.players[0].person, room.chat, "/help")
        room.players[0].say("/table")
        room.play_match()
        assert "🏆" in room.table.text


@pytest.mark.parametrize(
    "damage",
    [
        lambda table: table.update(seats=[]),
        lambda table: table.update(counter="7"),
        lambda table: table.update(game_name="bridge"),
        lambda table: table.update(surprise=1),
        lambda table: table.pop("turn"),
        lambda table: table["deal"].update(state=None),
        lambda table: table["seats"].pop(),
    ],
)
def test_damage_is_noticed(damage):
    item = json.loads(SAMPLES[0].read_text())
    damage(item["table"])
    with pytest.raises(Unreadable):
        unpack(stored(item))


def test_a_newer_format_is_told_from_damage():
    with pytest.raises(NewerFormat):
        unpack(stored({"format": FORMAT + 1}))


def test_the_samples_of_a_book_a_record_and_a_profile_open_whole():
    def body(name):
        return stored(json.loads((SAMPLES[0].parent / f"format-1-{name}.json").read_text()))

    book, filed = unpack_value("book", Book, body("book")), unpack_value("record", DealRecord, body("record"))
    assert [(member.name, member.games["thirteen"].all_time.played) for member in book.members] == [
        ("An", 1),
        ("Binh", 1),
    ]
    assert sum(record.read(record_file(filed, 1, book).text).scores) == 1
    assert unpack_value("profile", Profile, body("profile")) == Profile("vi", [-1000000001003])
