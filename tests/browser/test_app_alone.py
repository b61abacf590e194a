"""The table page by itself, on the smallest phone, in a game against computers."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from engine import house
from infra.deploy.bundle import bundle
from tests.browser.app import POLL, App
from tests.browser.players import Player
from tests.infra.sandbox import command
from tests.sampling import only_in_full

pytestmark = pytest.mark.slow

MOVE = re.compile(r"/move(\?|$)")
NO_CHOICE = {"turn": 0, "prompt": "", "advice": [], "offers": [], "controls": []}


@pytest.fixture
def page(page):
    page.clock.install()
    return page


@pytest.fixture
def dealt(page, address):
    """Gives a function that deals a game, and opens the page at An's first turn."""

    def deal(game, preset=None):
        player = Player(address)
        player.set_up(game, 2 if game == "Ramee" else 4, preset)
        player.deal()
        page.goto(address)
        app = App(page, page)
        app.wait_for(app.my_turn)
        return app

    return deal


def moves_sent(app):
    sent = []
    app.page.on("request", lambda request: MOVE.search(request.url) and sent.append(request.post_data_json))
    return sent


def rewrite_tables(app, change):
    def rewrite(route):
        table = route.fetch(headers={"authorization": route.request.headers["authorization"]}).json()
        route.fulfill(json=change(table))

    app.page.route(POLL, rewrite)
    app.page.reload()


def rewrite_deals(app, **changes):
    rewrite_tables(app, lambda table: table | {"deal": table["deal"] | changes})


def stop_the_clock(page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 10)


def set_visible(page, is_visible):
    page.evaluate(
        "(is_visible) => Telegram.WebView.receiveEvent('visibility_changed', {is_visible})", is_visible
    )


def groups_kept(app):
    kept = app.page.evaluate("Object.entries(localStorage).find(([name]) => name.startsWith('groups'))[1]")
    return json.loads(kept)["groups"]


def test_a_grouping_is_made_by_drag_or_taps_and_survives_a_reload(dealt):
    app = dealt("Ramee", "21 cards")
    arranged, mouse = app.hand(), app.page.mouse
    app.expect_to_fit()

    first, last = app.cards.first.bounding_box(), app.cards.last.bounding_box()
    mouse.move(first["x"] + 10, first["y"] + 10)
    mouse.down()
    mouse.move(last["x"] + last["width"] - 2, last["y"] + 20, steps=3)
    mouse.up()
    assert app.hand() == [*arranged[1:], arranged[0]]
    expect(app.lifted).to_have_count(0)

    app.lift(0)
    app.button("New group").click()
    app.lift(0)
    app.button("Move to the group").last.click()
    own = [*arranged[3:], *arranged[:3]]
    assert (app.hand(), groups_kept(app)[-1]) == (own, arranged[1:3])
    expect(app.find(".band").last).to_have_text(re.compile("not a meld|one short|dublee"))
    bands = app.find(".band").all_inner_texts()

    app.page.reload()
    expect(app.find(".band")).to_have_text(bands)
    assert app.hand() == own
    app.button("Arrange").click()
    assert app.hand() == arranged
    app.tap(app.offers.filter(has_text="Draw from stock"))
    expect(app.cards).to_have_count(22)
    app.expect_to_fit()


def test_a_slip_makes_no_move(dealt):
    app = dealt("Ramee", "points")
    sent, page = moves_sent(app), app.page

    app.tap(app.button("Drop"))
    expect(app.sheet).to_contain_text("?")
    app.button("Cancel").click()
    box = app.wait_for(app.offers.filter(has_text="Draw from stock")).bounding_box()
    spot = box["x"] + 30, box["y"] + 20
    stop_the_clock(page)
    page.mouse.dblclick(*spot)
    expect(app.find(".offers")).to_contain_text(re.compile("Discard|Declare"))
    page.mouse.click(*spot)  # on a discard that has only just come there
    page.mouse.down()  # and a press that begins too soon, but ends late
    app.wait_for(app.my_turn)
    page.mouse.up()
    app.hurry()
    assert [body["move"] for body in sent] == ["draw stock"]

    page.mouse.click(*spot)
    expect(app.cards).to_have_count(13)


