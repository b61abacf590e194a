"""Measures, fits and draws a line of text."""

from typing import NamedTuple

from PIL import Image

from infra.picture.shaping import letters, shape

_CAPITAL_HEIGHT = 0.714


class TextLine(NamedTuple):
    """Measures, fits and draws one line of text at a font size."""

    text: str
    size: int

    @property
    def width(self) -> float:
        return shape(self.text).width * self.size

    def within(self, width: float, smallest: int = 1) -> "TextLine":
        """Shrunk to fit, and cut short if the smallest size is still too wide."""
        text, size = self
        while (actual := TextLine(text, size).width) > width and text != "…":
            if size > smallest:
                size = max(smallest, int(size * width / actual))
            else:
                text = "".join(letters(text.removesuffix("…"))[:-1]) + "…"
        return TextLine(text, size)

    def write(self, image: Image.Image, x: float, middle: float, colour: str, align: float = 0) -> None:
        """`align` is the share of the line that lies left of `x`."""
        mask, left, top = shape(self.text).mask(self.size)
        baseline = round(middle + self.size * _CAPITAL_HEIGHT / 2)
        image.paste(colour, (round(x - align * self.width) + left, baseline + top), mask)
