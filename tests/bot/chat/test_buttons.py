import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.buttons import Press, Verb, hand_link, linked_table, move_detail, move_text
from bot.chat.screens.question import short_id
from bot.games.keyboard import even_rows
from bot.table.ids import TableId
from engine.cards import parse_cards

LONGEST_ID = TableId(-(2**52), 99_999_999)


@pytest.mark.parametrize("detail", [f"discard/{2**22}", f"give/{2**60}"])
def test_the_longest_button_fits_telegrams_limit_and_reads_back(detail):
    press = Press(LONGEST_ID, Verb.MOVE, 99_999_999, 7, detail)
    assert len(str(press).encode()) <= 64
    assert Press.parse(str(press)) == press


def test_the_longest_answer_to_a_question_fits():
    in_a_topic, detail = TableId(-1_002_345_678_901, 999_999), f"twentyone 999 relaxed /{short_id(2**52)}"
    assert len(str(Press(in_a_topic, Verb.CHANGE_GAME, 899_999_999, None, detail))) <= 64


@pytest.mark.slow
@given(st.text() | st.from_regex(r"-?\d{0,20}\|.\|\d{0,14}\|\d?\|.{0,9}", fullmatch=True))
def test_any_data_is_a_press_or_nothing(data):
    press = Press.parse(data)
    assert press is None or Press.parse(str(press)) == press


def test_a_link_names_its_table():
    assert linked_table(hand_link("OurBot", LONGEST_ID).partition("=")[2]) == LONGEST_ID
    assert linked_table("hand") is None


def test_a_move_names_cards_by_their_place_even_twins():
    hand = parse_cards("3S 3S 4D 9H")
    assert move_detail("play 3S 3S", hand) == "play/3"
    assert move_text("play/9", hand) == "play 3S 9H"


@pytest.mark.parametrize("detail", ["play/16", "play/-1", "play", "play/x"])
def test_a_place_outside_the_hand_is_refused(detail):
    with pytest.raises(ValueError, match=r"place|int"):
        move_text(detail, parse_cards("3S 3S 4D 9H"))


@pytest.mark.parametrize(("count", "lengths"), [(0, []), (6, [6]), (7, [4, 3]), (13, [5, 4, 4])])
def test_cards_are_spread_evenly_over_rows(count, lengths):
    assert [len(row) for row in even_rows(range(count))] == lengths