def test_moves_are_played_out_unless_skipped_and_keep_still_if_asked(dealt):
    app = dealt("Thirteen")
    page, playing_out = app.page, app.find(".playing-out")
    page.evaluate(
        """() => {
          const animate = Element.prototype.animate;
          window.flights = 0;
          Element.prototype.animate = function (...given) { flights++; return animate.apply(this, given); };
        }"""
    )
    app.move()
    assert page.evaluate("[flights, document.getAnimations().length]") == [0, 0]

    page.emulate_media(reduced_motion="no-preference")
    app.wait_for(app.my_turn)
    stop_the_clock(page)
    app.my_turn.first.click()
    expect(playing_out).to_be_visible()
    page.clock.run_for(400)
    app.lift(0)
    expect(playing_out).to_have_count(0)
    expect(app.lifted).to_have_count(0)
    for _ in range(5):
        if not page.evaluate("flights"):  # all that was shown so far was passes
            app.move()
    assert page.evaluate("flights") > 0


def test_lifted_cards_are_named_or_refused_and_a_hint_is_given(dealt):
    app = dealt("Thirteen")
    while not app.button("Hint").count():  # a forced pass has none
        app.move()
        app.wait_for(app.my_turn)
    hand, prompt = app.hand(), app.find(".prompt")
    asked = prompt.inner_text()

    app.lift(0)
    app.lift(len(hand) - 1)
    expect(prompt).to_contain_text("That is no pair")
    app.button("Clear").click()
    expect(app.lifted).to_have_count(0)
    expect(prompt).to_have_text(asked)

    with app.page.expect_response("**/hint") as reply:
        app.button("Hint").click()
    offer = reply.value.json()["offer"]
    expect(app.offers).to_have_accessible_name(offer["label"])
    expect(app.lifted).to_have_count(len(offer.get("cards", [])))

    app.button("Menu").click()
    app.sheet.get_by_role("switch", name="Four-colour").click()
    app.page.reload()
    expect(app.find("body")).to_have_class("four-colour")


def test_a_move_is_made_from_the_keyboard(dealt):
    app = dealt("Ramee")
    keyboard, sent, held = app.page.keyboard, moves_sent(app), len(app.hand())
    app.wait_for(app.offers).focus()
    with app.page.expect_response(MOVE):
        keyboard.press("Enter")
    expect(app.cards).to_have_count(held + 1)
    app.wait_for(app.my_turn)

    expect(app.cards.first).to_be_focused()
    expect(app.cards.first).to_have_accessible_name(re.compile(r"^\w+ of \w+|^joker"))
    second = app.hand()[1]
    with app.page.expect_response("**/pick"):
        keyboard.press("ArrowRight")
        keyboard.press("Space")
    expect(app.cards.nth(1)).to_have_attribute("aria-pressed", "true")
    app.wait_for(app.offers)
    keyboard.press("Shift+Tab")
    with app.page.expect_response(MOVE):
        keyboard.press("Enter")
    assert sent[-1]["move"] in (f"discard {second}", f"declare {second}")


def test_markup_in_a_name_stays_text_and_thirty_cards_fit(dealt):
    app = dealt("House")
    markup, hand = "<img src=x><b>&amp;", list(map(str, house.PACK[::2]))

    def crowded(table):
        table = json.loads(re.sub(r"\bAn\b", markup, json.dumps(table)))
        table["seats"] = [seat | {"name": markup} for seat in table["seats"]]
        table["deal"] |= {"groups": [{"cards": hand, "name": "", "mark": "none"}], "notes": [markup]}
        return table | {"hand": hand, "subtitle": markup}

    rewrite_tables(app, crowded)
    expect(app.cards).to_have_count(30)
    expect(app.find(".seats .name").first).to_have_text(markup)
    app.expect_to_fit()
    app.button("This deal so far").click()
    expect(app.sheet).to_contain_text(markup)
    expect(app.find("img")).to_have_count(0)


