"""A finished deal of any game as a text file that anyone can check. `docs/fair-deals.md` gives the format.

Public: `Record`, `record_of`, `replay`, `write`, `read`, `RecordError`, `decode`, `LARGEST`.
"""

from engine.record.deal import Record, record_of, replay
from engine.record.lines import RecordError
from engine.record.reading import read
from engine.record.text import LARGEST, decode
from engine.record.writing import write

__all__ = ["LARGEST", "Record", "RecordError", "decode", "read", "record_of", "replay", "write"]
