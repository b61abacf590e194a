"""Draws the face of one card, from the ordinary pack or House Thirteen's."""

from PIL import Image

from bot.chat.podium import ShownCard
from bot.games.house.cards import COLOURS, DEVIL, GHOST, OBJECTS
from engine.cards import JOKER, Card, Rank, Suit, parse_cards
from infra.picture.shapes import rounded, stamp
from infra.picture.symbols import JESTER, Symbol
from infra.picture.text import TextLine

ASPECT = 1.38
INDEX_WIDTH = 0.44
"""The share of a playing card's width that must show for it to be read."""

_PAPER, _EDGE, _NIGHT, _MOONLIGHT = "#fffdf7", "#8f9a92", "#2c2850", "#7a70c4"
_WILD_PAPER = "#ffe48a"
_BLACK, _RED, _PURPLE = "#1b2229", "#d22b35", "#6b35b5"
_GOLD, _BRONZE, _WOOD, _STEEL = "#ffcf40", "#8a5a00", "#d9904f", "#b9c7d4"

_ELEMENTS = (
    ("#e0401c", "#ffd24a", "#ffd9cc"),
    ("#12559c", "#58b4f8", "#d3eaff"),
    ("#175e26", "#5fc95a", "#d9f4cf"),
    (_BRONZE, _GOLD, "#fff0b8"),
    ("#4a1d80", "#b681ee", "#ebdcff"),
)
"""Ink, fill and paper, in the order of `COLOURS`."""
_OBJECT_FILLS = (
    *(_GOLD, _GOLD, _GOLD, _WOOD, "#ffb3ab", "#cfe6ff", "#6f7787"),
    *("#d5f1ff", _STEEL, _WOOD, "#9fdcf0", _STEEL, _WOOD),
)
"""In the order of `OBJECTS`."""


def is_house_card(name: str) -> bool:
    return name == "DEVIL" or name[0] in "GRF"


def face(card: ShownCard, width: int) -> Image.Image:
    if is_house_card(card.name):
        return _house_card(card.name, width)
    return _playing_card(parse_cards(card.name)[0], card.is_wild, width)


def _playing_card(card: Card, is_wild: bool, width: int) -> Image.Image:
    image = _blank(width, _WILD_PAPER if is_wild else _PAPER)
    index = width * (INDEX_WIDTH / 2 + 0.01)
    if is_wild:  # the chat's own mark, where the next card does not cover it
        Symbol("⭐", _PURPLE, _PURPLE).draw(image, index, 1.12 * width, 0.36 * width)
    if card == JOKER:
        TextLine(str(card), round(0.42 * width)).within(0.34 * width).write(
            image, index, 0.25 * width, _PURPLE, align=0.5
        )
        Symbol(JESTER, _PURPLE).draw(image, index, 0.68 * width, 0.4 * width)
        Symbol(JESTER, _PURPLE, _GOLD).draw(image, 0.69 * width, 0.96 * width, 0.62 * width)
        return image
    ink = _RED if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else _BLACK
    rank = TextLine(str(card.rank), round(0.42 * width)).within(0.38 * width)
    rank.write(image, index, 0.25 * width, ink, align=0.5)
    suit = Symbol(card.suit.symbol, ink)
    suit.draw(image, index, 0.68 * width, 0.3 * width)
    suit.draw(image, 0.695 * width, 1.04 * width, 0.47 * width)
    if Rank.JACK <= card.rank <= Rank.KING:
        Symbol("👑", _BRONZE, _GOLD).draw(image, 0.695 * width, 0.61 * width, 0.36 * width)
    return image


def _house_card(name: str, width: int) -> Image.Image:
    if name == "DEVIL":
        return _emblem_card(Symbol(DEVIL, _BLACK, "#b681ee"), width, _PAPER)
    kind, index = name[0], int(name[1:]) - 1
    if kind == "F":
        return _emblem_card(Symbol(OBJECTS[index], _BLACK, _OBJECT_FILLS[index]), width, _PAPER)
    ink, fill, paper = _ELEMENTS[index]
    element = Symbol(COLOURS[index], ink, fill)
    if kind == "R":
        return _emblem_card(element, width, paper)
    image = _blank(width, _NIGHT)
    Symbol(GHOST, _MOONLIGHT, _PAPER).draw(image, width / 2, 0.41 * width, 0.68 * width)
    radius = round(0.28 * width)
    stamp(image, rounded(2 * radius, 2 * radius, radius), width / 2, 1.03 * width, paper)
    element.draw(image, width / 2, 1.03 * width, 0.44 * width)
    return image


def _emblem_card(emblem: Symbol, width: int, paper: str) -> Image.Image:
    image = _blank(width, paper)
    emblem.draw(image, width / 2, image.height / 2, 0.78 * width)
    return image


def _blank(width: int, paper: str) -> Image.Image:
    height, radius = round(width * ASPECT), max(3, width // 10)
    image = Image.new("RGBA", (width, height), _EDGE)
    image.putalpha(rounded(width, height, radius))
    stamp(image, rounded(width - 4, height - 4, radius - 2), width / 2, height / 2, paper)
    return image