def test_the_page_recovers_from_refused_files_polls_and_moves(page, dealt):
    for name in ("main.css", "table.css", "main.js", "deal.js", "words.json*"):
        page.route(f"**/{name}", lambda route: route.fulfill(status=429), times=1)
    app = dealt("Ramee")
    sent, trouble = moves_sent(app), app.find("#trouble:not(:empty)")
    expect(app.find(".deal")).to_have_css("color", "rgb(255, 255, 255)")

    statuses = [429, 503, 502]
    page.route(POLL, lambda route: route.fulfill(status=statuses.pop(0)), times=3)
    expect(app.wait_for(trouble)).to_have_text("Reconnecting…")
    app.wait_for(app.find("#trouble:empty"))
    assert statuses == []

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    held = len(app.hand())
    page.route(MOVE, lose_the_reply, times=1)
    app.move()
    expect(app.cards).to_have_count(held + 1)
    assert len(sent) == 2
    assert sent[0] == sent[1]
    expect(app.find("#toast")).to_be_empty()

    page.route(POLL, lambda route: route.fulfill(status=401))
    expect(app.wait_for(app.find(".shut-out"))).to_contain_text("Open the table again")
    expect(app.button("Play in the chat")).to_be_visible()


def test_a_hidden_page_says_so_and_stops_polling(dealt):
    app = dealt("Ramee")
    page, polls = app.page, []

    with page.expect_response("**/away"):
        set_visible(page, False)
    page.on("request", lambda request: POLL.search(request.url) and polls.append(request.url))
    page.clock.run_for(30_000)
    assert polls == []
    with page.expect_response(POLL):
        set_visible(page, True)


def test_a_double_tap_leaves_open_the_sheet_that_it_opened(dealt):
    app = dealt("Ramee", "points")
    page = app.page
    stop_the_clock(page)

    for name in ("Menu", "Drop"):
        app.hurry()
        app.when_ready(app.button(name)).dblclick()
        app.hurry()
        expect(app.sheet).to_be_visible()
        page.mouse.click(180, 20)
        expect(app.sheet).to_have_count(0)


def test_a_long_offer_gets_the_room_that_short_ones_leave(dealt):
    app = dealt("Thirteen")
    plays = {
        "Play single": "3S",
        "Play pair": "4S 4H",
        "Play triple": "5S 5D 5H",
        "Play straight": "3S 4S 5S",
    }
    offers = [
        {"label": label, "route": "move", "body": {}, "cards": cards.split()}
        for label, cards in plays.items()
    ]

    rewrite_deals(app, choice=NO_CHOICE | {"offers": offers})

    labels = app.find(".offers .label")
    expect(labels).to_have_text(list(plays))
    assert not labels.evaluate_all("(all) => all.some((label) => label.scrollWidth > label.clientWidth)")
    app.expect_to_fit()


def test_a_long_score_sheet_cuts_no_number_and_keeps_its_names_in_sight(dealt):
    app = dealt("Thirteen")
    rows = [{"label": "1001–1480", "deals": 480}, *({"label": str(n), "deals": 1} for n in range(20))]
    player = {"name": "Nguyễn Thị Minh Khai", "total": "+1", "scores": ["−12345"] * 21, "curve": [1] * 21}
    sheet = {"title": "Thirteen", "rows": rows, "players": [player] * 10, "bestMoment": ""}
    app.page.route("**/score", lambda route: route.fulfill(json={"sheets": [sheet], "note": ""}))
    rewrite_tables(app, lambda table: table | {"hasScores": True})

    app.button("Menu").click()
    app.button("score sheet").click()
    app.find(".deals td").last.scroll_into_view_if_needed()

    expect(app.sheet.get_by_role("columnheader").last).to_be_in_viewport()
    expect(app.sheet.get_by_role("rowheader").last).to_be_in_viewport()
    cells = app.find(".deals :is(td, th)")
    assert not cells.evaluate_all("(all) => all.some((cell) => cell.scrollWidth > cell.clientWidth)")


def test_the_bundle_sets_up_a_game_and_plays_it_in_four_files(page, address):
    bundled, asked, app = bundle(command.ROOT), [], App(page, page)
    page.on("request", lambda request: "/app/" in request.url and asked.append(request.url))
    for name, content in bundled.items():
        reply = {"body": content, "content_type": "text/css" if name.endswith(".css") else "text/javascript"}
        page.route(f"**/{name.removeprefix('bot/')}", lambda route, _, reply=reply: route.fulfill(**reply))
    page.goto(address)

    app.tap(app.button("Choose rules and computers"))
    app.wait_for(app.find("summary")).click()
    for line, choice in ("Game", "Ramee"), ("Game", "Thirteen"), ("Instant wins", "off"), ("Game", "House"):
        chip = page.get_by_role("group", name=line).get_by_role("button", name=re.compile(f"^{choice}"))
        app.tap(chip)
        expect(chip).to_have_attribute("aria-pressed", "true")
        app.expect_to_fit()
    app.tap(app.find(".way-on .best"))
    app.wait_for(app.my_turn)
    app.expect_to_fit()
    app.move()
    assert len(asked) == 4
    assert sum(len(gzip.compress(content)) for content in bundled.values()) < 50_000


