"""Whole deals and single choices, through the table page's routes."""

import re
from random import Random

import pytest

from engine import GAMES
from tests.pages import WITH_PAGE, Page, actions_in, pages_of, play_deal
from tests.room import open_room
from tests.secrecy import Watchman

PRESETS = [(game, preset) for game in GAMES for preset in GAMES[game].presets]


def words_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    return [word for item in value for word in words_in(item)] if isinstance(value, list) else [str(value)]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_every_button_of_a_deal_works_and_no_reply_gives_a_card_away(game, preset):
    with open_room(3, env=WITH_PAGE, languages=("en", "vi", "hi")) as room:
        watchman, random = Watchman(room), Random(preset)
        room.after_each.append(watchman)
        room.after_each_reply.append(watchman.read_reply)
        room.start(f"/{game} {preset}", seated=2, computers=0 if game == "ramee" else 2)
        pages = pages_of(room)
        while mover := room.stored().mover:
            room.wait(1)
            random.choice(list(pages.values())).poll()
            if mover.is_computer:
                continue
            page = pages[mover.id]
            table = page.look()
            assert not re.search(r"</?\w+>|[{}]", " ".join(words_in(table)))
            grouped = [card for group in table["deal"]["groups"] for card in group["cards"]]
            assert sorted(grouped) == sorted(table["hand"])
            picked = page.post("pick", cards=random.sample(table["hand"], 1)).json
            offers = [
                each for each in actions_in([table["deal"]["choice"], picked]) if "question" not in each
            ]
            best = [each for each in offers if each.get("style") == "best"]
            page.press(best[0] if best and random.random() < 0.8 else random.choice(offers))
        for page in pages.values():
            table, deal = page.look(), room.stored().deal
            assert [each["number"] for each in table["deal"]["events"]] == list(
                range(table["deal"]["eventCount"])
            )
            assert [row["place"] for row in table["result"]["rows"]] == sorted(deal.game.places(deal.state))
        room.after_each_reply.clear()  # the rules name cards, as examples
        assert deal.seed in page.call("GET", "/rules").text


def test_the_secrecy_check_would_see_a_leak(room):
    watchman = Watchman(room)
    room.start()
    watchman()
    an, binh = room.players[:2]
    with pytest.raises(AssertionError):
        watchman.read_reply(an.id, Page(room, binh.person).call("GET").text)


def test_an_onlooker_has_no_hand_and_nobody_gets_the_seed_of_a_deal_in_play(room):
    room.start(seated=3)
    page = Page(room, room.players[3].person)
    table = page.look()
    assert (table["hand"], table["moves"], table["me"], table["over"]) == ([], [], None, False)
    assert [seat["cards"] for seat in table["seats"]] == [13, 13, 13]
    rules = page.call("GET", "/rules").text
    assert "seal" in rules and room.stored().deal.seed not in rules


def test_a_move_that_is_sent_twice_counts_once(room):
    room.start()
    page = Page(room, room.mover.person)
    body = {"turn": page.look()["turn"], "move": page.table["moves"][0]}
    assert page.post("move", **body, id=7).status == 200
    assert page.post("move", **body, id=7).status == 200
    again = page.post("move", **body)
    assert (again.status, again.json["isStale"]) == (409, True)
    assert len(room.stored().deal.history) == 1


def test_a_tap_with_an_id_counts_once_even_if_it_names_no_turn(room):
    page = Page(room, room.open_lobby(seated=1).person)
    for _ in range(2):
        assert len(page.post("add-computer", id=5).json["seats"]) == 2


def test_an_illegal_move_is_refused_with_its_reason(room):
    room.start()
    page, other = Page(room, room.mover.person), Page(room, room.waiting[0].person)
    turn = page.look()["turn"]
    for who, move, reason in [
        (page, "pass", "You lead, so you cannot pass. Choose a play."),
        (page, "play ZZ", "You cannot play that now."),
        (other, "pass", "Wait for your turn."),
    ]:
        reply = who.post("move", turn=turn, move=move)
        assert (reply.status, reply.json["reason"]) == (409, reason)
    assert not room.stored().deal.history


def test_lifted_cards_are_named_or_told_why_they_are_no_play(room):
    room.start()
    page = Page(room, room.mover.person)
    hand = page.look()["hand"]
    assert page.post("pick", cards=hand[:1]).json["offers"][0]["label"] == "Play single 3♠"
    assert page.post("pick", cards=hand[-1:]).json["prompt"] == "The first play must hold 3♠."
    no_shape = page.post("pick", cards=[hand[0], hand[-1]]).json
    assert no_shape["prompt"] == "That is no pair, triple, quad, straight or pair run."
    assert page.post("pick", cards=[hand[0], hand[0]]).status == 409


