"""The score sheet stays exact and small however long the evening is."""

from collections import Counter
from random import Random

from bot.chat.changes import apply_intent
from bot.chat.ids import TableId
from bot.chat.screens.score import score_page
from bot.chat.state import ChatState
from bot.table import intents
from bot.table.sheet import MOST_COLUMNS, MOST_ROWS, Column, Sheet
from bot.words.text import LANGUAGES, length, speaking
from infra.storage.formats import pack, unpack

WIDE_NAMES = ["".join(chr(0x20000 + 977 * n + 31 * at) for at in range(12)) for n in range(40)]


def test_merged_rows_and_a_shared_last_column_lose_no_point():
    random, sheet, totals = Random(1), Sheet("ramee", "points"), Counter()
    for _ in range(500):
        players, scores = random.sample(range(1, 41), 6), [-random.randint(2, 80) for _ in range(5)]
        scores.append(-sum(scores))
        totals.update(dict(zip(players, scores, strict=True)))
        sheet = sheet.with_deal([Column(n, WIDE_NAMES[n - 1]) for n in players], scores, [0] * 6)
    assert (sheet.deals, len(sheet.rows), len(sheet.columns)) == (500, MOST_ROWS, MOST_COLUMNS + 1)
    assert all(totals[sheet.columns[n].id] == total for n, total in sheet.ranked() if sheet.columns[n].id)
    assert sum(total for _, total in sheet.ranked()) == 0
    assert [row.deals for row in sheet.rows[-16:]] == [1] * 16
    chat = ChatState.new(TableId(-5), -5, 0)
    chat.table.sheets = [sheet] * 3
    for language in LANGUAGES:
        with speaking(language):
            assert length(score_page(chat).text) <= 4096


def test_after_500_deals_the_stored_table_is_under_8_kb_and_the_score_fits_a_message():
    random, chat = Random(2), ChatState.new(TableId(-(10**12) - 5), -(10**12) - 5, 0)
    people = [intents.Person(random.randrange(10**10), name) for name in WIDE_NAMES[:10]]
    largest = 0

    def do(intent):
        apply_intent(chat, intent, 1_800_000_000, random.randbytes(32))
        chat.unfiled, chat.notices = [], chat.notices[-1:] * bool(chat.live_result)  # as delivery leaves them

    do(intents.Open(people[0], "ramee", "points"))
    do(intents.SetRotation(people[0], True))
    for person in people[1:]:
        do(intents.Join(person))
    do(intents.Deal(people[0]))
    for _ in range(64):
        chat.remember(random.randrange(10**9))
    while True:
        # Drops make a deal short, and the last deal is played out so that its own size counts too.
        while mover := chat.table.mover:
            view = chat.table.view(mover)
            moves = [move for move in view.moves if str(move) == "drop" and chat.table.deal.number < 500]
            move = moves[0] if moves and random.random() < 0.8 else chat.table.game.safe_move(view)
            do(intents.Play(intents.Person(mover.id), move, chat.table.counter))
        largest = max(largest, len(pack(chat)))
        if chat.table.deal.number == 500:
            break
        do(intents.DealAgain(intents.Person(chat.table.seats[0].id), chat.table.counter))
    assert largest < 8000 and unpack(ChatState, pack(chat)) == chat
    assert length(score_page(chat).text) <= 4096
    assert sum(total for _, total in chat.table.sheets[-1].ranked()) == 0
