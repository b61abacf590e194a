"""The standings, counted again from the filed records alone."""

from itertools import zip_longest

from bot.chat.ids import TableId
from bot.chat.standings import record_file
from engine import GAMES, record
from infra.storage.books import Books


def check_standings(room):
    """For a chat that has played one match, which nobody left."""
    books, table = Books(room.store), room.stored()
    book = books.book(room.home, room.now)
    stamps = [int(key.sk.rpartition("#")[2]) for key in room.store.keys(f"chat#{room.home}", "record#")]
    assert len(stamps) == table.deal.number, "a deal has no record"
    totals = []
    for stamp in sorted(stamps):
        filed = books.record(TableId(room.home), stamp, room.now)
        played = record.read(record_file(filed, stamp, book).text)
        # A latecomer adds a seat.
        totals = [total + score for total, score in zip_longest(totals, played.scores, fillvalue=0)]
    *_, last_state = record.replay(played)
    places = GAMES[filed.game].match_places(last_state, totals, len(stamps))
    expected = {
        number: (1, int(place == 1)) for number, place in zip(filed.seats, places, strict=True) if number > 0
    }
    careers = {member.number: member.games[filed.game] for member in book.members}
    tallies = {
        number: career.all_time if len(expected) > 1 else career.alone for number, career in careers.items()
    }
    assert {number: (tally.played, tally.won) for number, tally in tallies.items()} == expected, "a miscount"
