import io
import shutil
import subprocess
import sys
import unicodedata
from importlib import metadata
from itertools import combinations

import pytest
from PIL import Image

from bot.chat.games.house.cards import COLOURS, DEVIL, GHOST, OBJECTS
from bot.chat.podium import Finisher, Podium
from engine import cards, house
from infra.deploy.package import is_needed, own_files
from infra.picture import draw
from infra.picture.card_layout import lay_out
from infra.picture.faces import face
from infra.picture.fonts import EMOJI, LETTERS, drawable, font_for
from infra.picture.render import TALLEST, WIDTH
from infra.picture.text import TextLine
from tests.unpacked import ROOT

HANDS = {
    "none": "",
    "one card": "2H",
    "dragon": "3S 4D 5C 6H 7S 8S 9D 10H JS QD KC AH 2H",
    "seven melds": "3S 4S 5S, 10H JH QH, 7C 7D JK, KS KD KC, AC 2C 3C, 8D 9D 10D, 6H JK 8H",
    "ten sets": "G1 R1, G2 R2, G3 R3, G4 R4, G5 R5, F1 F2 F3, F4 F5 F6, F7 F8 F9, F10 F11 F12, F13 F13 F13",
}
TWO = (Finisher(1, "An", 3), Finisher(2, "Binh", -3))
EIGHT = tuple(Finisher(place, "Nguyễn Thị Hường", 90 - 40 * place, place > 6) for place in range(1, 9))
ALL_TIED = (Finisher(1, "W" * 16, -1000),) * 8


def groups(hand):
    return tuple(tuple(group.split()) for group in hand.split(",") if group)


def with_second(finisher):
    return draw(Podium("Thirteen", (TWO[0], finisher), ()))


@pytest.mark.parametrize("finishers", [TWO, EIGHT, ALL_TIED], ids=["two", "eight", "all tied"])
@pytest.mark.parametrize("hand", HANDS)
def test_it_is_a_small_png_that_telegram_need_not_shrink(finishers, hand):
    picture = draw(Podium("House Thirteen", finishers, groups(HANDS[hand])))
    image = Image.open(io.BytesIO(picture.png))
    assert (image.format, image.width, picture.undrawn) == ("PNG", WIDTH, ())
    assert image.height <= TALLEST
    assert len(picture.png) < 200_000


@pytest.mark.parametrize("height", [216, 440])
@pytest.mark.parametrize("hand", HANDS)
def test_every_card_is_laid_out_in_order_within_the_room_given(hand, height):
    layout = lay_out(groups(HANDS[hand]), 828, height)
    assert [card.name for card in layout.cards] == HANDS[hand].replace(",", "").split()
    assert layout.width <= 828
    assert layout.height <= height


def test_no_two_cards_look_alike_without_colour():
    names = {str(card) for card in (*cards.PACK, cards.JOKER, *house.cards.PACK)}
    shapes = {face(name, 80).convert("L").point(lambda grey: 255 * (grey > 127)).tobytes() for name in names}
    assert len(shapes) == len(names) == 77


def test_the_fonts_have_every_symbol_that_is_drawn():
    assert {font_for(char) for char in GHOST + DEVIL + COLOURS + OBJECTS + "♠♣♦♥🃏🤖👤"} == {EMOJI}
    assert {font_for(char) for char in "0123456789−…"} == {LETTERS}


def test_place_name_score_and_being_a_computer_all_show():
    finishers = [
        Finisher(2, "Hà", 3),
        Finisher(1, "Hà", 3),
        Finisher(2, "Hạ", 3),
        Finisher(2, "Hà", -3),
        Finisher(2, "Hà", 3, is_computer=True),
    ]
    assert all(one != other for one, other in combinations(map(with_second, finishers), 2))


def test_every_vietnamese_letter_is_drawn_however_it_was_typed():
    tones = ("", "\u0300", "\u0301", "\u0303", "\u0309", "\u0323")
    letters = "đ" + "".join(vowel + tone for vowel in "aăâeêioôơuưy" for tone in tones)
    letters += letters.upper()
    assert drawable(unicodedata.normalize("NFD", letters)) == unicodedata.normalize("NFC", letters)


@pytest.mark.parametrize(
    "name", ["Дмитрий", "Αλέξης", "कमल", "Łukasz O’Neil…", "Esha 🌸", "An ❤\ufe0f", "<b>&"]
)
def test_other_alphabets_and_single_emoji_are_drawn(name):
    assert with_second(Finisher(2, name, 0)).undrawn == ()


@pytest.mark.parametrize(
    "name",
    [
        "देवी",
        "محمد",
        "דוד",
        "An 小明",
        "น้ำ",
        "𝓐𝓷",
        "x\u0301",
        "🇻🇳",
        "👍🏽",
        "👩\u200d💻",
        "a\nb",
        "\ud800",
        " ",
    ],
)
def test_any_other_name_gets_the_same_stand_in(name):
    picture = with_second(Finisher(2, name, 0))
    assert picture.undrawn == (1,)
    assert picture == with_second(Finisher(2, "", 0))


def test_a_long_line_shrinks_before_it_is_cut():
    shrunk, cut = (TextLine("W" * length, 44).within(500, smallest=30) for length in (14, 40))
    assert (shrunk.text, cut.text[-2:], cut.size) == ("W" * 14, "W…", 30)
    assert max(shrunk.width, cut.width) <= 500


def test_what_the_zip_keeps_of_pillow_and_the_fonts_is_enough(tmp_path):
    for file in metadata.files("pillow"):
        if is_needed(file.as_posix()) and file.suffix != ".pyc":
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file.locate(), tmp_path / file)
    for name, content in own_files(ROOT).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    podium = Podium("Ramee", TWO, groups(HANDS["seven melds"]))
    script = f"""
import sys
from bot.chat.podium import Finisher, Podium
from infra.picture import draw
sys.stdout.buffer.write(draw({podium!r}).png)
"""
    drawn = subprocess.run([sys.executable, "-S", "-c", script], cwd=tmp_path, capture_output=True)
    assert drawn.stdout == draw(podium).png, drawn.stderr
