"""Undoes what editors and chats do to a deal's record: its encoding, line ends and odd characters."""

import json
import re
import unicodedata

LARGEST = 1_000_000
"""In bytes. A long deal takes about 10,000."""

_LINE_END = re.compile("\r\n|[\r\n\u2028\u2029]")
# Byte-order marks, zero-width and direction marks, soft hyphens and variation selectors.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060-\u2069\u00ad\ufe00-\ufe0f]")
_AS_MEANT = str.maketrans("♠♣♦♥♤♧♢♡❤‐–−,", "scdhscdhh--- ")


def decode(content: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, or `ValueError` if it is too large or is not text."""
    if len(content) > LARGEST:
        raise ValueError("the file is over 1 MB, and no record is that large")
    # A record, like JSON, begins in ASCII. Any other 8-bit encoding can spoil only the names in comments.
    text = content.decode(json.detect_encoding(content), errors="replace")
    if "\0" in text:
        raise ValueError("the file is not text, so it is not a record")
    return text


def lines_of(text: str) -> list[str]:
    return _LINE_END.split(text)


def plain_words(line: str) -> list[str]:
    """Without any comment, in lower case, and with letters for suits."""
    visible = _INVISIBLE.sub("", line.partition("#")[0])
    if not visible.isascii():
        visible = visible.translate({ord(char): _in_ascii(char) for char in set(visible)})
    return visible.translate(_AS_MEANT).lower().split()


def _in_ascii(char: str) -> str:
    """The plain spelling of a character such as a full-width digit, or else the character itself."""
    # One at a time: normalising a whole line sorts its combining marks, in quadratic time.
    plain = unicodedata.normalize("NFKC", char).translate(_AS_MEANT)
    return plain if plain.isascii() else char
