"""Thirteen (Tiến Lên). The rule sheet is seeds/thirteen/rules.md.

Public: `classify`, `beats`, `instant_win`, `leftovers`.
"""

from engine.thirteen.assist import fewest_plays, objection, ranked
from engine.thirteen.instant import instant_win
from engine.thirteen.move import PASS, Move
from engine.thirteen.prices import leftovers
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import Shape, beats, classify, strength
from engine.thirteen.state import State
from engine.thirteen.unseen import is_unbeatable
from engine.thirteen.view import View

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
