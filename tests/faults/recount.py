"""The standings, counted again from the filed records alone."""

from collections import Counter

from bot.chat.ids import TableId
from bot.chat.standings import record_file
from engine import GAMES, record
from engine.game import places_by
from infra.storage.books import Books


def check_standings(room):
    """For a chat that has played one match, which nobody left."""
    books = Books(room.store)
    book = books.book(room.home, room.now)
    stamps = [int(key.sk.rpartition("#")[2]) for key in room.store.keys(f"chat#{room.home}", "record#")]
    table = room.stored()
    assert len(stamps) == (table.final.deals if table.final else table.deal.number), "a deal has no record"
    totals, lasted = Counter(), {}
    for number, stamp in enumerate(sorted(stamps), 1):
        filed = books.record(TableId(room.home, room.topic), stamp, room.now)
        played = record.read(record_file(filed, stamp, book).text)
        totals.update(dict(zip(filed.seats, played.scores, strict=True)))
        lasted |= dict.fromkeys(filed.seats, number)
    *_, last_state = record.replay(played)
    places = GAMES[filed.game].match_places(last_state, [*totals.values()], len(stamps), [*lasted.values()])
    if table.final:
        places = places_by([*totals.values()])
    elif places is None:  # a pool in which only computers are still in
        places = places_by([(lasted[number], total) for number, total in totals.items()])
    expected = {
        number: (1, int(place == 1 and places.count(1) == 1))
        for number, place in zip(totals, places, strict=True)
        if number > 0
    }
    careers = {member.number: member.games[filed.game] for member in book.members}
    tallies = {
        number: career.all_time if len(expected) > 1 else career.alone for number, career in careers.items()
    }
    assert {number: (tally.played, tally.won) for number, tally in tallies.items()} == expected, "a miscount"
