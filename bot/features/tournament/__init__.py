"""A group's tournament, from its sign-up to its champion."""

from bot.features.tournament import entering, opening

__all__ = ["entering", "opening"]
