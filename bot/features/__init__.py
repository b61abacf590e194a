"""What the bot does, a folder for each feature. Importing one declares its commands and subscribers."""

from bot.features import (
    daily,
    invite,
    lessons,
    play,
    privacy,
    review,
    settings,
    standings,
    tables,
    tournament,
    usage,
)

__all__ = [
    "daily",
    "invite",
    "lessons",
    "play",
    "privacy",
    "review",
    "settings",
    "standings",
    "tables",
    "tournament",
    "usage",
]