def test_a_pass_ahead_is_made_when_the_turn_comes_and_can_be_undone(room):
    room.start()
    pages = pages_of(room)
    pages[room.mover.id].play()
    seats = room.stored().seats
    after = pages[seats[(seats.index(room.stored().mover) + 1) % 4].id]
    after.tap("Pass ahead")
    after.tap("Undo pass")
    after.tap("Pass ahead")
    table = pages[room.mover.id].tap("Pass")
    assert [each["kind"] for each in table["deal"]["events"]] == ["play", "pass", "pass"]


def test_a_players_own_groups_are_marked_in_their_own_order(room):
    room.start("/rummy", seated=2)
    page = Page(room, room.mover.person)
    arranged = page.look()["deal"]["groups"]
    meld = next(group for group in arranged if group["mark"] in ("pure", "meld"))
    rest = [card for group in arranged if group is not meld for card in group["cards"]]
    marked = page.post("groups", groups=[rest, meld["cards"][::-1]]).json["groups"]
    assert marked == [
        {"cards": rest, "name": "not a meld", "mark": "none"},
        meld | {"cards": meld["cards"][::-1]},
    ]


def test_a_hint_is_a_move_with_a_reason_where_hints_are_on(room):
    room.start(seated=1, computers=1)
    room.wait(2)
    page = Page(room, room.players[0].person)
    hint = page.post("hint", turn=page.look()["turn"]).json
    assert page.table["deal"]["hasHint"] and hint["reason"]
    page.press(hint["offer"])


@pytest.mark.slow
def test_an_evening_never_needs_to_leave_the_page(room):
    room.open_lobby(seated=1)
    pages = pages_of(room)
    an, binh, chi, _ = pages.values()
    binh.tap("Join")
    an.tap("Ramee")
    an.tap("deals")
    first_drop = an.table["lobby"]["houseRules"][0]
    assert "First drop 30" in an.press(first_drop["steps"][-1])["lobby"]["summary"].replace("\u00a0", " ")
    an.tap("Deal")
    chi.tap("Join")
    while not an.look()["over"]:
        play_deal(room, pages)
        if not an.look()["over"]:
            assert all("chips" in row["total"] for row in an.table["result"]["rows"])
            binh.tap("Next deal")
    assert an.table["result"]["headline"].endswith("wins")
    assert [seat["name"] for seat in binh.tap("Change setup")["seats"]] == ["An", "Binh", "Chi"]
    room.wait(5)
    assert "3. Chi" in room.table.text


def test_leaving_the_lobby_too_late_does_not_leave_the_match(room):
    host = room.open_lobby()
    page = Page(room, room.players[1].person)
    (leave,) = page.look()["menu"]
    host.tap("Deal")
    assert page.post("leave", **leave["body"]).status == 409
    assert page.look()["menu"][-1]["question"].startswith("Leave this match?")


def test_names_stay_text_and_each_person_reads_their_own_language():
    with open_room(2, env=WITH_PAGE, names=("<b>A&amp;", "Binh"), languages=("en", "vi")) as room:
        room.start()
        pages = pages_of(room)
        for _ in range(2):
            pages[room.mover.id].play()
        english, vietnamese = (page.look() for page in pages.values())
        assert english["seats"][0]["name"] == "<b>A&amp;"
        assert any(each["text"].startswith("<b>A&amp;: ") for each in english["deal"]["events"])
        assert (english["language"], vietnamese["language"]) == ("en", "vi")
        assert english["menu"][0]["label"] != vietnamese["menu"][0]["label"]
        room.players[0].in_private().say("/language hi")
        assert next(iter(pages.values())).look()["language"] == "hi"


def test_long_names_that_start_alike_keep_their_ends():
    names = ["Nguyễn Thị Phương Thảo", "Nguyễn Thị Phương Linh", "Sri Lakshminarayanan"]
    with open_room(3, names=names, env=WITH_PAGE) as room:
        seats = Page(room, room.open_lobby().person).look()["seats"]
    assert [seat["name"] for seat in seats] == ["Nguyễn… Thảo", "Nguyễn… Linh", "Sri Lakshmi…"]
