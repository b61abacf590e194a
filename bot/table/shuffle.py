"""Gathers the chance for the next deal: a secret seed, and ids of taps that the bot cannot choose."""

import re
from hashlib import sha256

from bot.table.intents import Draft
from bot.table.state import Table
from engine.chance import seal

SEED_BYTES = 16
MOST_TAPS_MIXED = 8


def seal_next_deal(draft: Draft) -> str:
    """Draw the next deal's seed, and give its seal."""
    next_deal = draft.table.next_deal
    next_deal.seed, next_deal.taps = draft.entropy[:SEED_BYTES].hex(), []
    # One intent can draw a seed, deal, show that seed with an instant win, and draw another.
    draft.entropy = sha256(draft.entropy).digest()
    return seal(bytes.fromhex(next_deal.seed))


def mix_in(table: Table, tap: str) -> None:
    """Taps come after the seal is shown, so the bot cannot know the shuffle when it picks the seed."""
    if tap:
        plain = re.sub("[^0-9a-z]", "", tap.lower())[:32] or "0"
        table.next_deal.taps = [*table.next_deal.taps, plain][-MOST_TAPS_MIXED:]
