"""The picture that ends a match. Importing this loads Pillow, so do it only when there is one to draw.

Letters are set in Noto Sans and symbols in Noto Emoji. Both are in `typefaces/`, with their licences.

Public: `draw`, `Picture`.
"""

from infra.picture.poster import Picture, draw

__all__ = ["Picture", "draw"]
