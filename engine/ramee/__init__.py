"""Ramee (Indian rummy). The rule sheet is seeds/ramee/rules.md.

Public: `is_meld`, `arrange`.
"""

from engine.ramee.arrange import arrange, discards, winning_discards
from engine.ramee.arrangement import Arrangement
from engine.ramee.assist import suggested
from engine.ramee.melds import Meld, is_joker, is_meld, points_of
from engine.ramee.move import DRAW_OPEN, DRAW_STOCK, DROP, Move
from engine.ramee.rules import PRESETS, SWITCHES, Rules, cards_for, hand_size, packs, switched
from engine.ramee.state import State
from engine.ramee.view import View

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
    "switched",
    "winning_discards",
]
