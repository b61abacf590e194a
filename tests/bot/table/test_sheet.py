"""The score sheet stays exact and small however long the evening is."""

from collections import Counter
from random import Random

import pytest

from bot.app.context import apply_intent
from bot.app.formats import pack, unpack
from bot.app.stored import StoredTable
from bot.chat.chat import Chat
from bot.features.play.help import score_page
from bot.table.ids import TableId
from bot.table.intents import Person
from bot.table.lobby import DealAgain, Open, StartMatch
from bot.table.moves import Play
from bot.table.options import SetRotation
from bot.table.seats import Join
from bot.table.sheet import MOST_ROWS, Column, Sheet
from bot.text import LANGUAGES, length, speaking

WIDE_NAMES = ["".join(chr(0x20000 + 977 * n + 31 * at) for at in range(12)) for n in range(40)]


def test_merged_rows_lose_no_point():
    random, sheet, totals = Random(1), Sheet("ramee", "points"), Counter()
    for _ in range(500):
        players, scores = random.sample(range(1, 41), 6), [-random.randint(2, 80) for _ in range(5)]
        scores.append(-sum(scores))
        totals.update(dict(zip(players, scores, strict=True)))
        sheet = sheet.with_deal([Column(n, WIDE_NAMES[n - 1]) for n in players], scores, [0] * 6)
    assert (sheet.deals, len(sheet.rows), len(sheet.columns)) == (500, MOST_ROWS, 40)
    assert all(totals[sheet.columns[n].id] == total for n, total in sheet.ranked())
    assert sum(total for _, total in sheet.ranked()) == 0
    assert [row.deals for row in sheet.rows[-16:]] == [1] * 16
    stored = StoredTable.new(TableId(-5), -5, 0)
    stored.table.sheets = [sheet] * 3
    for language in LANGUAGES:
        with speaking(language):
            assert length(score_page(Chat(stored)).text) <= 4096


@pytest.mark.slow
def test_after_500_deals_the_stored_table_is_under_8_kb_and_the_score_fits_a_message():
    random, stored = Random(2), StoredTable.new(TableId(-(10**12) - 5), -(10**12) - 5, 0)
    people = [Person(random.randrange(10**10), name) for name in WIDE_NAMES[:10]]
    largest = 0

    def do(intent):
        apply_intent(stored, intent, 1_800_000_000, random.randbytes(32))
        # As delivery and the subscribers leave them.
        stored.events = []
        stored.chat.announcements = stored.chat.announcements[-1:] * bool(Chat(stored).live_result)

    do(Open(people[0], "ramee", "points"))
    do(SetRotation(people[0], True))
    for person in people[1:]:
        do(Join(person))
    do(StartMatch(people[0]))
    for _ in range(64):
        stored.remember(random.randrange(10**9))
    while True:
        # Drops make a deal short, and the last deal is played out so that its own size counts too.
        while mover := stored.table.mover:
            view = stored.table.view(mover)
            moves = [move for move in view.moves if str(move) == "drop" and stored.table.deal.number < 500]
            move = moves[0] if moves and random.random() < 0.8 else stored.table.game.safe_move(view)
            do(Play(Person(mover.id), move, stored.table.version))
        largest = max(largest, len(pack("table", stored)))
        if stored.table.deal.number == 500:
            break
        do(DealAgain(Person(stored.table.seats[0].id), stored.table.version))
    assert largest < 8000 and unpack("table", StoredTable, pack("table", stored)) == stored
    assert length(score_page(Chat(stored)).text) <= 4096
    assert sum(total for _, total in stored.table.sheets[-1].ranked()) == 0
