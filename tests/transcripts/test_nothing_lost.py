"""A game, a seat, a place in line and a person's rules go only with their say."""

import pytest

from bot.app.documents import chat_key
from bot.table.ids import TableId
from bot.table.state import Phase
from bot.table.venues import HOUR
from engine.ramee import DRAW_STOCK, DROP
from tests.pages import WITH_PAGE, Page, http
from tests.room import labels, open_room
from tests.transcripts.test_matches import COSTLY_DROP
from tests.transcripts.test_start_afresh import NEWER, spoil

EXPERTS = [f"{name}: {level}" for name in ("Mai", "Ravi", "Linh") for level in ("normal", "hard")]


@pytest.fixture
def room():
    with open_room(env=WITH_PAGE) as room:
        yield room


def page_button(room, player, label):
    table = Page(room, player.person).look()
    return next(each for each in (*table["actions"], *table["menu"]) if each["label"] == label)


def levels(room):
    return [seat.level for seat in room.stored().seats if seat.is_computer]


@pytest.mark.parametrize("command", ["/tienlen", "/rummy"])
def test_an_untimed_game_waits_and_no_onlooker_ends_it_overnight(room, command):
    room.open_lobby(command, seated=2, choices=["Pace: "] * 3).tap("Deal")
    room.mover.play()
    deal = room.stored().deal
    room.wait(48 * HOUR)
    assert "Only An" in room.players[3].say("/end")[0].text
    assert room.stored().deal == deal
    room.wait(24 * HOUR)
    assert room.players[3].insist("/end")[0].text == "Dev ended the game."


def test_a_paused_game_waits(room):
    room.start("/rummy").players[1].tap("Pause")
    room.wait(12 * HOUR)
    assert room.stored().phase is Phase.PLAYING


@pytest.mark.parametrize("command", ["/end", "/leave", "/ramee", "/thirteen"])
def test_no_command_gives_up_the_daily_at_once(an, command):
    an.say("/daily")
    deal = an.stored().deal
    (asked,) = an.say(command)
    assert "breaks your streak" in asked.text
    an.tap(labels(asked)[-1], asked)
    assert an.stored().deal == deal and asked not in an.sees and an.sees[-1] is an.hand
    an.insist(command)
    assert not an.stored().in_match


def test_a_command_asks_what_the_button_and_the_page_ask(room):
    an, binh = room.start("/rummy", seated=2).players[:2]
    room.mover.play(DROP)
    for player, command, label in ((an, "/end", "End match"), (binh, "/leave", "Leave")):
        player.tap(label, room.table)
        by_button, (by_command,) = player.sees[-1], player.say(command)
        assert by_button.text == by_command.text == page_button(room, player, label)["question"]
        assert labels(by_button) == labels(by_command)
    assert len(room.stored().people) == 2 and room.stored().in_match


def test_a_question_is_for_one_person_and_one_deal(room):
    an, binh = room.start("/rummy", seated=2).players[:2]
    (asked,) = an.say("/leave")
    for label in labels(asked):
        assert binh.tap(label, asked).text == "That question is for somebody else."
    room.mover.play(DROP)
    assert "moved on" in an.tap("Leave the match", asked).text
    assert len(room.stored().people) == 2


def test_a_lobby_asks_before_it_closes_only_if_it_has_other_people(room):
    an = room.open_lobby(seated=1)
    assert an.say("/end")[0].text == "An ended the game."
    room.open_lobby(seated=2)
    assert labels(an.say("/end")[0]) == ["End the game", "Keep playing"]
    assert len(room.stored().people) == 2


def test_a_place_in_line_and_somebody_elses_seat_are_asked_for():
    with open_room(6, seed=1) as room:
        an, *_, esha, giang = room.start("/tienlen").players
        assert "gets your place" in esha.say("/leave")[0].text
        assert labels(an.say("/remove Binh")[0]) == ["Drop Binh", "Keep playing"]
        assert len(room.stored().people) == 6
        assert giang.say("/leave")[0].text == "You have left the table."


def test_remove_is_no_way_out_of_the_daily(an):
    an.say("/daily")
    assert an.say("/remove An")[0].text == "Nobody else is at the table."


@pytest.fixture
def under_a_friends_result(room):
    """Binh has moved in the deal of the day, and has since played An's table by link to its end."""
    binh = room.players[1].in_private()
    binh.say("/daily")
    room.wait(5)
    binh.play()
    room.wait(60)
    room.invite("thirteen", seated=2)
    room.players[0].tap("Deal")
    room.play_deal()
    assert room.stored().phase is Phase.OVER
    return binh


