"""Draws the picture of a match's result. Importing this loads Pillow and HarfBuzz, so do it late.

It has no words of its own. Its fonts are in `typefaces/`, with their licences.

Public: `draw`, `Picture`.
"""

from infra.picture.render import Picture, draw
from infra.picture.shaping import is_drawable

__all__ = ["Picture", "draw", "is_drawable"]
