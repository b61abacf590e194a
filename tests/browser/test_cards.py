"""The table page's drawings of the cards and the die."""

from collections import defaultdict

import pytest
from playwright.sync_api import Error

from engine import GAMES, house
from engine.cards import JOKER, PACK
from engine.house.state import FACES
from infra.web.files import ROOT
from tests.loopback import serve

pytestmark = pytest.mark.slow

PAGE = b'<!doctype html><link rel="stylesheet" href="page/app/cards.css"><link rel="icon" href="data:,">'
POLICY = "default-src 'self'; img-src data:"
TYPES = {"": "text/html", ".css": "text/css", ".js": "text/javascript"}
PLAYING_CARDS = [str(card) for card in (*PACK, JOKER)]
CARDS = PLAYING_CARDS + [str(card) for card in dict.fromkeys(house.PACK)]

# Each picture is 64 px wide on the page. What is compared is the top left corner of it, as rendered.
CORNERS = """async ([calls, width, height]) => {
    const cards = await import("./page/app/cards.js");
    const canvas = new OffscreenCanvas(width, height).getContext("2d", {willReadFrequently: true});
    const corners = [];
    for (const [name, ...args] of calls) {
        const svg = document.body.appendChild(cards[name](...args));
        for (const path of svg.querySelectorAll("path")) {
            const {color, opacity} = getComputedStyle(path);
            path.setAttribute("color", color);
            path.setAttribute("opacity", opacity);
        }
        svg.setAttribute("width", 64);
        svg.setAttribute("height", svg.viewBox.baseVal.height * 0.64);
        const image = new Image();
        image.src = "data:image/svg+xml," + encodeURIComponent(new XMLSerializer().serializeToString(svg));
        await image.decode();
        canvas.reset();
        canvas.drawImage(image, 0, 0);
        corners.push(canvas.getImageData(0, 0, width, height).data.join());
        svg.remove();
    }
    return corners;
}"""


def respond(path, headers, body):
    file = ROOT / path[1:]
    sent = {
        "Content-Type": TYPES[file.suffix],
        "Content-Security-Policy": "default-src 'self'; img-src data:",
    }
    return 200, sent, file.read_bytes() if file.suffix else PAGE


@pytest.fixture
def page(browser):
    errors = []
    with serve(respond) as url, browser.new_page() as page:
        # Chromium reports bad path data, and what the policy blocks, only here.
        page.on("console", lambda message: errors.append(message.text))
        page.goto(url)
        yield page
    assert errors == []


def look_alikes(page, calls, width, height):
    by_look = defaultdict(list)
    for call, look in zip(calls, page.evaluate(CORNERS, [calls, width, height]), strict=True):
        by_look[look].append(call)
    return [alike for alike in by_look.values() if len(alike) > 1]


def test_every_card_differs_in_the_corner_that_shows_in_a_hand(page):
    calls = [["cardFace", card] for card in CARDS]
    calls += [["cardFace", card, {"isJoker": True}] for card in PLAYING_CARDS]
    assert look_alikes(page, calls, 24, 30) == []


def test_every_back_and_every_face_of_the_die_differs(page):
    calls = [["cardBack", game] for game in GAMES] + [["dieFace", face] for face in (*FACES, None)]
    assert look_alikes(page, calls, 64, 64) == []


def test_what_is_no_card_is_refused_by_name(page):
    for text in ("1S", "G6", "F0", ""):
        with pytest.raises(Error, match=f'"{text}" is not a card'):
            look_alikes(page, [["cardFace", text]], 24, 30)
