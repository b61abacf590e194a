"""Draws the picture of a match's result. Importing this loads Pillow, so wait until one is needed.

Letters are set in Noto Sans and symbols in Noto Emoji. Both are in `typefaces/`, with their licences.

Public: `draw`, `Picture`.
"""

from infra.picture.render import Picture, draw

__all__ = ["Picture", "draw"]
