"""Turns a line of text into glyphs in their places, and those into pixels.

HarfBuzz joins, reorders and stacks letters as their script demands, one run at a time: a stretch of one
font, script and direction. Pillow can do this only with a system library that Lambda lacks.
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb
from bidi import algorithm as bidi
from PIL import Image

from infra.picture.fonts import INVISIBLE, LETTERS, UNITS_PER_EM, font, font_for


class Glyph(NamedTuple):
    """One outline of a font, and where it lies: in ems, right of and above the line's start."""

    font: str
    number: int
    x: float
    y: float


class ShapedLine(NamedTuple):
    """A line's glyphs from left to right, and its width in ems."""

    glyphs: tuple[Glyph, ...]
    width: float

    def mask(self, size: float) -> tuple[Image.Image, int, int]:
        """The ink at this many pixels an em, and how far its top left is right of and below the start."""
        raster, scale = hb.RasterDraw(), size / UNITS_PER_EM
        for glyph in self.glyphs:
            raster.transform = (scale, 0, 0, -scale, glyph.x * size, -glyph.y * size)
            raster.draw_glyph(font(glyph.font), glyph.number)
        ink = raster.render()
        left, top, width, height, stride = ink.extents
        return Image.frombytes("L", (width, height), ink.buffer, "raw", "L", stride), left, top


class _Run(NamedTuple):
    """A stretch of a line that HarfBuzz can shape in one go."""

    text: str
    font: str
    is_right_to_left: bool


def letters(text: str) -> list[str]:
    """The text's characters, each with the marks and joiners that follow it."""
    found: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        if found and (char in INVISIBLE or unicodedata.category(char).startswith("M")):
            found[-1] += char
        else:
            found.append(char)
    return found


def is_drawable(text: str) -> bool:
    """Whether the text is more than blank, and the fonts have all of it."""
    return bool(text.strip()) and all(map(font_for, letters(text)))


@lru_cache(maxsize=256)
def shape(text: str) -> ShapedLine:
    """Lay out a drawable text."""
    glyphs, x = [], 0
    for run in _runs(text):
        buffer = hb.Buffer()
        buffer.add_str(run.text)
        buffer.direction = "rtl" if run.is_right_to_left else "ltr"
        buffer.language = "und"  # or the machine's locale would choose among a letter's forms
        buffer.guess_segment_properties()
        hb.shape(font(run.font), buffer)
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            at = (x + place.x_offset) / UNITS_PER_EM, place.y_offset / UNITS_PER_EM
            glyphs.append(Glyph(run.font, info.codepoint, *at))
            x += place.x_advance
    return ShapedLine(tuple(glyphs), x / UNITS_PER_EM)


def _runs(text: str) -> Iterator[_Run]:
    """The line's runs from left to right, each spelt in reading order."""

    def kind(placed: tuple[str, int]) -> tuple[str, int, str | None]:
        letter, level = placed
        name = font_for(letter) or LETTERS
        # Only this font has several scripts. Parting the others' runs would unjoin a stretched Arabic word.
        return name, level, _script(letter) if name == LETTERS else None

    for (name, level, _), placed in groupby(_left_to_right(letters(text)), kind):
        run = [letter for letter, _ in placed]
        is_right_to_left = level % 2 == 1
        yield _Run("".join(reversed(run) if is_right_to_left else run), name, is_right_to_left)


def _left_to_right(line: list[str]) -> list[tuple[str, int]]:
    """The letters as Unicode's bidirectional algorithm orders them, each with its embedding level.

    python-bidi's `get_display` would drop the levels and the joiners, so its steps are taken one by one.
    """
    if not line:
        return []
    bases = "".join(letter[0] for letter in line)
    state = bidi.get_empty_storage() | {"base_level": bidi.get_base_level(bases)}
    bidi.get_embedding_levels(bases, state)
    for char, letter in zip(state["chars"], line, strict=True):
        char["ch"] = letter
    for step in (
        bidi.explicit_embed_and_overrides,
        bidi.resolve_weak_types,
        bidi.resolve_neutral_types,
        bidi.resolve_implicit_levels,
        bidi.reorder_resolved_levels,
    ):
        step(state, debug=False)
    return [(char["ch"], char["level"]) for char in state["chars"]]


def _script(letter: str) -> str | None:
    buffer = hb.Buffer()
    buffer.add_str(letter)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script
