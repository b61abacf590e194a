"""Players' names as they go into Telegram messages: escaped, and never taken for a link."""

import re
import unicodedata

from bot.table.names import ROBOT
from bot.table.sheet import Column
from bot.table.state import Seat, Wins
from bot.text import escape

# Telegram turns @names, /commands, #tags and domains into links, unless a word joiner follows the sign.
_LINK_START = re.compile(r"([@/#$.])(?=\w)")


def label(player: Seat | Wins | Column) -> str:
    """A player's name for a message, with a robot before a computer's."""
    return f"{ROBOT} {player.name}" if player.id < 0 else written(player.name)


def written(name: str) -> str:
    """A tidy name as it goes into a message."""
    text = escape(_LINK_START.sub("\\1\u2060", name))
    # Without the mark, a right-to-left name pulls the figures after it to its other side.
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name):
        return f"\u200e{text}\u200e"
    return text


def mention(person: int, text: str) -> str:
    return f'<a href="tg://user?id={person}">{text}</a>'
