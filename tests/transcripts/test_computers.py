from unittest import mock

import pytest

from bot.chat.buttons import Verb
from bot.table import deal
from engine.computer import choose
from tests.room import labels, open_room, presses


def test_levels_are_chosen_seat_by_seat_and_kept_for_a_rematch(room):
    an = room.open_lobby(seated=1, computers=3)
    an.tap("🤖 Mai: normal")
    an.tap("🤖 Linh: normal")
    an.tap("🤖 Linh: hard")
    an.tap("🤖 Linh: expert")
    assert [seat.level for seat in room.stored().seats[1:]] == ["hard", "normal", "easy"]
    with mock.patch.object(deal, "choose", wraps=choose) as chosen:
        an.tap("Deal")
        room.play_deal()
    assert {(call.args[1].seat, call.args[2]) for call in chosen.mock_calls} == {
        (1, "hard"),
        (2, "normal"),
        (3, "easy"),
    }
    an.tap("Change setup")
    assert "🤖 Mai: hard" in labels(room.table)


def test_one_invocation_makes_only_a_few_hard_moves(room):
    an = room.open_lobby("/rummy", seated=1, computers=5)
    for name in ("Mai", "Ravi", "Linh", "Asha", "Tuan"):
        an.tap(f"{name}: normal")
    with mock.patch.object(deal, "choose", wraps=choose) as chosen:
        counts = []
        room.after_each += [lambda: counts.append(chosen.call_count), chosen.reset_mock]
        an.tap("Deal")
        an.play()
        an.play()
        assert room.stored().mover.is_computer
        room.wait(3)
    assert counts[2:4] == [2, 8]
    assert room.mover is an


@pytest.mark.slow
def test_a_tap_is_answered_before_any_expert_thinks_and_alarms_make_their_moves(room):
    an = room.open_lobby(seated=1, computers=7)
    for level in ("normal", "hard"):
        while found := [label for label in labels(room.table) if label.endswith(level)]:
            an.tap(found[0])
    an.tap("Deal")
    room.wait(10)
    before, counts = len(room.stored().deal.moves), []
    with mock.patch.object(deal, "choose", wraps=choose) as chosen:

        def count():
            counts.append(sum(len(call.args[1].moves) > 1 for call in chosen.mock_calls))
            chosen.reset_mock()

        room.after_each.append(count)
        assert an.play().text.startswith("You p")
        room.wait(10)
    assert counts[0] == 0 < max(counts) <= 4
    assert room.mover is an
    assert len(room.stored().deal.moves) >= before + 8


def test_an_expert_becomes_hard_in_a_game_that_has_none(room):
    an = room.open_lobby(seated=1, computers=3)
    an.tap("🤖 Mai: normal")
    an.tap("🤖 Mai: hard")
    an.say("/house")
    an.tap("🤖 Mai: hard")
    assert "🤖 Mai: easy" in labels(room.table)


def test_hints_are_on_alone_and_an_option_among_people(room):
    room.start()
    table = room.stored()
    assert "Hint" not in labels(room.mover.hand)
    forged = f"{room.home}|{Verb.HINT}|{table.version}|{table.number_of(table.mover)}|"
    assert "off" in room.mover.tap_data(forged, room.mover.hand).text
    room.players[0].insist("/end")
    room.start(choices=["Hints: off"]).mover.tap("My hand")
    assert "Hint" in labels(room.mover.hand)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["/thirteen", "/ramee", "/rummy", "/house"])
def test_a_hint_marks_what_hard_would_do_and_says_why(command):
    with open_room(1) as room:
        room.start(command, computers=3)
        an, hints = room.players[0], 0
        while (table := room.stored()).mover:
            if table.mover.is_computer:
                room.wait(1)
            elif "Hint" not in labels(an.hand):
                an.play()
            else:
                reason = an.tap("Hint").text
                assert reason in an.hand.text
                assert room.stored().deal == table.deal
                (marked,) = [button for button, _ in presses(an.hand) if button["text"].startswith("💡")]
                an.tap(marked, an.hand)
                hard = choose(table.game, table.view(table.mover), "hard", table.deal.choice_seed)
                assert room.stored().deal.moves[len(table.deal.moves)] == str(hard)
                hints += 1
        assert hints > 1
