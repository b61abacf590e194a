"""What Ramee's screens say of the stakes, the cut, the discards and near-melds."""

from dataclasses import replace

import pytest

from bot.games import DISPLAYS, WORDS
from bot.games.keyboard import Choosing
from bot.text import plain
from engine.ramee import DROP
from tests.engine.ramee.deals import COMPLETE, after, dealt, idled, mover_view, ramee

screens, NAMES = WORDS["ramee"], ["An", "Binh", "Chi"]


def page(preset, seats=3, **options):
    return screens.rules_page(replace(ramee.presets[preset], **options), seats)


def test_the_rules_page_speaks_only_of_what_the_table_plays():
    assert "drop" in page("deals") and "drop" not in page("deals", seats=2)
    assert "pay the winner" in page("deals") and "winner" not in page("pool101")
    assert "starts with 300 chips" in page("deals", chips=50, deals=6)
    assert "above 174" in page("pool201")
    assert "above 49" in page("pool101", limit=51)  # whoever rejoined above that would be out at once


@pytest.mark.parametrize(
    ("preset", "options", "against", "goal", "label"),
    [
        ("points", {}, 0, "", "Drop out and lose 20"),
        ("pool201", {}, 175, "pool, out at 201", "Drop out and add 25"),
        ("pool201", {}, 176, "pool, out at 201", "Drop, and go out of the pool"),
        ("deals", {}, 0, "2 deals for chips", "Drop out and pay 20 chips"),
        ("deals", {"tie_break": True}, 0, "tie-break", "Drop out of the tie-break"),
    ],
)
def test_the_heading_and_the_drop_say_what_is_at_stake(preset, options, against, goal, label):
    deal = replace(dealt("2C", "3C", "4C", preset=preset, **options), totals=(-against, 0, 0))
    assert screens.match_goal(deal.rules) == goal
    assert screens.move_label(DROP, mover_view(deal), NAMES) == label


@pytest.mark.parametrize(
    ("tie_break", "rows"),
    [(False, ["dropped · 20 pts", "✗ 2♣ K♥ · 12 pts"]), (True, ["dropped", "✗ 2♣ K♥"])],
)
def test_a_result_shows_only_the_points_that_were_paid(tie_break, rows):
    deal = dealt("3C", COMPLETE, "2C KH", preset="deals", tie_break=tie_break)
    view = ramee.view(after(deal, "drop", "draw stock", "declare KD"), None)
    assert [plain(screens.left_with(view, seat)) for seat in (0, 2)] == rows
    assert "Binh calls “Ramee!”" in screens.ending(view, NAMES)


def test_the_winner_of_chips_is_told_what_they_were_paid_for():
    deal = after(dealt("3C", COMPLETE, "2C KH", preset="deals"), "drop", "draw stock", "declare KD")
    told = plain(screens.left_with(ramee.view(deal, None), 1))
    assert told.replace("\xa0", " ").startswith("cards +12 · drop +20\n")


def test_a_hand_in_a_tie_break_counts_no_points():
    view = mover_view(dealt("2C KH", "3C", preset="deals", tie_break=True))
    assert " pts" not in DISPLAYS["ramee"].hand_layout(view, NAMES, Choosing()).text


def test_the_table_shows_the_cut_the_discards_and_who_took_what():
    deal = after(idled(dealt("2C", "3C", first=1), 2), "draw open", "discard 3C")
    board = screens.board(ramee.view(deal, None), NAMES[:2])
    assert "Binh cut 9♣" in board
    assert board.endswith(
        "<blockquote expandable>Discards, latest first: 3♣ K♦ 10♦\nBinh: took 2♦</blockquote>"
    )


def test_near_melds_stay_together_among_the_strays():
    view = mover_view(dealt("AS 2S 7C KC 4D KD 6D JH", "3C"))
    assert "✗ (A♠ 2♠) (K♣ K♦) (4♦ 6♦) 7♣ J♥ ·" in DISPLAYS["ramee"].hand_layout(
        view, NAMES, Choosing()
    ).text.replace("\u00a0", " ")
