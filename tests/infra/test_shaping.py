import random
import unicodedata

import pytest
from bidi import get_display

from infra.picture.fonts import FONTS, font, font_for
from infra.picture.shaping import is_drawable, shape


def shaped(text):
    return [(glyph.font, glyph.number) for glyph in shape(text).glyphs]


def unshaped(text):
    """Each character's own glyph, in the order typed."""
    return [(font_for(char), font(font_for(char)).get_nominal_glyph(ord(char))) for char in text]


@pytest.mark.parametrize("name", ["प्रिया", "लक्ष्मी", "अर्जुन", "Raviरवि", "முருகன்", "கோபி", "محمد", "عائشہ"])
def test_a_name_is_not_its_characters_set_side_by_side(name):
    assert shaped(name) not in (unshaped(name), unshaped(name[::-1]))


@pytest.mark.parametrize("before", ["", "Ravi", "Ravi ", "2"])
def test_the_devanagari_short_i_goes_before_its_consonant(before):
    assert shaped(before + "वि")[-1:] == unshaped("व") != unshaped("ि")


@pytest.mark.parametrize("text", ["क्ष", "ज्ञ", "ரு", "ஸ்ரீ", "👩\u200d💻", "🇻🇳"])
def test_several_characters_become_one_glyph(text):
    assert len(shaped(text)) == 1


def test_a_tamil_vowel_goes_on_both_sides_of_its_consonant():
    assert shaped("கோ") == unshaped("\u0bc7\u0b95\u0bbe")


def form(letter, position):
    return unicodedata.lookup(f"ARABIC LETTER {letter} {position} FORM")


MUHAMMAD = form("DAL", "FINAL") + form("MEEM", "MEDIAL") + form("HAH", "MEDIAL") + form("MEEM", "INITIAL")
"""As it is seen, from left to right."""


@pytest.mark.parametrize(
    ("name", "seen"),
    [
        ("محمد", "{}"),
        ("محمد 12", "12 {}"),
        ("محمد ١٢", "١٢ {}"),
        ("Ali محمد", "Ali {}"),
        ("محمد Ali", "Ali {}"),
        ("Ali محمد 12", "Ali 12 {}"),
        ("محمد…", "…{}"),
        ("(محمد)", "({})"),
    ],
)
def test_arabic_is_joined_and_runs_from_right_to_left(name, seen):
    assert shaped(name) == unshaped(seen.format(MUHAMMAD))


def test_a_non_joiner_parts_two_arabic_letters_and_a_stretch_does_not():
    assert shaped("م\u200cد")[0] == unshaped("د")[0]
    assert shaped("مـد")[0] == shaped("مد")[0] != unshaped("د")[0]


def test_an_emoji_of_several_characters_stays_whole_in_an_arabic_name():
    assert shaped("محمد 👩\u200d💻")[:1] == shaped("👩\u200d💻")


def test_the_order_is_that_of_another_implementation_of_the_bidirectional_algorithm():
    chance = random.Random(13)
    for _ in range(500):
        name = "".join(chance.choices("ab12١٢ءد .-+🌸", k=8))  # these Arabic letters do not join each other
        assert shaped(name) == unshaped(get_display(name)), name


def test_every_vietnamese_letter_is_drawn_however_it_was_typed():
    tones = ("", "\u0300", "\u0301", "\u0303", "\u0309", "\u0323")
    letters = "đ" + "".join(vowel + tone for vowel in "aăâeêioôơuưy" for tone in tones)
    letters += letters.upper()
    apart, composed = (unicodedata.normalize(kind, letters) for kind in ("NFD", "NFC"))
    assert is_drawable(apart)
    assert shape(apart) == shape(composed)
    assert len({shape(letter).mask(44)[0].tobytes() for letter in composed}) == len(composed) == 146


def test_whatever_is_called_drawable_has_no_missing_glyph():
    chance = random.Random(13)
    pools = [[chr(code) for code in font(name).face.unicodes] for name in FONTS]
    names = ("".join(chance.choice(chance.choice(pools)) for _ in range(4)) for _ in range(2000))
    drawable = list(filter(is_drawable, names))
    assert len(drawable) > 1000
    assert [name for name in drawable if any(number == 0 for _, number in shaped(name))] == []
