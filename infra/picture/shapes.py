"""Draws rounded and turned shapes with smooth edges, which Pillow does not do by itself."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageOps

_OVERSAMPLING = 4


def rounded(width: int, height: int, radius: int) -> Image.Image:
    """A mask."""
    mask = Image.new("L", (width, height), 255)
    disc = _disc(radius)
    for column, x in enumerate((0, width - radius)):
        for row, y in enumerate((0, height - radius)):
            left, top = column * radius, row * radius
            mask.paste(disc.crop((left, top, left + radius, top + radius)), (x, y))
    return mask


def stamp(image: Image.Image, mask: Image.Image, x: float, y: float, colour: str) -> None:
    """Centred on the point."""
    image.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)


def turned(sprite: Image.Image, degrees: float) -> Image.Image:
    if not degrees:
        return sprite
    # Without a clear border to blend into, the edges would be jagged.
    return ImageOps.expand(sprite, 2).rotate(-degrees, Image.Resampling.BILINEAR, expand=True)


@lru_cache(maxsize=32)
def _disc(radius: int) -> Image.Image:
    side = 2 * radius * _OVERSAMPLING
    large = Image.new("L", (side, side))
    ImageDraw.Draw(large).ellipse((0, 0, side - 1, side - 1), 255)
    return large.reduce(_OVERSAMPLING)