def test_a_card_is_dragged_by_touch(dealt):
    app = dealt("Ramee")
    arranged, screen = app.hand(), app.page.context.new_cdp_session(app.page)
    first, last = app.cards.first.bounding_box(), app.cards.last.bounding_box()
    start = {"x": first["x"] + 10, "y": first["y"] + 10}
    end = {"x": last["x"] + last["width"] - 2, "y": last["y"] + 20}

    for kind, points in (
        ("Start", [start]),
        ("Move", [start | {"y": start["y"] + 30}]),
        ("Move", [end]),
        ("End", []),
    ):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    expect(app.cards.last).to_have_attribute("data-card", arranged[0])
    assert app.hand() == [*arranged[1:], arranged[0]]
    expect(app.lifted).to_have_count(0)


@pytest.mark.parametrize(
    ("meld_at", "is_seen"), [(0, True), (1, False), *only_in_full((1, True), (0, False))]
)
def test_a_discard_takes_the_spare_twin_and_leaves_the_meld(dealt, meld_at, is_seen):
    app = dealt("Ramee")
    meld = {"cards": ["4H", "5H", "6H"], "name": "pure run", "mark": "pure"}
    groups, discards = [{"cards": ["5H", "KS"], "name": "", "mark": "none"}], []
    groups.insert(meld_at, meld)

    def with_twins(table):
        deal, own = table["deal"], [group["cards"] for group in groups]
        events = [{"number": 0, "seat": table["me"], "kind": "discard", "text": "", "cards": discards}]
        hand = ["4H", "5H", "6H", "KS"] + ["5H"] * (not discards)
        kept = {"deal": str(deal["id"]), "groups": own}
        if not discards:  # a later poll would overwrite what the page has kept
            app.page.evaluate("(kept) => localStorage.setItem(...kept)", [memory, json.dumps(kept)])
        return table | {"hand": hand, "deal": deal | {"groups": groups, "events": events * len(discards)}}

    app.lift(0)
    app.button("New group").click()
    memory = app.page.evaluate("Object.keys(localStorage).find((name) => name.startsWith('groups'))")
    rewrite_tables(app, with_twins)
    expect(app.cards).to_have_count(5)
    discards.append("5H")
    set_visible(app.page, is_seen)
    set_visible(app.page, True)
    app.wait_for(app.find(".hand:not(:has(> .card:nth-of-type(5)))"))
    assert sorted(groups_kept(app)) == [meld["cards"], ["KS"]]


def test_a_tap_that_hangs_is_shown_as_being_sent_within_a_second(dealt):
    app, hung = dealt("Ramee"), []
    app.page.route(MOVE, lambda route: hung.append(route))
    stop_the_clock(app.page)
    with app.page.expect_request(MOVE):
        app.my_turn.first.click()
    app.page.clock.run_for(1000)
    expect(app.find("#trouble")).to_have_text("Sending…")
    assert hung[0].request.post_data_json["match"] > 0
    hung[0].continue_()
    expect(app.find("#trouble")).to_be_empty()


def test_sounds_are_made_until_they_are_switched_off_for_good(page, dealt):
    count_tones = """window.tones = 0;
      const start = OscillatorNode.prototype.start;
      OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };"""
    page.add_init_script(count_tones)
    app = dealt("Ramee")
    app.move()
    assert app.page.evaluate("tones") > 0

    app.button("Menu").click()
    app.sheet.get_by_role("switch", name="Sounds").click()
    app.page.reload()
    app.move()
    assert app.page.evaluate("tones") == 0


def test_a_northern_hand_is_sorted_by_suit_and_stays_so(dealt):
    app = dealt("Thirteen", "Miền Bắc")
    app.tap(app.button("By suit"))
    app.expect_to_fit()
    app.move()
    app.page.reload()
    app.wait_for(app.button("By rank"))
    suits = [card[-1] for card in app.hand() if card[0] != "2"]
    assert suits == sorted(suits, key="SCDH".index)
    assert len(set(suits)) > 1
