"""Draws emoji as pictures. The font has only their outlines, so they are coloured in here."""

import re
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageOps

from infra.picture.shapes import stamp
from infra.picture.shaping import shape

JESTER = "🃏"

_FONT_SIZE = 160
_JESTER_IN_ITS_CARD = (0.17, 0.19, 0.83, 0.81)


class Symbol(NamedTuple):
    """Draws one emoji, with its outline in `ink` and its inside in `fill`."""

    emoji: str
    ink: str
    fill: str | None = None

    def draw(self, image: Image.Image, x: float, y: float, size: float) -> None:
        """Centred on the point, within a square of this size."""
        if self.fill:
            stamp(image, _scaled(self.emoji, round(size), solid=True), x, y, self.fill)
        stamp(image, _scaled(self.emoji, round(size), solid=False), x, y, self.ink)


@lru_cache(maxsize=128)
def _scaled(emoji: str, size: int, *, solid: bool) -> Image.Image:
    outline = _outline(emoji)
    return ImageOps.contain(_filled(outline) if solid else outline, (size, size))


@lru_cache(maxsize=64)
def _outline(emoji: str) -> Image.Image:
    mask, _, _ = shape(emoji).mask(_FONT_SIZE)
    mask = mask.crop(mask.getbbox())
    if emoji == JESTER:
        left, top, right, bottom = _JESTER_IN_ITS_CARD
        mask = mask.crop((left * mask.width, top * mask.height, right * mask.width, bottom * mask.height))
    return mask


def _filled(outline: Image.Image) -> Image.Image:
    """All that cannot be reached from outside. Pillow's flood fill goes pixel by pixel, far too slowly."""
    framed = ImageOps.expand(outline, 1)
    width, pixels = framed.width, framed.tobytes()
    gaps = {
        y: [gap.span() for gap in re.finditer(rb"[^\xff]+", pixels[y * width : (y + 1) * width])]
        for y in range(framed.height)
    }
    solid = bytearray(b"\xff" * len(pixels))
    outside = [(0, gaps[0].pop())]
    while outside:
        y, (start, end) = outside.pop()
        solid[y * width + start : y * width + end] = bytes(end - start)
        for row in y - 1, y + 1:
            for gap in [gap for gap in gaps.get(row, ()) if gap[0] < end and start < gap[1]]:
                gaps[row].remove(gap)
                outside.append((row, gap))
    return ImageOps.crop(Image.frombytes("L", framed.size, solid), 1)
