"""Measures and draws a line of text, taking each character from whichever font has it."""

from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from infra.picture.fonts import LETTERS, font, font_for

_CAPITAL_HEIGHT = 0.714


class TextLine(NamedTuple):
    """Measures, fits and draws one line of text at a font size."""

    text: str
    size: int

    @property
    def width(self) -> float:
        return sum(face.getlength(run) for face, run in self._runs())

    def within(self, width: float, smallest: int = 1) -> "TextLine":
        """Shrunk to fit, and cut short if the smallest size is still too wide."""
        text, size = self
        while (actual := TextLine(text, size).width) > width and len(text) > 1:
            if size > smallest:
                size = max(smallest, int(size * width / actual))
            else:
                text = text[:-2] + "…"
        return TextLine(text, size)

    def write(self, image: Image.Image, x: float, middle: float, colour: str, align: float = 0) -> None:
        """`align` is the share of the line that lies left of `x`."""
        x -= align * self.width
        baseline = round(middle + self.size * _CAPITAL_HEIGHT / 2)
        for face, run in self._runs():
            ImageDraw.Draw(image).text((round(x), baseline), run, colour, face, anchor="ls")
            x += face.getlength(run)

    def _runs(self) -> list[tuple[FreeTypeFont, str]]:
        return [
            (font(name or LETTERS, self.size), "".join(run)) for name, run in groupby(self.text, font_for)
        ]
