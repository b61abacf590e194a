"""The table by itself: intents in, and events or refusal codes out."""

import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from bot.structs import copy_of
from bot.table.deal import MadeBy
from bot.table.events import DealEnded, Moved
from bot.table.hosting import End
from bot.table.intents import Person, Tick
from bot.table.lobby import DealAgain
from bot.table.moves import Play
from bot.table.refusals import Code, Refusal
from bot.table.seats import Leave
from bot.table.state import Phase
from engine.game import MatchRules
from engine.thirteen import PASS
from tests.bot.table.evening import AN, BINH, CHI, PEOPLE, Evening

ALONE = """
import sys
from tests.bot.table.evening import PEOPLE, Evening

for game, switches in {"thirteen": {"target": 5}, "ramee": {"deals": 3}, "house": {}}.items():
    table = Evening(game, people=PEOPLE[:2], **switches).play_match().table
    print(game, table.phase, table.deal.number > 1, sum(wins.count for wins in table.evening))
outside = ("bot.chat", "bot.words", "infra", "telegram", "gettext", "html")
print([name for name in sys.modules if name.startswith(outside)])
"""


def test_a_whole_match_of_each_game_is_played_with_no_module_of_the_chat_loaded():
    run = subprocess.run(
        [sys.executable, "-c", ALONE], cwd=Path(__file__).parents[3], capture_output=True, text=True
    )
    assert run.stdout.splitlines() == [
        "thirteen over True 1",
        "ramee over True 1",
        "house over False 1",
        "[]",
    ], run.stderr


def refused(evening, intent):
    before = copy_of(evening.table)
    with pytest.raises(Refusal) as refusal:
        evening.do(intent)
    assert evening.table == before
    return refusal.value


def test_a_refusal_is_a_code_with_its_facts_and_changes_nothing():
    evening = Evening("thirteen")
    mover, turn = Person(evening.table.mover.id), evening.table.version
    illegal = refused(evening, Play(mover, PASS, turn))
    assert (illegal.code, illegal.detail, illegal.is_stale) == (
        Code.ILLEGAL_MOVE,
        "leader cannot pass",
        False,
    )
    assert refused(evening, Play(mover, PASS, turn - 1)).is_stale
    assert refused(evening, Play(Person(99), PASS, turn)).code is Code.NOT_IN_DEAL
    ending = refused(evening, End(BINH))
    assert (ending.code, ending.name) == (Code.ONLY_HOST_ENDS, "An")


def test_the_table_given_to_decide_is_left_as_it_was():
    evening = Evening("house")
    table, before = evening.table, copy_of(evening.table)
    evening.play_match()
    assert table == before


def test_a_deal_keeps_who_made_each_move():
    evening = Evening("thirteen", people=PEOPLE[:3], auto_pass=True, scoring="places", instant_wins=False)
    evening.do(Leave(CHI))
    evening.now += 120
    evening.do(Tick())
    evening.play_deal()
    history = evening.table.deal.history
    assert {played.by for played in history} == set(MadeBy)
    assert all((played.by is MadeBy.COMPUTER) == (played.seat == 2) for played in history)
    assert [
        (event.seat - 1, str(event.move), event.by) for event in evening.events if isinstance(event, Moved)
    ] == list(history)


def test_a_match_deals_in_only_the_seats_that_the_game_says_are_in():
    def all_but_binh_after_one_deal(self, totals, deals):
        return [0, 2, 3] if deals else [0, 1, 2, 3]

    with mock.patch.object(MatchRules, "seats_in", all_but_binh_after_one_deal):
        evening = Evening("thirteen", target=10, instant_wins=False)
        evening.play_deal()
        before = [seat.points for seat in evening.table.seats]
        evening.do(DealAgain(AN, evening.table.version))
        table = evening.table
        assert [seat.name for seat in table.players] == ["An", "Chi", "Dev"]
        assert (table.view(table.seats[1]).hand, table.view(table.seats[2]).seat) == ((), 1)
        assert refused(evening, Play(BINH, PASS, table.version)).code is Code.NOT_IN_DEAL
        evening.play_deal()
    table, ended = evening.table, evening.events[-1]
    assert isinstance(ended, DealEnded) and table.phase is Phase.BETWEEN_DEALS
    an, chi, dev = table.game.scores(table.deal.state)
    assert [seat.points - old for seat, old in zip(table.seats, before, strict=True)] == [an, 0, chi, dev]
    assert {played.seat for played in table.deal.history} == {0, 2, 3}
