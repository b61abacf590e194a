"""A person's own table on the page: one tap to a deal, the lessons, the deal of the day and the review."""

import pytest

from bot.table.kinds import DAY
from tests.pages import Page, http


def own_page(room, number=0):
    person = room.alone(number).person
    headers = {"authorization": f"tma {room.telegram.init_data(person)}"}
    return Page(room, person, http("GET", "/api/table", headers).json["key"])


def play_out(room, page):
    while room.stored().mover:
        room.wait(1)
        if page.look()["moves"]:
            page.play()
    return page.look()


@pytest.mark.parametrize("game", ["Thirteen", "Ramee", "House Thirteen"])
def test_a_lesson_offers_one_move_with_its_rule_and_leads_to_a_real_deal(room, game):
    page = own_page(room)
    table = page.tap(f"Teach me {game}")
    while not table["over"]:
        assert len(table["moves"]) == len(table["deal"]["choice"]["advice"]) == 1
        table = page.play()
    assert table["result"]["winner"] == table["me"] and not table["hasReview"]
    assert page.post("review", turn=table["turn"]).status == 409
    table = page.tap(f"Play {game} now")
    assert table["hand"] and table["subtitle"] != "Lesson"


def test_a_first_deal_is_not_paused_because_the_bot_may_not_yet_write_to_its_player(room):
    page = own_page(room)
    page.tap("Ramee")
    room.wait(5)
    assert room.chat_state().delivery.routes and not room.stored().clock.pause
    assert page.look()["moves"] and not page.table["notes"]


def test_last_nights_result_gives_way_to_the_games_and_the_new_days_deal(room):
    page = own_page(room)
    page.tap("Deal of the day")
    assert play_out(room, page)["result"]
    room.wait(DAY - 3600)
    table = page.look()
    assert (table["phase"], table["result"], table["deal"]) == ("idle", None, None)
    [daily] = [action for action in table["menu"] if action["route"] == "daily"]
    assert page.post("daily", **daily["body"], match=table["match"]).json["hand"]


def test_a_lesson_is_left_without_a_question(room):
    page = own_page(room)
    page.tap("Teach me Ramee")
    assert page.tap("Leave the lesson")["phase"] == "idle"


def test_the_deal_of_the_day_is_one_go_in_the_chat_or_on_the_page_and_keeps_its_seed(room):
    page = own_page(room)
    hand = page.tap("Deal of the day")["hand"]
    assert not page.table["deal"]["hasHint"] and page.post("hint", turn=page.table["turn"]).status == 409
    table, seed = play_out(room, page), room.stored().deal.seed
    assert "Streak: 1 day" in str(table["result"]["upshot"])
    assert seed not in page.call("GET").text + page.call("GET", "/rules").text
    assert "Deal of the day" not in [each["label"] for each in table["menu"]]
    assert "You have had this deal of the day" in page.post("daily").json["reason"]
    room.wait(5)
    assert "Streak: 1 day" in room.players[0].say("/daily")[0].text
    assert own_page(room, 1).tap("Deal of the day")["hand"] == hand
    room.wait(DAY)
    assert own_page(room).tap("Deal of the day")["hand"] != hand


@pytest.mark.slow
def test_a_review_is_for_a_player_of_the_deal_that_has_just_ended(room):
    page = own_page(room)
    table = page.tap("Thirteen")
    assert page.post("review", turn=table["turn"]).status == 409
    while (mover := room.stored().mover) and room.wait(1) is None:
        if not mover.is_computer:
            page.play("pass" if "pass" in page.look()["moves"] else None)
    table = page.look()
    review = page.post("review", turn=table["turn"]).json
    assert table["hasReview"] and 1 <= len(review["moves"]) <= 3
    assert all(move["groups"][0]["cards"] and move["situation"] for move in review["moves"])
    onlooker = Page(room, room.players[1].person, page.key)
    assert not onlooker.look()["hasReview"]
    assert onlooker.post("review", turn=table["turn"]).status == 409
    for route in ("daily", "learn", "alone"):
        assert onlooker.post(route, game="ramee").status == 403
