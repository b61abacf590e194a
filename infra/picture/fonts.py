"""Loads the picture's fonts, and chooses the one that has a given letter."""

import unicodedata
from functools import cache
from importlib import resources

import uharfbuzz as hb

LETTERS = "NotoSans-Bold.ttf"
"""Latin, Greek, Cyrillic and Devanagari."""
EMOJI = "NotoEmoji-Bold.ttf"
FONTS = (LETTERS, "NotoSansTamil-Bold.ttf", "NotoSansArabic-Bold.ttf", EMOJI)
"""The first that has a letter draws it."""

UNITS_PER_EM = 1000
INVISIBLE = "\u200c\u200d\ufe0e\ufe0f"
"""Joiners and variation selectors. They change how their neighbours look, and need no glyph."""


@cache
def font(name: str) -> hb.Font:
    loaded = hb.Font(hb.Face((resources.files("infra.picture") / "typefaces" / name).read_bytes()))
    loaded.scale = (UNITS_PER_EM, UNITS_PER_EM)
    return loaded


def font_for(letter: str) -> str | None:
    """The font that has both the letter and its marks, or None if none has."""
    chars = [char for char in letter if char not in INVISIBLE]
    if not chars or any(unicodedata.category(char).startswith("C") for char in chars):
        return None
    return next((name for name in FONTS if all(font(name).get_nominal_glyph(ord(c)) for c in chars)), None)
