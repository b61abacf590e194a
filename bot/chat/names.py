"""Players' names, made short, inert and distinct."""

import re
import unicodedata
from collections.abc import Iterable

from bot.chat.words import _, escape

LONGEST = 12
ROBOT = "🤖"
COMPUTERS = ("Mai", "Ravi", "Linh", "Asha", "Tuan", "Kiran", "Hoa", "Nila")

_JOINERS = "\u200c\u200d"  # invisible, but Indic scripts and emoji are spelt with them
_LOOK_BLANK = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"
_MOST_UNITS = 48  # in UTF-16, as Telegram counts; eight such names still fit in a hand
_MOST_MARKS = 3  # on one letter; more would spill over the lines around it
# Telegram turns @names, /commands, #tags and domains into links, unless a word joiner follows the sign.
_LINK_START = re.compile(r"([@/#$.])(?=\w)")


def tidy(name: str) -> str:
    letters: list[str] = []
    for char in unicodedata.normalize("NFC", " ".join(name.split())):
        category = unicodedata.category(char)
        if char in _LOOK_BLANK or char == ROBOT:
            continue
        if category.startswith("M") or char in _JOINERS:
            if letters and letters[-1] != " " and len(letters[-1]) <= _MOST_MARKS:
                letters[-1] += char
        elif category not in ("Cc", "Cf", "Cs", "Co") and (letters or char != " "):
            letters.append(char)
    if len(letters) > LONGEST:
        letters[LONGEST - 1 :] = "…"
    while len("".join(letters).encode("utf-16-le")) > 2 * _MOST_UNITS:
        letters[-2:] = "…"
    return " ".join("".join(letters).split()) or _("Player")


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if somebody here has one that looks the same."""
    used = {_look(other) for other in taken}
    candidates = (name if n == 1 else f"{name} {n}" for n in range(1, len(used) + 2))
    return next(candidate for candidate in candidates if _look(candidate) not in used)


def _look(name: str) -> str:
    return re.sub(f"[{_JOINERS}\ufe0e\ufe0f]", "", unicodedata.normalize("NFKC", name)).casefold()


def written(name: str) -> str:
    """A tidy name as it goes into a message."""
    text = escape(_LINK_START.sub("\\1\u2060", name))
    # Without the mark, a right-to-left name pulls the figures after it to its other side.
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name):
        return f"\u200e{text}\u200e"
    return text


def mention(person: int, label: str) -> str:
    return f'<a href="tg://user?id={person}">{label}</a>'
