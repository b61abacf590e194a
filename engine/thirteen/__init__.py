"""Thirteen (Tiến Lên). The rule sheet is seeds/thirteen/rules.md.

Public: `classify`, `beats`, `instant_win`, `leftovers`.
"""

from engine.thirteen.assist import fewest_plays, objection, ranked
from engine.thirteen.prices import leftovers
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import Shape, beats, classify, instant_win, strength
from engine.thirteen.state import PASS, Move, State, View
from engine.thirteen.unseen import is_unbeatable

__all__ = [
    "PASS",
    "Move",
    "Rules",
    "Shape",
    "State",
    "View",
    "beats",
    "classify",
    "fewest_plays",
    "instant_win",
    "is_unbeatable",
    "leftovers",
    "objection",
    "ranked",
    "strength",
]
