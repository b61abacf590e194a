"""Ramee (Indian rummy). The rule sheet is seeds/ramee/rules.md.

Public: `is_meld`, `arrange`.
"""

from engine.ramee.arrange import arrange, discards, winning_discards
from engine.ramee.assist import suggested
from engine.ramee.melds import Arrangement, Meld, is_joker, is_meld, points_of
from engine.ramee.rules import PRESETS, SWITCHES, Rules, cards_for, hand_size, packs
from engine.ramee.state import DRAW_OPEN, DRAW_STOCK, DROP, Move, State, View

__all__ = [
    "DRAW_OPEN",
    "DRAW_STOCK",
    "DROP",
    "PRESETS",
    "SWITCHES",
    "Arrangement",
    "Meld",
    "Move",
    "Rules",
    "State",
    "View",
    "arrange",
    "cards_for",
    "discards",
    "hand_size",
    "is_joker",
    "is_meld",
    "packs",
    "points_of",
    "suggested",
    "winning_discards",
]