@pytest.mark.parametrize(
    ("command", "answer"),
    [("/leave", "You have left"), ("/end", "No game is on"), ("/score", "An"), ("/moves", "An:")],
)
def test_a_command_means_the_table_that_one_was_last_at(room, under_a_friends_result, command, answer):
    binh = under_a_friends_result
    assert answer in binh.insist(command)[0].text
    assert room.app.table(TableId(binh.id)).get().table.in_match


def test_so_does_the_menu_button_until_one_goes_back(room, under_a_friends_result):
    binh = under_a_friends_result

    def key():
        return http("GET", "/api/table", Page(room, binh.person).headers).json["key"]

    assert key() == str(room.item().page_key)
    room.wait(5)
    binh.say("/hand")
    assert "Deal of the day" in binh.hand.text
    assert key().startswith(f"t{binh.id}-")
    assert "breaks your streak" in binh.say("/leave")[0].text


def test_hours_later_it_is_unclear_which_table_is_meant(room, under_a_friends_result):
    room.wait(2 * HOUR)
    assert under_a_friends_result.say("/leave")[0].text.startswith("Leave which table?")


def test_experts_stay_experts_and_the_table_says_so(room, an):
    an.say("/thirteen")
    for label in EXPERTS:
        an.tap(label)
    an.say("/house")
    assert levels(room) == ["hard"] * 3
    an.say("/thirteen")
    assert levels(room) == ["expert"] * 3
    an.say("/end")
    an.start("Thirteen")
    assert levels(room) == ["expert"] * 3
    assert an.table.text.count("· expert") == 3
    assert "expert" in Page(room, an.person).look()["subtitle"]


@pytest.mark.slow
def test_the_daily_its_rematches_and_a_lesson_leave_ones_choices_alone(room, an):
    an.say("/thirteen")
    for label in ("Rules ▾", "Match: one deal", "Mai: normal"):
        an.tap(label)
    an.say("/ramee")
    saved = an.stored().choices
    an.insist("/daily")
    assert levels(room) == ["normal"] * 3
    for _rematch in range(2):
        room.play_match(think=1)
        an.tap("Rematch")
        table = an.stored()
        assert (table.game.name, table.preset, table.choices) == ("thirteen", "tienlen", saved)
        assert levels(room) == ["hard", "normal", "normal"]
    an.insist("/end")
    an.start("House Thirteen", teach=True)
    assert an.stored().choices == saved


def test_a_preset_keeps_its_switches_while_another_is_played(room):
    an = room.open_lobby(seated=1, choices=["Match: one deal"])
    rules = room.stored().rules
    an.say("/tienlen")
    an.say("/thirteen")
    assert room.stored().rules == rules != room.stored().game.presets["classic"]


def test_an_open_lobby_is_not_replaced_unasked(room, an):
    an.say("/ramee")
    (asked,) = an.say("/daily")
    assert asked.text == page_button(room, an, "Deal of the day")["question"]
    an.start("Thirteen")
    an.start("Ramee", teach=True)
    assert an.stored().phase is Phase.LOBBY
    an.tap("Deal")
    assert "moved on" in an.tap("End it", asked).text
    assert an.stored().game.name == "ramee"


@pytest.mark.parametrize(("answer", "may_rejoin"), [("Not yet", True), ("Drop out, and deal", False)])
def test_next_deal_asks_somebody_who_may_rejoin(room, answer, may_rejoin):
    an = room.start("/rummy 101", seated=3, choices=COSTLY_DROP).mover
    an.play(DROP)
    room.play_deal(think=0)
    an.tap("Next deal")
    asked = an.sees[-1]
    assert "out for good" in asked.text and room.stored().phase is Phase.BETWEEN_DEALS
    assert asked.text == page_button(room, an, "Next deal")["question"]
    an.tap(answer, asked)
    assert ("Rejoin" in labels(room.table)) == may_rejoin
    assert asked not in an.sees


def test_a_declaration_warns_that_a_mistake_would_put_one_out(room):
    choices = ["Assistance: on", "House rules", "Out at", *["−10"] * 3]
    mover = room.start("/rummy 101", seated=2, choices=choices).mover
    mover.play(DRAW_STOCK)
    mover.tap(labels(mover.hand)[-1])
    mover.tap("Declare…")
    assert "Declare, and go out of the pool if wrong" in labels(mover.hand)


def test_only_an_admin_gives_up_a_game_of_a_newer_format(game):
    key, (an, binh, *_) = chat_key(game.home, "table#0"), game.players
    item = spoil(game, key, NEWER)
    (offer,) = binh.say("/table")
    assert "An admin can tap" in offer.text
    assert "Only a group admin" in binh.tap("Start afresh", offer).text
    assert game.store.get(key) == item
    an.tap("Start afresh", offer)
    assert game.stored().phase is Phase.IDLE
