"""Pass for me when I cannot play."""

import pytest

from bot.table.clock import EVENING_ENDS_AFTER
from bot.table.deal import MadeBy
from engine.thirteen import PASS
from tests.pages import WITH_PAGE, Page
from tests.room import labels, open_room
from tests.transcripts.test_slips import double_tap_everything

ON, OFF = "Pass for me when I cannot play", "Stop passing for me"


@pytest.fixture
def game(room):
    """Between two, a pass is often forced."""
    return room.start(seated=2)


def cannot_play(room):
    table = room.stored()
    return table.view(table.mover).moves == (PASS,)


def first_forced(room):
    """Plays on until somebody cannot play, and gives them."""
    while not cannot_play(room):
        assert ON not in labels(room.mover.hand or room.table)
        room.mover.play()
    room.mover.tap("My hand", room.table)
    return room.mover


def test_one_tap_passes_now_and_whenever_that_player_alone_cannot_play(game):
    player = first_forced(game)
    assert "the others can tell that you could not play" in player.hand.text
    assert "This evening I will pass for you" in player.tap(ON).text
    assert game.mover is not player
    assert "I pass for you when you cannot play, and the others can tell." in player.hand.text

    game.play_deal()
    player.tap("Rematch")
    asked, told = set(), ""
    while game.stored().mover:
        if cannot_play(game):
            asked.add(game.mover)
        if game.mover is player:
            told += player.hand.text
        game.mover.play()
    assert player not in asked
    assert "You had no choice, so I moved for you: pass" in told
    table = game.stored()
    made = [played for played in table.deal.history if played.by is not MadeBy.OWNER]
    assert {(table.seats[played.seat].id, played.move) for played in made} == {(player.id, "pass")}


def test_it_can_be_taken_back(game):
    player = first_forced(game)
    player.tap(ON)
    player.tap(OFF)
    assert "I pass for you" not in player.hand.text
    while first_forced(game) is not player:
        game.mover.play()
    assert ON in labels(player.hand)


@pytest.mark.parametrize(
    ("command", "later", "is_kept"),
    [("/tienlen", 3600, True), ("/thirteen", EVENING_ENDS_AFTER + 1, False), ("/ramee", 0, False)],
)
def test_it_lasts_for_the_evening_and_is_not_shown_in_another_game(game, command, later, is_kept):
    player = first_forced(game)
    player.tap(ON)
    game.players[0].insist("/end")
    game.wait(later)
    game.start(command)
    player.tap("My hand", game.table)
    assert (OFF in labels(player.hand)) == is_kept


@pytest.mark.slow
def test_a_second_tap_on_either_button_makes_no_move(game):
    player = first_forced(game)
    assert double_tap_everything(game, player)
    player.tap(ON)
    while game.mover is not player:
        assert double_tap_everything(game, player)
        game.mover.play()
    assert double_tap_everything(game, player)


def test_the_page_offers_it_and_takes_it_back():
    with open_room(env=WITH_PAGE) as room:
        player = first_forced(room.start())
        page = Page(room, player.person)
        assert "the others can tell" in page.look()["deal"]["handNotes"][-1]
        assert page.table["moves"] == ["pass"]
        assert page.tap(ON)["moves"] == []
        assert room.stored().deal.moves[-1] == "pass"
        page.tap(OFF)
        assert room.stored().auto_passers == {}
