"""The picture that ends a match. Importing this loads Pillow, so do it only when there is one to draw.

Letters are set in Noto Sans and symbols in Noto Emoji, by the Noto Project Authors and Google, under the SIL
Open Font License 1.1. Both come from the package `manimgx-fonts`.

Public: `draw`, `Picture`.
"""

from infra.picture.poster import Picture, draw

__all__ = ["Picture", "draw"]
