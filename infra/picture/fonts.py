"""Loads the picture's fonts, and says which texts they can draw correctly."""

import unicodedata
from functools import lru_cache
from importlib import resources

from PIL import ImageFont

LETTERS = "NotoSans-Bold.ttf"
EMOJI = "NotoEmoji-Bold.ttf"

_NOT_A_CHARACTER = "\uffff"
_WITHOUT_SELECTORS = str.maketrans("", "", "\ufe0e\ufe0f")


@lru_cache(maxsize=64)
def font(name: str, size: int) -> ImageFont.FreeTypeFont:
    # Pillow's other layout engine needs a system library that Lambda lacks.
    path = str(resources.files("infra.picture") / "typefaces" / name)
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def drawable(text: str) -> str | None:
    """The text in the form to draw it in, or None if it would come out wrong."""
    # Composed, each Vietnamese letter is one glyph, with no marks left to place.
    text = unicodedata.normalize("NFC", text).translate(_WITHOUT_SELECTORS).strip()
    return text if text and all(_stands_alone(char) and font_for(char) for char in text) else None


@lru_cache(maxsize=1024)
def font_for(char: str) -> str | None:
    return next((name for name in (LETTERS, EMOJI) if _ink(name, char) != _ink(name, _NOT_A_CHARACTER)), None)


def _ink(name: str, char: str) -> bytes:
    """Pillow cannot say whether a font has a glyph, but it draws the same box for all that are missing."""
    return bytes(font(name, 16).getmask(char))


def _stands_alone(char: str) -> bool:
    """Whether it looks right when simply set after its neighbour, from left to right."""
    return not (
        unicodedata.category(char)[0] in "MC"
        or unicodedata.bidirectional(char) in ("R", "AL", "AN")
        or unicodedata.name(char, "").startswith(("REGIONAL INDICATOR", "EMOJI MODIFIER"))
    )
