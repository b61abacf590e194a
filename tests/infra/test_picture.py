import io
import shutil
import subprocess
import sys
from importlib import metadata
from itertools import chain, combinations

import pytest
from PIL import Image, ImageColor

from bot.chat.podium import Finisher, Podium, ShownCard, picture_title
from bot.games.house.cards import COLOURS, DEVIL, GHOST, OBJECTS
from bot.text import LANGUAGES
from engine import GAMES, cards, house
from infra.deploy.package import is_needed, own_files
from infra.picture import draw
from infra.picture.card_layout import lay_out
from infra.picture.faces import INDEX_WIDTH, face
from infra.picture.fonts import EMOJI, LETTERS, font_for
from infra.picture.render import TALLEST, WIDTH
from infra.picture.shaping import is_drawable
from infra.picture.standings import GOLD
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
    return tuple(tuple(map(ShownCard, group.split())) for group in hand.split(",") if group)


def drawn(finishers, hand=""):
    return draw(Podium("thirteen", "classic", tuple(finishers), groups(hand)), "Thirteen", "classic")


def with_second(finisher):
    return drawn([TWO[0], finisher])


def opened(picture):
    return Image.open(io.BytesIO(picture.png))


def without_colour(image):
    return image.convert("L").point(lambda grey: 255 * (grey > 127)).tobytes()


@pytest.mark.slow
@pytest.mark.parametrize("finishers", [TWO, EIGHT, ALL_TIED], ids=["two", "eight", "all tied"])
@pytest.mark.parametrize("hand", HANDS)
def test_it_is_a_small_png_that_telegram_need_not_shrink(finishers, hand):
    picture = drawn(finishers, HANDS[hand])
    image = opened(picture)
    assert (image.format, image.width, picture.undrawn) == ("PNG", WIDTH, ())
    assert image.height <= TALLEST
    assert len(picture.png) < 200_000


@pytest.mark.parametrize("height", [216, 440])
@pytest.mark.parametrize("hand", HANDS)
def test_every_card_is_laid_out_in_order_within_the_room_given(hand, height):
    layout = lay_out(groups(HANDS[hand]), 828, height)
    assert [card.shown.name for card in layout.cards] == HANDS[hand].replace(",", "").split()
    assert layout.width <= 828
    assert layout.height <= height


def test_no_two_cards_look_alike_without_colour():
    names = {str(card) for card in (*cards.PACK, cards.JOKER, *house.cards.PACK)}
    shapes = {without_colour(face(ShownCard(name), 80)) for name in names}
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


def test_the_devil_shows_beside_whoever_was_left_with_it_even_without_colour():
    def white_pixels(finisher):
        return sum(opened(with_second(finisher)).convert("L").histogram()[240:])

    assert white_pixels(Finisher(2, "Hà", 3, losing_card="DEVIL")) > white_pixels(Finisher(2, "Hà", 3)) + 3000


@pytest.mark.parametrize("name", ["9H", "10S", "KD", "JK"])
def test_a_wild_card_is_marked_without_colour_in_the_strip_that_stays_uncovered(name):
    strip = (0, 0, int(80 * INDEX_WIDTH), 110)
    plain, wild = (
        without_colour(face(ShownCard(name, is_wild), 80).crop(strip)) for is_wild in (False, True)
    )
    assert wild.count(0) > plain.count(0) + 200


@pytest.mark.parametrize(("places", "crowned"), [((1, 2, 3), True), ((1, 1, 3), False), ((2, 2, 2), False)])
def test_only_somebody_alone_in_first_place_gets_a_gold_row(places, crowned):
    image = opened(drawn([Finisher(place, "An", 0) for place in places]))
    colours = {colour: count for count, colour in image.getcolors(image.width * image.height)}
    assert (colours[ImageColor.getrgb(GOLD)] > 20_000) == crowned


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_fonts_can_draw_every_title(language):
    for game in GAMES.values():
        for preset in game.presets:
            assert is_drawable(" ".join(picture_title(Podium(game.name, preset, TWO, ()), language)))


def test_the_title_and_the_subtitle_both_show():
    podium = Podium("thirteen", "party", TWO, ())
    titles = [("Thirteen", "party"), ("Thirteen", "classic"), ("Tiến Lên", "party")]
    assert len({draw(podium, *title).png for title in titles}) == 3


@pytest.mark.parametrize(
    "name",
    [
        *("Дмитрий", "Αλέξης", "देवी", "முருகன்", "محمد", "علی\u200cرضا", "Ali علي ١٢٣", "x\u0301", "<b>&"),
        *("Łukasz O’Neil…", "Esha 🌸", "An ❤\ufe0f", "🇻🇳", "👍🏽", "👩\u200d💻"),
    ],
)
def test_names_in_the_fonts_scripts_are_drawn(name):
    picture = with_second(Finisher(2, name, 0))
    assert picture.undrawn == ()
    assert picture.png != with_second(Finisher(2, "", 0)).png


@pytest.mark.parametrize("name", ["דוד", "An 小明", "น้ำ", "𝓐𝓷", "a\nb", "\ud800", " ", "\u200d", "\u2067a"])
def test_any_other_name_gets_the_same_stand_in(name):
    picture = with_second(Finisher(2, name, 0))
    assert picture.undrawn == (1,)
    assert picture == with_second(Finisher(2, "", 0))


def test_a_line_is_never_cut_between_a_letter_and_its_vowel_sign():
    cuts = {TextLine("कि" * 12, 30).within(width, smallest=30).text for width in range(5, 200, 5)}
    assert len(cuts) > 3
    assert {cut.replace("कि", "") for cut in cuts} == {"…"}


def test_a_long_line_shrinks_before_it_is_cut():
    shrunk, cut = (TextLine("W" * length, 44).within(500, smallest=30) for length in (14, 40))
    assert (shrunk.text, cut.text[-2:], cut.size) == ("W" * 14, "W…", 30)
    assert max(shrunk.width, cut.width) <= 500


@pytest.mark.slow
def test_what_the_zip_keeps_of_the_libraries_and_the_fonts_is_enough(tmp_path):
    for file in chain(*map(metadata.files, ["pillow", "uharfbuzz", "python-bidi", "msgspec"])):
        if is_needed(file.as_posix()) and file.suffix != ".pyc":
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file.locate(), tmp_path / file)
    for name, content in own_files(ROOT).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    podium = Podium(
        "ramee", "ramee", (Finisher(1, "محمد", 3), Finisher(2, "முருகன்", -3)), groups(HANDS["seven melds"])
    )
    script = f"""
import sys
from bot.chat.podium import Finisher, Podium, ShownCard
from infra.picture import draw
sys.stdout.buffer.write(draw({podium!r}, "रमी").png)
"""
    run = subprocess.run([sys.executable, "-S", "-c", script], cwd=tmp_path, capture_output=True)
    assert run.stdout == draw(podium, "रमी").png, run.stderr
