"""A finished deal of any game as a text file that anyone can check. `docs/fair-deals.md` gives the format.

Its text is public; its Python names are not.
"""

from engine.record.deal import Record, hands_in, record_of, replay
from engine.record.reading import read
from engine.record.text import LARGEST, RecordError, decode, write
from engine.record.version1 import version1_rules

__all__ = [
    "LARGEST",
    "Record",
    "RecordError",
    "decode",
    "hands_in",
    "read",
    "record_of",
    "replay",
    "version1_rules",
    "write",
]
